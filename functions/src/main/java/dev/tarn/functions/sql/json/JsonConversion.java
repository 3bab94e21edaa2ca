package dev.tarn.functions.sql.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Failures;
import dev.tarn.core.value.MapKeys;
import dev.tarn.core.value.SqlValueParser;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ValueCodec;
import dev.tarn.functions.sql.bind.Coercion;
import dev.tarn.functions.sql.bind.SqlErrors;
import dev.tarn.functions.sql.nested.Packing;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Makes values of one type from JSON. What does not fit the type becomes null, unless the conversion is strict. */
final class JsonConversion {
    /** Text that keeps a string's quotes. Only a structure has this type. */
    private static final Type RAW = new Type(Kind.STRING, "JSON", true, List.of());

    private static final String LENIENT_WAY = "To get null instead, use from_json or TRY_CAST.";
    private static final Pattern COLUMNS = Pattern.compile("\\s*(`[^`]*`|\\w+)(\\s*:|\\s+[a-zA-Z])");

    private final Type type;
    private final boolean strict;
    private final ValueCodec codec;
    private final SqlValueParser parser;
    private final List<JsonConversion> parts;
    private final Bytes text = new Bytes();
    private final Bytes content = new Bytes();

    private JsonConversion(Type type, ZoneId zone, boolean strict) {
        this.type = type;
        this.strict = strict;
        codec = new ValueCodec(type.orNull());
        parser = new SqlValueParser(type, zone);
        parts = type.arguments().stream()
                .map(part -> new JsonConversion(part, zone, strict))
                .toList();
    }

    static JsonConversion of(String structure, ZoneId zone, boolean strict) {
        return new JsonConversion(typeOf(structure), zone, strict);
    }

    static Type resultOf(String structure) {
        return withoutRaw(typeOf(structure));
    }

    private static Type withoutRaw(Type type) {
        return type.equals(RAW)
                ? Type.STRING
                : type.withArguments(type.arguments().stream()
                        .map(JsonConversion::withoutRaw)
                        .toList());
    }

    /** DuckDB's structure is JSON. Spark's is a type, or a struct's fields. */
    private static Type typeOf(String structure) {
        if (!Strings.CS.startsWithAny(structure.strip(), "{", "[", "\"")) {
            return named(COLUMNS.matcher(structure).lookingAt() ? "STRUCT(" + structure + ")" : structure);
        }
        var spelled = new StringBuilder();
        JsonDocuments.read(Bytes.of(structure), value -> spell(value, spelled));
        return named(spelled.toString());
    }

    private static Type named(String type) {
        return SqlTypes.parse(type, name -> name.equals(RAW.name()) ? Optional.of(RAW) : Optional.empty());
    }

    private static void spell(JsonParser structure, StringBuilder type) throws IOException {
        if (structure.isExpectedStartObjectToken()) {
            type.append("STRUCT(");
            for (String key = structure.nextFieldName(); key != null; key = structure.nextFieldName()) {
                structure.nextToken();
                spell(structure, type.append(SqlTypes.quoted(key)).append(' '));
                type.append(", ");
            }
            type.append(')');
        } else if (structure.isExpectedStartArrayToken()) {
            structure.nextToken();
            spell(structure, type);
            type.append("[]");
            if (structure.nextToken() != JsonToken.END_ARRAY) {
                throw SqlErrors.invalid(
                        "An array of a structure has more than one type.", "Write it as [\"INTEGER\"].");
            }
        } else {
            named(structure.getText());
            type.append(structure.getText());
        }
    }

