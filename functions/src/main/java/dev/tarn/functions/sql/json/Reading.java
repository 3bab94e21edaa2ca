package dev.tarn.functions.sql.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.ValueCodec;
import dev.tarn.functions.sql.nested.Packing;
import java.io.IOException;

/** What a function makes of a value that its path leads to. */
enum Reading {
    JSON(Type.STRING),
    TEXT(Type.STRING),
    SCALAR_JSON(Type.STRING),
    SCALAR_TEXT(Type.STRING),
    TYPE(Type.STRING),
    KEYS(Packing.TEXTS),
    LENGTH(Type.of(Kind.ULONG)),
    PRESENCE(Type.BOOL);

    @SuppressWarnings("ImmutableEnumChecker")
    private final Type type;

    @SuppressWarnings("ImmutableEnumChecker")
    private final ValueCodec codec;

    Reading(Type type) {
        this.type = type.orNull();
        codec = new ValueCodec(this.type);
    }

    Type type() {
        return type;
    }

    /** Adds one element to the list. */
    void append(JsonParser value, Bytes scratch, Bytes list) throws IOException {
        JsonToken token = value.currentToken();
        boolean wantsScalar = this == SCALAR_JSON || this == SCALAR_TEXT;
        if ((wantsScalar && token.isStructStart())
                || ((wantsScalar || this == TEXT) && token == JsonToken.VALUE_NULL)) {
            codec.appendNull(list);
        } else {
            switch (this) {
                case JSON, SCALAR_JSON -> Packing.appendContent(list, JsonDocuments.copy(value, scratch));
                case TEXT -> Packing.appendContent(list, JsonDocuments.appendText(value, scratch));
                case SCALAR_TEXT -> Packing.appendContent(list, scratch.append(value.getText()));
                case TYPE -> Packing.appendContent(list, scratch.append(typeOf(value)));
                case KEYS -> Packing.appendContent(list, appendKeys(value, scratch));
                case LENGTH -> codec.append(lengthOf(value), list);
                case PRESENCE -> codec.append(1, list);
            }
        }
        value.skipChildren();
    }

    /** For a path that leads nowhere. */
    void appendAbsence(Bytes list) {
        if (this == PRESENCE) {
            codec.append(0, list);
        } else {
            codec.appendNull(list);
        }
    }

    private static String typeOf(JsonParser value) throws IOException {
        return switch (value.currentToken()) {
            case START_OBJECT -> "OBJECT";
            case START_ARRAY -> "ARRAY";
            case VALUE_STRING -> "VARCHAR";
            case VALUE_TRUE, VALUE_FALSE -> "BOOLEAN";
            case VALUE_NULL -> "NULL";
            case VALUE_NUMBER_INT -> {
                boolean negative = value.getText().startsWith("-");
                yield value.getBigIntegerValue().bitLength() > (negative ? Long.SIZE - 1 : Long.SIZE)
                        ? "DOUBLE"
                        : negative ? "BIGINT" : "UBIGINT";
            }
            default -> "DOUBLE";
        };
    }

    private static Bytes appendKeys(JsonParser value, Bytes keys) throws IOException {
        if (value.isExpectedStartObjectToken()) {
            for (String key = value.nextFieldName(); key != null; key = value.nextFieldName()) {
                Packing.appendContent(keys, Bytes.of(key));
                value.nextToken();
                value.skipChildren();
            }
        }
        return keys;
    }

    private static long lengthOf(JsonParser value) throws IOException {
        long length = 0;
        if (value.isExpectedStartArrayToken()) {
            for (; value.nextToken() != JsonToken.END_ARRAY; length++) {
                value.skipChildren();
            }
        }
        return length;
    }
}
