package dev.tarn.connectors.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tarn.api.Outputter;
import dev.tarn.api.Row;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One array of objects, without their nulls. */
public final class JsonOutputter implements Outputter {
    private @Nullable JsonGenerator json;

    @Override
    public void start(List<String> columns, OutputStream out) throws IOException {
        json = Tokens.MAPPER.createGenerator(new OutputStreamWriter(out, UTF_8));
        json.writeStartArray();
    }

    @Override
    public void write(Row row, OutputStream out) throws IOException {
        JsonGenerator array = requireNonNull(json);
        array.writeStartObject();
        for (String column : row.columns()) {
            Object value = row.get(column);
            if (value != null) {
                array.writeFieldName(column);
                write(value, array);
            }
        }
        array.writeEndObject();
    }

    private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
        if (value instanceof LocalDateTime time) {
            json.writeString(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time));
        } else if (value instanceof BigDecimal exact) {
            json.writeNumber(Tokens.withPoint(exact.toPlainString()));
        } else if ((value instanceof Double || value instanceof Float)
                && Double.isFinite(((Number) value).doubleValue())) {
            json.writeNumber(Tokens.spell(((Number) value).doubleValue(), value instanceof Float));
        } else if (value instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(item, json);
            }
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> entries) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                json.writeFieldName(entry.getKey().toString());
                write(entry.getValue(), json);
            }
            json.writeEndObject();
        } else {
            json.writeObject(value);
        }
    }

    @Override
    public void finish(OutputStream out) throws IOException {
        requireNonNull(json).writeEndArray();
        json.close();
    }
}
