package dev.tarn.connectors.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.Mismatch;
import dev.tarn.core.file.Assumptions;
import dev.tarn.core.format.Scan;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Refuses a value that its column could hold, but that would have given an inferred column another type. */
record SampledValues(Assumptions assumed, boolean isAssumedEmpty, Map<String, SampledValues> fields)
        implements JsonValues.Check {
    private static final String UNLIKE = "is unlike the values in the sample";
    private static final int UUID_CHARACTERS = 36;

    static JsonValues.Check of(Scan scan, Scan.Target target) {
        Assumptions assumed = scan.plan().options().assumptions();
        return assumed == null
                ? JsonValues.Check.NONE
                : of(
                        assumed,
                        scan.plan().format().isForSql()
                                ? JsonShapes.placeOf("", target.field().name())
                                : target.field().name(),
                        target.field().type());
    }

    /** One serves a list and its elements. */
    private static SampledValues of(Assumptions assumed, String path, Type type) {
        if (type.kind() == Kind.ARRAY) {
            return of(assumed, path, type.element());
        }
        return new SampledValues(
                assumed,
                assumed.emptyColumns().contains(path),
                type.fields().stream()
                        .collect(Collectors.toMap(
                                Field::name,
                                field -> of(assumed, JsonShapes.placeOf(path, field.name()), field.type()))));
    }

    @Override
    public JsonValues.Check ofField(String key) {
        SampledValues field = fields.get(key);
        if (field == null) {
            throw new Mismatch(key, UNLIKE);
        }
        return field;
    }

    @Override
    public void checkConverted(String string, Converter value) {
        if (!string.isEmpty() && value.sawOtherTime()) {
            throw new Mismatch(string, UNLIKE);
        }
    }

    @Override
    public void check(JsonParser parser, Kind kind) throws IOException {
        if (!isAsAssumed(parser, kind)) {
            throw new Mismatch(parser.getText(), UNLIKE);
        }
    }

    private boolean isAsAssumed(JsonParser parser, Kind kind) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_NULL || (token == JsonToken.VALUE_STRING && parser.getTextLength() == 0)) {
            return true;
        }
        if (kind == Kind.STRING) {
            return !isAssumedEmpty;
        }
        String text = parser.getText();
        return switch (token) {
            case VALUE_STRING ->
                (kind == Kind.DATE_TIME || kind.hasSqlDate())
                        ? assumed.coversDate(text::charAt, text.length())
                        : kind == Kind.TIME || (kind == Kind.GUID && text.length() == UUID_CHARACTERS);
            case VALUE_NUMBER_INT ->
                (kind.isNumeric() || kind == Kind.LONG_DECIMAL)
                        && text.length() <= (kind == Kind.DOUBLE ? Assumptions.DIGITS_OF_DOUBLE : Decimals.MAX_SCALE);
            case VALUE_NUMBER_FLOAT ->
                kind == Kind.DOUBLE
                        || (kind == Kind.DECIMAL
                                && text.length() <= Decimals.MAX_SCALE
                                && StringUtils.containsNone(text, 'e', 'E'));
            default -> true;
        };
    }
}
