package dev.tarn.dotnet.run;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.UserOperation;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.RowCodec;
import java.util.List;
import java.util.function.Consumer;

/** Expressions, PROCESS and APPLY. Each batch is one run. */
final class RowOperator implements Operator {
    private final RowEncoder encoder;
    private final RemoteOperator remote;
    private final ResultBatches results;

    RowOperator(Plan.User plan, Workspace workspace, Consumer<Batch> output) {
        UserOperation operation = plan.operation();
        List<Type> schema = plan.input().schema();
        List<Expr> calls;
        List<Field> input;
        if (operation.role() == UserOperation.Role.EVALUATE) {
            List<Integer> read = operation.instance().inputs().stream().boxed().toList();
            calls = ((Expr.Apply) operation.instance().remap(read::indexOf)).operands();
            input = read.stream()
                    .map(column -> new Field("", schema.get(column)))
                    .toList();
            encoder = new RowEncoder(new RowCodec(schema, read));
        } else {
            calls = List.of(operation.instance());
            input = Definition.fieldsOf(operation.sides().get(0), schema);
            encoder = RowEncoder.of(operation.sides().get(0), schema);
        }
        remote = RemoteOperator.open(
                new Definition(
                        operation.role().name(), calls, List.of(input), operation.produced(), operation.readOnly()),
                workspace);
        results = new ResultBatches(plan, workspace, output);
    }

    @Override
    public void accept(Batch batch) {
        encoder.appendAll(batch, remote.newRun());
        remote.run(RemoteOperator.Feed.NONE, rows -> results.handOn(rows, batch));
    }

    @Override
    public int inputRowOf(int outputRow) {
        return results.originOf(outputRow);
    }
}
