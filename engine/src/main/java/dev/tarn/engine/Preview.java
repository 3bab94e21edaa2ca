package dev.tarn.engine;

import dev.tarn.connectors.output.RowSampler;
import dev.tarn.core.plan.Sink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Some rows as texts, for people to look at. A null value is null. */
public record Preview(List<QueryResult.Column> columns, List<List<@Nullable String>> rows) {
    private static final int ENOUGH_CHARACTERS = 1_000_000;

    /** Takes rows until it has {@code most}, there are no more, or their values are long enough in all. */
    public static Preview take(
            List<QueryResult.Column> columns, IOSupplier<Optional<List<@Nullable String>>> next, int most)
            throws IOException {
        List<List<@Nullable String>> rows = new ArrayList<>();
        long characters = 0;
        while (rows.size() < most && characters < ENOUGH_CHARACTERS) {
            Optional<List<@Nullable String>> row = next.get();
            if (row.isEmpty()) {
                break;
            }
            rows.add(row.get());
            characters += row.get().stream()
                    .mapToLong(value -> value == null ? 0 : value.length())
                    .sum();
        }
        return new Preview(columns, rows);
    }

    /** The next rows of a result, whose long values are cut. */
    public static Preview read(List<QueryResult.Column> columns, CsvRows csv, int most) throws IOException {
        return take(columns, () -> csv.next().map(Preview::shortened), most);
    }

    private static List<@Nullable String> shortened(List<@Nullable String> row) {
        List<@Nullable String> values = new ArrayList<>();
        row.forEach(value -> values.add(value == null ? null : RowSampler.shortened(value)));
        return values;
    }

    /** The types are spelled in the language that wrote the file. */
    static Preview of(Sink.File file, List<List<@Nullable String>> rows) {
        return new Preview(
                file.columns().stream()
                        .map(field -> {
                            QueryResult.Column column = QueryResult.Column.of(field);
                            return file.format().isForSql()
                                    ? column
                                    : new QueryResult.Column(
                                            field.name(), field.type().toString(), column.isNumber());
                        })
                        .toList(),
                rows);
    }
}
