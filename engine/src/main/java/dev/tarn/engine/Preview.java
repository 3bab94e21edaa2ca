package dev.tarn.engine;

import dev.tarn.connectors.output.RowSampler;
import dev.tarn.core.plan.Sink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some rows as texts, for people to look at. A null value is null. */
public record Preview(List<QueryResult.Column> columns, List<List<@Nullable String>> rows) {
    /** The next rows of a result, whose long values are cut. */
    public static Preview read(List<QueryResult.Column> columns, CsvRows csv, int most) throws IOException {
        List<List<@Nullable String>> rows = new ArrayList<>();
        for (var row = csv.next(); row.isPresent() && rows.size() < most; row = csv.next()) {
            List<@Nullable String> values = new ArrayList<>();
            row.get().forEach(value -> values.add(value == null ? null : RowSampler.shortened(value)));
            rows.add(values);
        }
        return new Preview(columns, rows);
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
