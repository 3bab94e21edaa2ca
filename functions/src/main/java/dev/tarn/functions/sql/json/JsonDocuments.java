package dev.tarn.functions.sql.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.scalar.ShortestReals;
import dev.tarn.core.type.Limits;
import dev.tarn.core.value.Failures;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;

/** Parses JSON as DuckDB does, and writes it again with no white space. */
final class JsonDocuments {
    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Limits.ROW_BYTES)
                    .maxNestingDepth(Limits.FILE_LEVELS)
                    .maxNumberLength(Limits.NUMBER_CHARACTERS)
                    .build())
            .build();

    private JsonDocuments() {}

    /** Is given a parser at a value's first token, and leaves it at the last. */
    interface Reader {
        void read(JsonParser value) throws IOException;
    }

    /** All of the text is checked, however little of it the reader wants. */
    static void read(Bytes json, Reader reader) {
        try {
            parse(json.array(), 0, json.length(), reader);
        } catch (IOException failure) {
            String reason = failure instanceof StreamConstraintsException
                    ? " nests too deeply, or has too long a key or number."
                    : " is not valid JSON.";
            throw SqlErrors.invalid(
                    Excerpts.quote(json.array(), 0, json.length()) + reason,
                    "Guard the call with CASE WHEN json_valid(…).");
        }
    }

    /** Returns whether it is valid. */
    static boolean tryToRead(Bytes json, Reader reader) {
        try {
            parse(json.array(), 0, json.length(), reader);
            return true;
        } catch (IOException malformed) {
            return false;
        }
    }

    static void parse(byte[] json, int from, int to, Reader reader) throws IOException {
        try (JsonParser parser = FACTORY.createParser(json, from, to - from)) {
            if (parser.nextToken() == null) {
                throw new JsonParseException(parser, "no value");
            }
            reader.read(parser);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "a second value");
            }
        }
    }

    static Bytes copy(JsonParser value, Bytes target) throws IOException {
        int depth = 0;
        boolean needsComma = false;
        for (JsonToken token = value.currentToken(); ; token = value.nextToken()) {
            if (needsComma && !token.isStructEnd()) {
                target.appendByte(',');
            }
            switch (token) {
                case FIELD_NAME -> appendString(value.currentName(), target).appendByte(':');
                case VALUE_STRING -> appendString(value.getText(), target);
                case VALUE_NUMBER_INT -> target.append(value.getText().equals("-0") ? "0" : value.getText());
                case VALUE_NUMBER_FLOAT ->
                    target.append(
                            Double.isFinite(value.getDoubleValue()) ? spell(value.getDoubleValue()) : value.getText());
                default -> target.append(token.asByteArray());
            }
            needsComma = token.isScalarValue() || token.isStructEnd();
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (depth == 0) {
                return target;
            }
        }
    }

    /** A string's own text, or any other value's JSON. */
    static Bytes appendText(JsonParser value, Bytes target) throws IOException {
        return value.hasToken(JsonToken.VALUE_STRING) ? target.append(value.getText()) : copy(value, target);
    }

    static Bytes appendString(String text, Bytes target) {
        Failures.expectSize((long) target.length() + text.length());
        String whole = new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
        return target.appendByte('"')
                .append(JsonStringEncoder.getInstance().quoteAsUTF8(whole))
                .appendByte('"');
    }

    /** With an exponent only where JavaScript has one, and otherwise with a point. */
    static String spell(double number) {
        if (!Double.isFinite(number) || number == 0) {
            return Double.toString(number);
        }
        BigDecimal shortest = new BigDecimal(
                        new ShortestReals().append(new Bytes(), number, false).toString())
                .stripTrailingZeros();
        int exponent = shortest.precision() - shortest.scale() - 1;
        return exponent < -6 || exponent > 20
                ? shortest.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent
                : shortest.setScale(Math.max(1, shortest.scale()), RoundingMode.UNNECESSARY)
                        .toPlainString();
    }
}
