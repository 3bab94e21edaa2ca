package dev.tarn.connectors.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.Layout;
import dev.tarn.core.function.Cultures;
import dev.tarn.core.scalar.EpochUnit;
import dev.tarn.core.scalar.RealFormatter;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.value.Spellings;
import dev.tarn.core.value.SqlFormatters;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ValueView;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Spells rows as JSON objects, with null written out and decimals in all their digits. */
final class JsonEncoder implements Layout.Encoder {
    private final List<SerializedString> names;
    private final List<ValueView> values;
    private final List<Boolean> holdJson;
    private final String dateTimeFormat;
    private final @Nullable EpochUnit epoch;
    private final Layout.PieceSink pieces;
    private final Bytes piece = new Bytes();
    private final Bytes text = new Bytes();
    private final Map<ValueView, List<Field>> fieldsOfRecords = new HashMap<>();
    private final RealFormatter reals = new RealFormatter();

    private final @Nullable SqlFormatters sql;

    JsonEncoder(List<Field> columns, Format.Named format, Layout.PieceSink pieces) {
        sql = format.isForSql() ? new SqlFormatters(format.zone()) : null;
        names = columns.stream()
                .map(column -> new SerializedString(column.name()))
                .toList();
        values = columns.stream().map(column -> new ValueView(column.type())).toList();
        holdJson =
                columns.stream().map(column -> format.hasJsonIn(column.name())).toList();
        dateTimeFormat = format.argument("dateTimeFormat").orElse("");
        epoch = EpochUnit.named(dateTimeFormat).orElse(null);
        this.pieces = pieces;
    }

    @Override
    public void append(Batch batch, int from, int to) {
        try (JsonGenerator json = Jackson.FACTORY.createGenerator(piece.asStream())) {
            for (int row = from; row < to; row++) {
                json.writeStartObject();
                for (int column = 0; column < names.size(); column++) {
                    json.writeFieldName(names.get(column));
                    ValueView value = values.get(column).load(batch.column(column), row);
                    if (holdJson.get(column)) {
                        embed(value, json);
                    } else {
                        write(value, json);
                    }
                }
                json.writeEndObject();
                json.writeRaw('\n');
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (piece.length() >= Layout.PIECE_BYTES) {
            flush();
        }
    }

    /** Takes a text of JSON, or a list of them. Its line breaks can only be white space, and would end the row. */
    private void embed(ValueView value, JsonGenerator json) throws IOException {
        if (value.isNull()) {
            json.writeNull();
        } else if (value.kind() == Kind.ARRAY) {
            json.writeStartArray();
            while (value.hasNext()) {
                embed(value.next(), json);
            }
            json.writeEndArray();
        } else {
            json.writeRawValue(spell(value).toString().replace('\n', ' ').replace('\r', ' '));
        }
    }

    private void write(ValueView value, JsonGenerator json) throws IOException {
        if (value.isNull()) {
            json.writeNull();
            return;
        }
        switch (value.kind()) {
            case BOOL -> json.writeBoolean(value.bits() != 0);
            case SBYTE, BYTE, SHORT, USHORT, INT, UINT, LONG -> json.writeNumber(value.bits());
            case ULONG, DECIMAL -> json.writeNumber(spell(value).toString());
            // A decimal whose type has no digit before the point is spelled with none.
            case SHORT_DECIMAL, LONG_DECIMAL ->
                json.writeNumber(withLeadingDigit(spell(value).toString()));
            case FLOAT, DOUBLE -> {
                // JSON has no numbers for NaN and the infinities. DuckDB and Python write and read them bare.
                if (Double.isFinite(value.real())) {
                    json.writeNumber(spell(value).toString());
                } else if (sql == null) {
                    json.writeString(spell(value).toString());
                } else {
                    json.writeNumber(Double.toString(value.real()));
                }
            }
            case RECORD -> {
                json.writeStartObject();
                for (Field field : fieldsOfRecords.computeIfAbsent(
                        value, view -> view.type().namedFields())) {
                    json.writeFieldName(field.name());
                    write(value.next(), json);
                }
                json.writeEndObject();
            }
            case ARRAY -> {
                json.writeStartArray();
                while (value.hasNext()) {
                    write(value.next(), json);
                }
                json.writeEndArray();
            }
            case MAP -> {
                json.writeStartObject();
                while (value.hasNext()) {
                    json.writeFieldName(spell(value.next()).toString());
                    write(value.next(), json);
                }
                json.writeEndObject();
            }
            case DATE_TIME -> {
                if (epoch == null) {
                    writeString(spell(value), json);
                } else {
                    json.writeNumber(spell(value).toString());
                }
            }
            default -> writeString(spell(value), json);
        }
    }

    private static String withLeadingDigit(String number) {
        return number.startsWith(".") ? "0" + number : number.replace("-.", "-0.");
    }

    private static void writeString(Bytes string, JsonGenerator json) throws IOException {
        json.writeUTF8String(string.array(), 0, string.length());
    }

    private Bytes spell(ValueView value) {
        if (value.kind() == Kind.DATE_TIME && !dateTimeFormat.isEmpty()) {
            return epoch != null
                    ? epoch.append(text.clear(), value.bits())
                    : text.clear().append(Cultures.installed().formatDate(value.bits(), dateTimeFormat));
        }
        return sql == null || value.kind() == Kind.STRING
                ? Spellings.of(value, reals, text.clear())
                : sql.append(value, text.clear());
    }

    @Override
    public void flush() {
        if (piece.length() > 0) {
            pieces.write(piece);
        }
    }
}
