package dev.tarn.connectors.text;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.function.Cultures;
import dev.tarn.core.scalar.Booleans;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.scalar.EpochUnit;
import dev.tarn.core.scalar.Integers;
import dev.tarn.core.scalar.RealFormatter;
import dev.tarn.core.type.Kind;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ValueText;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Spells rows as U-SQL's text outputters do: every string in quotes unless quoting is off, and CRLF after each row. For SQL see {@link SqlFields}; its rows end with LF. */
public final class RowFormatter {

    private final TextFormat format;
    private final Bytes delimiter;
    private final Bytes rowDelimiter;
    private final Bytes nullText;
    private final @Nullable EpochUnit epoch;

    private final Separators separators;
    private final @Nullable SqlFields sql;
    private final boolean protectsPlainValues;
    private final Bytes raw = new Bytes();
    private final Bytes escaped = new Bytes();
    private final RealFormatter reals = new RealFormatter();

    public RowFormatter(TextFormat format) {
        this.format = format;
        delimiter = Bytes.of(format.delimiter());
        rowDelimiter =
                Bytes.of(!format.rowDelimiter().isEmpty() ? format.rowDelimiter() : format.isForSql() ? "\n" : "\r\n");
        sql = format.isForSql() ? new SqlFields(format) : null;
        nullText = Bytes.of(Objects.requireNonNullElse(format.nullEscape(), ""));
        epoch = EpochUnit.named(format.dateTimeFormat()).orElse(null);
        separators = new Separators(format);
        protectsPlainValues = (format.quoting() || format.escape() != null)
                && (separators.mayBeInPlainValues() || !format.dateTimeFormat().isEmpty());
    }

    void appendHeader(Bytes block, List<String> names) {
        for (int index = 0; index < names.size(); index++) {
            int start = block.length();
            if (sql == null) {
                appendText(block, Bytes.of(names.get(index)));
            } else {
                protect(sql, block.append(names.get(index)), start);
            }
            block.append(index + 1 < names.size() ? delimiter : rowDelimiter);
        }
    }

    void appendRow(Bytes block, Batch batch, int row) {
        for (int index = 0; index < batch.width(); index++) {
            if (index > 0) {
                block.append(delimiter);
            }
            appendValue(block, batch.column(index), row);
        }
        block.append(rowDelimiter);
    }

    /** The same, but it stops at a value that holds a separator. Returns that one's column, or -1 if it wrote the row. */
    int appendRowChecked(Bytes block, Batch batch, int row) {
        for (int index = 0; index < batch.width(); index++) {
            if (index > 0) {
                block.append(delimiter);
            }
            int start = block.length();
            appendValue(block, batch.column(index), row);
            if (separators.occurIn(block, start)) {
                return index;
            }
        }
        block.append(rowDelimiter);
        return -1;
    }

    public void appendValue(Bytes block, Column column, int row) {
        Kind kind = column.type().kind();
        if (column.isNull(row)) {
            block.append(nullText);
        } else if (sql != null) {
            int start = block.length();
            protect(sql, sql.appendBare(block, column, row), start);
        } else if (kind == Kind.CHAR && format.charsAsText()) {
            appendText(block, raw.clear().append(String.valueOf((char) column.getInt(row))));
        } else if (kind != Kind.STRING) {
            int start = block.length();
            appendOther(block, kind, column, row);
            if (protectsPlainValues && separators.occurIn(block, start)) {
                raw.clear().append(block.array(), start, block.length() - start);
                block.setLength(start);
                appendText(block, raw);
            }
        } else if (format.quoting() || format.escape() != null) {
            appendText(block, column.appendTo(raw.clear(), row));
        } else {
            column.appendTo(block, row);
        }
    }

    private void protect(SqlFields fields, Bytes block, int start) {
        if (format.escape() != null) {
            raw.clear().append(block.array(), start, block.length() - start);
            block.setLength(start);
            appendText(block, raw);
        } else if (format.quoting()) {
            fields.protect(block, start);
        }
    }

    private void appendOther(Bytes block, Kind kind, Column column, int row) {
        if (kind.isIntegral()) {
            Integers.append(block, column.getBits(row), kind);
        } else {
            switch (kind) {
                case BOOL -> Booleans.append(block, column.getBoolean(row));
                case FLOAT -> reals.appendRoundTrip(block, column.getFloat(row), true);
                case DOUBLE -> reals.appendRoundTrip(block, column.getDouble(row), false);
                case DATE_TIME -> appendDate(block, column.getLong(row));
                default ->
                    ValueText.append(kind, column.appendTo(raw.clear(), row).array(), 0, raw.length(), block);
            }
        }
    }

    private void appendDate(Bytes block, long bits) {
        if (format.dateTimeFormat().isEmpty()) {
            DateTimes.appendRoundTrip(block, bits);
        } else if (epoch != null) {
            epoch.append(block, bits);
        } else {
            block.append(Cultures.installed().formatDate(bits, format.dateTimeFormat()));
        }
    }

    private void appendText(Bytes block, Bytes value) {
        Character escape = format.escape();
        Bytes text = escape == null ? value : escape(value, escape);
        if (!format.quoting()) {
            block.append(text);
            return;
        }
        byte[] bytes = text.array();
        int end = text.length();
        block.appendByte('"');
        int at = 0;
        for (int quote = Words.indexOf(bytes, 0, end, '"'); quote < end; quote = Words.indexOf(bytes, at, end, '"')) {
            block.append(bytes, at, quote + 1 - at).appendByte('"');
            at = quote + 1;
        }
        block.append(bytes, at, end - at).appendByte('"');
    }

    private Bytes escape(Bytes value, char escape) {
        byte[] bytes = value.array();
        escaped.clear();
        for (int at = 0; at < value.length(); at++) {
            byte next = bytes[at];
            if (next == '\n' || next == '\r') {
                escaped.appendByte(escape).appendByte(next == '\n' ? 'n' : 'r');
            } else if (next == escape || separators.startAt(value, at)) {
                escaped.appendByte(escape).appendByte(next);
            } else {
                escaped.appendByte(next);
            }
        }
        return escaped;
    }
}
