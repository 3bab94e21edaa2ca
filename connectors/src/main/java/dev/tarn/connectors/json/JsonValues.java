package dev.tarn.connectors.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.Mismatch;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.type.Kind;
import java.io.IOException;
import java.util.Base64;

/** Gives a column the value at which a parser stands. */
final class JsonValues {
    /** Sees each value, those in collections too, and may throw {@link Mismatch}. */
    interface Check {
        Check NONE = (parser, kind) -> {};

        void check(JsonParser parser, Kind kind) throws IOException;

        /** Sees a string again, once it is converted. */
        default void checkConverted(String string, Converter value) {}

        /** The one for the value under that key of a struct. */
        default Check ofField(String key) {
            return this;
        }
    }

    private JsonValues() {}

    static void convert(JsonText text, Converter value, Check check) throws IOException {
        JsonParser parser = text.parser();
        check.check(parser, value.type().kind());
        switch (parser.currentToken()) {
            case VALUE_NULL -> value.setNull();
            case VALUE_TRUE, VALUE_FALSE -> value.setBoolean(parser.getBooleanValue());
            case VALUE_STRING -> {
                String string = parser.getText();
                convertString(string, value);
                check.checkConverted(string, value);
            }
            case START_ARRAY, START_OBJECT -> convertStructure(text, value, check);
            default -> value.setNumber(parser.getText());
        }
    }

    private static void convertString(String string, Converter value) {
        if (value.type().kind() != Kind.BINARY) {
            value.setText(string);
            return;
        }
        if (value.isForSql()) {
            value.setSpelling(string);
            return;
        }
        try {
            Bytes decoded = new Bytes().append(Base64.getDecoder().decode(string));
            value.setBytes(decoded.array(), 0, decoded.length(), false);
        } catch (IllegalArgumentException e) {
            throw new Mismatch(string, "is not Base64");
        }
    }

    private static void convertFields(JsonText text, Converter record, Check check) throws IOException {
        JsonParser parser = text.parser();
        record.startCollection(Kind.RECORD);
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            Check inner = check.ofField(key);
            Converter field = record.field(key);
            if (field == null) {
                parser.skipChildren();
            } else {
                convert(text, field, inner);
            }
        }
        record.endCollection();
    }

    /** A string takes an object or an array as it is written. */
    private static void convertStructure(JsonText text, Converter value, Check check) throws IOException {
        if (value.type().kind() == Kind.STRING) {
            value.setText(text.bytes(), text.tokenStart(), text.skipValue());
            return;
        }
        JsonParser parser = text.parser();
        if (value.type().kind() == Kind.RECORD && parser.isExpectedStartObjectToken()) {
            convertFields(text, value, check);
            return;
        }
        value.startCollection(parser.isExpectedStartArrayToken() ? Kind.ARRAY : Kind.MAP);
        while (!parser.nextToken().isStructEnd()) {
            if (parser.currentToken() == JsonToken.FIELD_NAME) {
                convertString(parser.currentName(), value.nextPart());
            } else {
                convert(text, value.nextPart(), check);
            }
        }
        value.endCollection();
    }
}
