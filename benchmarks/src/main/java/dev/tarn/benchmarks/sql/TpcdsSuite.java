package dev.tarn.benchmarks.sql;

import com.google.common.base.Joiner;
import com.google.common.collect.Iterables;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

public record TpcdsSuite(double scale) implements Suite {

    @Override
    public Map<String, String> queries() throws IOException {
        return SparkQueries.of("tpcds", 99);
    }

    private static Stream<Table> generated() {
        return Table.getBaseTables().stream().filter(table -> table != Table.DBGEN_VERSION);
    }

    @Override
    public List<String> tables() {
        return generated().map(Table::getName).toList();
    }

    @Override
    public void write(Path folder) {
        generated().parallel().forEach(table -> write(table, folder));
    }

    private void write(Table table, Path folder) {
        Map<String, String> types = new LinkedHashMap<>();
        for (Column column : table.getColumns()) {
            // Spark's text has the name that this column had in an earlier version of the specification.
            types.put(
                    column.getName().replace("c_last_review_date_sk", "c_last_review_date"), sqlType(column.getType()));
        }
        Results rows = Results.constructResults(
                table, Session.getDefaultSession().withScale(scale).withTable(table));
        DuckDb.writeParquet(
                Iterables.transform(
                        Iterables.filter(rows, found -> !found.isEmpty()),
                        found -> Joiner.on('|').useForNull("").join(found.get(0)) + "|"),
                types,
                folder.resolve(table.getName() + ".parquet"));
    }

    private static String sqlType(ColumnType type) {
        return switch (type.getBase()) {
            case IDENTIFIER -> "BIGINT";
            case DECIMAL ->
                "DECIMAL(" + type.getPrecision().orElseThrow() + ", "
                        + type.getScale().orElseThrow() + ")";
            case CHAR -> "VARCHAR";
            case INTEGER, DATE, TIME, VARCHAR -> type.getBase().name();
        };
    }
}
