package dev.tarn.engine;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.format.RejectedRows;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row of a rejects file, without the apostrophes that guard its values from spreadsheets. */
public record RejectedRow(String file, String line, String column, String reason, String text) {
    public static final List<QueryResult.Column> COLUMNS = Stream.of(
                    RejectedRows.HEADER.strip().split(",", -1))
            .map(name -> new QueryResult.Column(name, "", name.equals("line")))
            .toList();

    /** Empty after the file's last row. */
    public static Optional<RejectedRow> next(CsvRows file) throws IOException {
        return file.next().map(fields -> {
            List<String> values = fields.stream()
                    .map(field -> requireNonNull(field))
                    .map(field -> field.startsWith("'") ? field.substring(1) : field)
                    .toList();
            // The reader leaves the CR of the row's CRLF.
            String text = values.get(4).substring(0, values.get(4).length() - 1);
            return new RejectedRow(values.get(0), values.get(1), values.get(2), values.get(3), text);
        });
    }

    public List<@Nullable String> values() {
        return List.of(file, line, column, reason, text);
    }
}
