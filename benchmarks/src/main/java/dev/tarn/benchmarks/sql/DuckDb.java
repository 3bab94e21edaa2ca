package dev.tarn.benchmarks.sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Collectors;
import org.duckdb.DuckDBConnection;

final class DuckDb {
    private DuckDb() {}

    static String quoted(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }

    static Connection open() throws SQLException {
        return DriverManager.getConnection("jdbc:duckdb:");
    }

    static void run(String statements) throws SQLException {
        try (Connection database = open()) {
            runIn(database, statements);
        }
    }

    /** In a session of their own, whose temporary views end with it. */
    static void runIn(Connection database, String statements) throws SQLException {
        try (Connection session = database.unwrap(DuckDBConnection.class).duplicate();
                var statement = session.createStatement()) {
            statement.execute(statements);
        }
    }

    /** Each line has the values with a bar after each, and nothing for a null. */
    static void writeParquet(Iterable<String> lines, Map<String, String> typeOfColumn, Path file) {
        Path text = Path.of(file + ".txt");
        String columns = typeOfColumn.entrySet().stream()
                .map(column -> column.getKey() + ": '" + column.getValue() + "', ")
                .collect(Collectors.joining("", "{", "rest: 'VARCHAR'}"));
        try {
            Files.write(text, lines);
            run(
                    "COPY (SELECT * EXCLUDE (rest) FROM read_csv(%s, auto_detect = false, delim = '|', quote = '', columns = %s)) TO %s"
                            .formatted(quoted(text), columns, quoted(file)));
            Files.delete(text);
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
