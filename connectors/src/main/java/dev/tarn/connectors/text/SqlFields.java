package dev.tarn.connectors.text;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.value.SqlFormatters;
import dev.tarn.core.vector.Column;
import java.util.Objects;
import java.util.stream.Stream;

/** Spells fields as DuckDB's {@code COPY} does: a value as it is cast to text, and in quotes only if it needs them. */
final class SqlFields {
    private final SqlFormatters formatters;
    private final Bytes nullText;
    private final char quote;
    private final char quoteEscape;
    private final boolean[] needsQuotes = new boolean[1 << Byte.SIZE];
    private final Bytes unquoted = new Bytes();

    SqlFields(TextFormat format) {
        formatters = new SqlFormatters(format.zone());
        nullText = Bytes.of(Objects.requireNonNullElse(format.nullEscape(), ""));
        quote = format.dialect().quote();
        quoteEscape = Objects.requireNonNullElse(format.dialect().quoteEscape(), quote);
        // A reader may take # for the start of a comment.
        Stream.of("\n", "\r", "#", String.valueOf(quote), format.delimiter(), format.rowDelimiter())
                .filter(mark -> !mark.isEmpty())
                .forEach(mark -> needsQuotes[Bytes.of(mark).array()[0] & 0xFF] = true);
    }

    /** Appends a value that is not null, with no quotes. */
    Bytes appendBare(Bytes block, Column column, int row) {
        return formatters.of(column.type()).append(column, row, block);
    }

    /** Puts the field from that place on in quotes, if it would be misread without. */
    void protect(Bytes block, int start) {
        byte[] bytes = block.array();
        int end = block.length();
        boolean isSpecial = end - start == nullText.length() && nullText.matches(bytes, start, end);
        for (int at = start; at < end; at++) {
            isSpecial |= needsQuotes[bytes[at] & 0xFF];
        }
        if (!isSpecial) {
            return;
        }
        byte[] value = unquoted.clear().append(bytes, start, end - start).array();
        block.setLength(start);
        block.appendByte(quote);
        for (int at = 0; at < end - start; at++) {
            (value[at] == quote || value[at] == quoteEscape ? block.appendByte(quoteEscape) : block)
                    .appendByte(value[at]);
        }
        block.appendByte(quote);
    }
}