    /** Adds the value to a container. */
    void append(JsonParser value, Bytes target) throws IOException {
        content.clear();
        Kind kind = type.kind();
        if (value.hasToken(JsonToken.VALUE_NULL)) {
            codec.appendNull(target);
        } else if (kind == Kind.STRING) {
            Packing.appendContent(
                    target,
                    type.equals(RAW) ? JsonDocuments.copy(value, content) : JsonDocuments.appendText(value, content));
        } else if (kind == Kind.RECORD && (!strict || value.isExpectedStartObjectToken())) {
            Packing.appendContent(target, readFields(value));
        } else if (kind == Kind.ARRAY && value.isExpectedStartArrayToken()) {
            while (value.nextToken() != JsonToken.END_ARRAY) {
                parts.get(0).append(value, content);
                Failures.expectSize(content.length());
            }
            Packing.appendContent(target, content);
        } else if (kind == Kind.MAP && value.isExpectedStartObjectToken()) {
            appendMap(value, target);
        } else if (parts.isEmpty() && value.currentToken().isScalarValue()) {
            appendParsed(textOf(value), target);
        } else {
            appendUnfit(JsonDocuments.copy(value, content).toString(), target);
        }
        value.skipChildren();
    }

    private Bytes readFields(JsonParser value) throws IOException {
        @Nullable Bytes[] fields = new Bytes[parts.size()];
        if (value.isExpectedStartObjectToken()) {
            for (String key = value.nextFieldName(); key != null; key = value.nextFieldName()) {
                int index = type.properties().indexOf(key);
                value.nextToken();
                if (index >= 0 && fields[index] == null) {
                    var field = new Bytes(0);
                    parts.get(index).append(value, field);
                    fields[index] = field;
                } else if (index >= 0 && strict) {
                    throw SqlErrors.invalid(
                            "A JSON object has the key " + Excerpts.quote(key) + " twice.", LENIENT_WAY);
                }
                value.skipChildren();
            }
        }
        for (int index = 0; index < fields.length; index++) {
            Bytes field = fields[index];
            if (field == null && strict) {
                throw SqlErrors.invalid(
                        "A JSON object lacks the key "
                                + Excerpts.quote(type.properties().get(index)) + ".",
                        LENIENT_WAY);
            } else if (field == null) {
                Packing.appendNull(content);
            } else {
                content.append(field);
            }
        }
        return content;
    }

    private void appendMap(JsonParser object, Bytes target) throws IOException {
        for (String key = object.nextFieldName(); key != null; key = object.nextFieldName()) {
            parts.get(0).appendParsed(key, content);
            object.nextToken();
            parts.get(1).append(object, content);
        }
        try {
            Packing.appendContent(target, MapKeys.checked(type, content));
        } catch (BadValue badKey) {
            appendUnfit("{…}", target);
        }
    }

    /** A number or a boolean is cast as one, and not as its text would be. */
    private String textOf(JsonParser value) throws IOException {
        JsonToken token = value.currentToken();
        if (type.kind() == Kind.BOOL && token.isNumeric()) {
            return Boolean.toString(value.getDoubleValue() != 0);
        }
        if (token.isBoolean() && Coercion.isNumber(type)) {
            return value.getBooleanValue() ? "1" : "0";
        }
        return token == JsonToken.VALUE_NUMBER_FLOAT
                        && Coercion.isInteger(type)
                        && Math.abs(value.getDoubleValue()) < 0x1p53
                ? Long.toString((long) Math.rint(value.getDoubleValue()))
                : value.getText();
    }

    private void appendParsed(String spelled, Bytes target) {
        text.clear().append(spelled);
        try {
            if (type.kind().width() == 0) {
                codec.append(parser.parseBytes(text.array(), 0, text.length(), content.clear()), target);
            } else {
                codec.append(Column.canonical(type.kind(), parser.parseBits(text.array(), 0, text.length())), target);
            }
        } catch (BadValue unfit) {
            appendUnfit(spelled, target);
        }
    }

    private void appendUnfit(String json, Bytes target) {
        if (strict) {
            throw SqlErrors.invalid(
                    "The JSON " + Excerpts.quote(json) + " does not fit " + SqlTypes.nameOf(type) + ".", LENIENT_WAY);
        }
        codec.appendNull(target);
    }
}
