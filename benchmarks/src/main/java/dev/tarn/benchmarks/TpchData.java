package dev.tarn.benchmarks;

import static dev.tarn.benchmarks.DuckDbRunner.quoted;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import dev.tarn.benchmarks.sql.TpchSuite;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchColumnType;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;

/** TPC-H's tables, each as one {@code .csv.gz} file and as the Parquet file that DuckDB makes of that. */
record TpchData(Path folder, double scale, boolean parquet) {
    TpchData(double scale, boolean parquet) {
        this(Benchmarks.dataFolder().resolve("tpch-" + scale), scale, parquet);
    }

    /** Writes them unless an earlier call has finished that. */
    Path prepare() throws IOException {
        Path finished = folder.resolve("finished");
        if (!Files.exists(finished)) {
            Files.createDirectories(folder);
            TpchTable.getTables().parallelStream().forEach(table -> write(table, folder));
            Files.createFile(finished);
        }
        return folder;
    }

    private <E extends TpchEntity> void write(TpchTable<E> table, Path folder) {
        var settings = new CsvWriterSettings();
        settings.trimValues(false);
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                var statement = connection.createStatement()) {
            var csv = new CsvWriter(
                    new GZIPOutputStream(Files.newOutputStream(folder.resolve(csvOf(table))), 1 << 16),
                    UTF_8,
                    settings);
            for (E row : table.createGenerator(scale, 1, 1)) {
                csv.writeRow(Arrays.copyOf(
                        row.toLine().split("\\|", -1), table.getColumns().size()));
            }
            csv.close();
            statement.execute(
                    "COPY (FROM %s) TO %s".formatted(readCsv(table, folder), quoted(folder.resolve(parquetOf(table)))));
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String csvOf(TpchTable<?> table) {
        return table.getTableName() + ".csv.gz";
    }

    private static String parquetOf(TpchTable<?> table) {
        return table.getTableName() + ".parquet";
    }

    private static String readCsv(TpchTable<?> table, Path folder) {
        return "read_csv(%s, header = false, auto_detect = false, quote = '\"', columns = {%s})"
                .formatted(
                        quoted(folder.resolve(csvOf(table))),
                        columns(
                                table,
                                column -> column.getColumnName() + ": '" + TpchSuite.sqlType(column.getType()) + "'"));
    }

    private static String columns(TpchTable<?> table, Function<TpchColumn<?>, String> declaration) {
        return table.getColumns().stream().map(declaration).collect(Collectors.joining(", "));
    }

    private static String usqlType(TpchColumnType type) {
        return switch (type.getBase()) {
            case IDENTIFIER -> "long";
            case INTEGER -> "int";
            case DOUBLE -> "decimal";
            case DATE -> "DateTime";
            case VARCHAR -> "string";
        };
    }

    /** An EXTRACT for each table that the query names. */
    String extractsFor(String query) {
        return TpchTable.getTables().stream()
                .filter(table -> Pattern.compile("@" + table.getTableName() + "\\b")
                        .matcher(query)
                        .find())
                .map(table -> "@%s = EXTRACT %s FROM \"%s\" USING Extractors.%s();\n"
                        .formatted(
                                table.getTableName(),
                                columns(table, column -> column.getColumnName() + " " + usqlType(column.getType())),
                                parquet ? parquetOf(table) : csvOf(table),
                                parquet ? "Parquet" : "Csv"))
                .collect(Collectors.joining());
    }

    String duckDbViews() {
        return TpchTable.getTables().stream()
                .map(table -> "CREATE OR REPLACE VIEW %s AS FROM %s;\n"
                        .formatted(
                                table.getTableName(),
                                parquet ? quoted(folder.resolve(parquetOf(table))) : readCsv(table, folder)))
                .collect(Collectors.joining());
    }
}
