package dev.tarn.functions.sql.json;

import com.fasterxml.jackson.core.JsonParser;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import org.jspecify.annotations.Nullable;

/** What a written cast does if it is to JSON, or of what a function of JSON has just given. */
public final class JsonCasts {
    private static final Expr ROOT = Expr.Constant.of("$");

    private JsonCasts() {}

    /** Any other is the binder's. A {@code lenient} one is a TRY_CAST. */
    public static Expr cast(Binder binder, Expr value, String typeName, boolean lenient) {
        if (typeName.strip().equalsIgnoreCase("JSON")) {
            return value.type().kind() == Kind.STRING
                    ? JsonBuilders.marked(binder, binder.call("$checked_json", value, Expr.Constant.of(lenient)))
                    : binder.call("to_json", value);
        }
        Type type = SqlTypes.parse(typeName);
        // As a VARCHAR it is only text again.
        Expr source =
                JsonBuilders.isMarked(value) && type.kind() == Kind.STRING ? ((Expr.Apply) value).operand(0) : value;
        if (JsonBuilders.isMarked(value) && value.type().kind() == Kind.STRING && type.kind() != Kind.STRING) {
            if (!type.arguments().isEmpty()) {
                return binder.call(
                        lenient ? "from_json" : "from_json_strict", value, Expr.Constant.of(SqlTypes.nameOf(type)));
            }
            source = binder.call("json_extract_string", value, ROOT);
        }
        return lenient ? binder.tryCast(source, type) : binder.cast(source, type);
    }

    @SqlFunction("VARCHAR $checked_json(VARCHAR text, BOOLEAN lenient)")
    public static @Nullable Bytes checked(Bytes text, boolean lenient) {
        if (lenient) {
            return JsonReaders.isValid(text) ? text : null;
        }
        JsonDocuments.read(text, JsonParser::skipChildren);
        return text;
    }
}
