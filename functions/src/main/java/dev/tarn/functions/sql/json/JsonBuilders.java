package dev.tarn.functions.sql.json;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Failures;
import dev.tarn.core.value.SqlFormatter;
import dev.tarn.core.vector.ValueView;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.Coercion;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import dev.tarn.functions.sql.nested.Packing;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The functions that write JSON. A text becomes a string in it, unless a function of JSON has just given that text. */
public final class JsonBuilders {
    /** A double holds any decimal of so many digits. */
    private static final int DIGITS_OF_DOUBLE = 15;

    private JsonBuilders() {}

    /** No type says that a text is JSON, so a call that does nothing says it. It is kept even round a constant. */
    static Expr marked(Binder binder, Expr json) {
        var mark = (Expr.Apply) binder.kernel("$json", json.type(), new Expr.Input(0, json.type()));
        return mark.withOperands(List.of(json));
    }

    @SqlFunction(value = "ANY $json(ANY json)", total = true)
    public static Bytes mark(Bytes json) {
        return json;
    }

    static boolean isMarked(Expr value) {
        return value instanceof Expr.Apply apply
                && apply.detail() instanceof Detail.Function function
                && function.signature().startsWith("ANY $json(");
    }

    @SqlFunction(value = "VARCHAR to_json|json_quote|array_to_json|row_to_json(ANY value)", doc = "The value as JSON.")
    public static Expr toJson(Invocation call) {
        return marked(call.binder(), jsonOf(call, call.operand(0)));
    }

    private static Expr jsonOf(Invocation call, Expr value) {
        if (isMarked(value)) {
            return value.type().kind() == Kind.STRING ? call.call("json", value) : call.call("$json_array", value);
        }
        if (value instanceof Expr.Apply apply && apply.op() == Op.PACK && value.contains(JsonBuilders::isMarked)) {
            List<String> names = value.type().properties();
            return names.isEmpty() || names.contains("")
                    ? array(call, apply.operands())
                    : object(call, names.stream().<Expr>map(Expr.Constant::of).toList(), apply.operands());
        }
        return call.call("$to_json", Packing.single(value));
    }

    @SqlFunction(
            value = {"VARCHAR json_array()", "VARCHAR json_array(ANY value...)"},
            doc = "A JSON array of the values.")
    public static Expr array(Invocation call) {
        return marked(call.binder(), array(call, call.operands()));
    }

    private static Expr array(Invocation call, List<Expr> values) {
        return call.call("$json_array", jsonOfEach(call, values));
    }

    @SqlFunction(
            value = {"VARCHAR json_object()", "VARCHAR json_object(VARCHAR key, ANY value...)"},
            doc = "A JSON object of keys and values in turn.")
    public static Expr object(Invocation call) {
        List<Expr> keys = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        call.operands().forEach(operand -> (keys.size() == values.size() ? keys : values).add(operand));
        if (keys.size() > values.size()
                || keys.stream().anyMatch(key -> key.type().kind() != Kind.STRING)) {
            throw JobFailure.user(
                    "json_object takes a VARCHAR key before each value.", "Write json_object('a', 1, 'b', 2).");
        }
        return marked(call.binder(), object(call, keys, values));
    }

    private static Expr object(Invocation call, List<Expr> keys, List<Expr> values) {
        return call.call("$json_object", Packing.pack(Packing.TEXTS, keys), jsonOfEach(call, values));
    }

    private static Expr jsonOfEach(Invocation call, List<Expr> values) {
        return Packing.pack(
                Packing.TEXTS, values.stream().map(value -> jsonOf(call, value)).toList());
    }

    @SqlFunction("VARCHAR $json_array(VARCHAR[] values)")
    public static String joinElements(List<?> values) {
        return values.stream().map(String::valueOf).collect(Collectors.joining(",", "[", "]"));
    }

    @SqlFunction("VARCHAR $json_object(VARCHAR[] keys, VARCHAR[] values)")
    public static Bytes joinMembers(List<?> keys, List<?> values, CallSite site) {
        Bytes object = site.newResult().appendByte('{');
        for (int index = 0; index < keys.size(); index++) {
            if (!(keys.get(index) instanceof String key)) {
                throw SqlErrors.invalid("A key of a JSON object is null.", "Give it a value with coalesce.");
            }
            JsonDocuments.appendString(key, index == 0 ? object : object.appendByte(','))
                    .appendByte(':')
                    .append(String.valueOf(values.get(index)));
        }
        return object.appendByte('}');
    }

    @SqlFunction("VARCHAR $to_json(ANY[] value)")
    public static @Nullable Bytes toJson(Bytes single, CallSite site) {
        Writer writer = site.state(call -> new Writer(call.operandType(0).element(), call.zone()));
        writer.append(single.array(), 0, site.newResult());
        return writer.value.isNull() ? null : writer.target;
    }

    /** Writes values of one type. */
    private static final class Writer {
        private final Type type;
        private final ValueView value;
        private final SqlFormatter formatter;
        private final List<Writer> parts;
        private final Bytes text = new Bytes();
        private Bytes target = new Bytes(0);

        Writer(Type type, ZoneId zone) {
            this.type = type;
            value = new ValueView(type.orNull());
            formatter = new SqlFormatter(type, zone);
            parts = type.arguments().stream()
                    .map(part -> new Writer(part, zone))
                    .toList();
        }

        /** Takes an encoded value, and returns where it ends. */
        int append(byte[] encoded, int at, Bytes json) {
            target = json;
            int end = value.decode(encoded, at);
            if (value.isNull()) {
                json.append("null");
            } else if (!parts.isEmpty()) {
                appendParts(json);
            } else if (type.kind().isFloating()) {
                json.append(JsonDocuments.spell(value.real()));
            } else if (type.kind() == Kind.SHORT_DECIMAL && type.precision() <= DIGITS_OF_DOUBLE) {
                json.append(JsonDocuments.spell(
                        BigDecimal.valueOf(value.bits(), type.scale()).doubleValue()));
            } else if (Coercion.isNumber(type)) {
                json.append(new BigDecimal(spell()).toPlainString());
            } else if (type.kind() == Kind.BOOL) {
                json.append(spell());
            } else {
                JsonDocuments.appendString(spell(), json);
            }
            Failures.expectSize(json.length());
            return end;
        }

        private void appendParts(Bytes json) {
            boolean hasNames = type.kind() == Kind.RECORD && !type.properties().contains("");
            boolean isObject = hasNames || type.kind() == Kind.MAP;
            byte[] content = value.content().array();
            json.appendByte(isObject ? '{' : '[');
            int at = 0;
            for (int index = 0; at < value.content().length(); index++) {
                if (index > 0) {
                    json.appendByte(',');
                }
                if (type.kind() == Kind.MAP) {
                    at = parts.get(0).value.decode(content, at);
                }
                if (isObject) {
                    JsonDocuments.appendString(
                                    hasNames
                                            ? type.properties().get(index)
                                            : parts.get(0).spell(),
                                    json)
                            .appendByte(':');
                }
                at = parts.get(type.kind() == Kind.RECORD ? index : parts.size() - 1)
                        .append(content, at, json);
            }
            json.appendByte(isObject ? '}' : ']');
        }

        private String spell() {
            return (type.kind().width() == 0
                            ? formatter.append(value.content(), text.clear())
                            : formatter.append(value.bits(), text.clear()))
                    .toString();
        }
    }
}
