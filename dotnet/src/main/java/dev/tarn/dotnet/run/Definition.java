package dev.tarn.dotnet.run;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.UserOperation;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Constants;
import dev.tarn.core.vector.ValueCodec;
import dev.tarn.dotnet.host.Protocol;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * An operator as a host is told of it.
 *
 * @param calls the expression that makes the object, or those to evaluate, over the columns of the first input
 */
record Definition(
        String role, List<Expr> calls, List<List<Field>> inputs, List<Field> produced, Map<String, String> readOnly) {
    /** Without read-only columns. */
    Definition(String role, Expr call, List<List<Field>> inputs, List<Field> produced) {
        this(role, List.of(call), inputs, produced, Map.of());
    }

    static List<Field> fieldsOf(UserOperation.Side side, List<Type> schema) {
        return IntStream.range(0, side.names().size())
                .mapToObj(index -> new Field(side.names().get(index), schema.get(side.firstColumn() + index)))
                .toList();
    }

    Expr.Apply call(int index) {
        return (Expr.Apply) calls.get(index);
    }

    Bytes appendTo(Bytes message, int batchRows) {
        Protocol.appendInt(Protocol.appendText(message, role), batchRows);
        Protocol.appendInt(message, calls.size());
        calls.forEach(call -> appendCall(message, (Expr.Apply) call));
        Protocol.appendInt(message, inputs.size());
        inputs.forEach(input -> appendSchema(message, input));
        appendSchema(message, produced);
        return message;
    }

    private static void appendCall(Bytes message, Expr.Apply call) {
        Protocol.appendText(message, ((Detail.Foreign) call.detail()).assembly());
        Protocol.appendInt(message, call.operands().size());
        call.operands()
                .forEach(operand ->
                        Protocol.appendInt(message, operand instanceof Expr.Input input ? input.index() : -1));
        for (Expr operand : call.operands()) {
            if (!(operand instanceof Expr.Input)) {
                var column = new Column(operand.type(), 1);
                Constants.write((Expr.Constant) operand, column, 0);
                Protocol.appendType(message, operand.type());
                new ValueCodec(operand.type()).append(column, 0, message);
            }
        }
    }

    private void appendSchema(Bytes message, List<Field> fields) {
        Protocol.appendInt(message, fields.size());
        fields.forEach(field -> Protocol.appendType(message, field.type()));
        fields.forEach(field -> Protocol.appendText(
                Protocol.appendText(message, field.name()), readOnly.getOrDefault(field.name(), "")));
    }
}
