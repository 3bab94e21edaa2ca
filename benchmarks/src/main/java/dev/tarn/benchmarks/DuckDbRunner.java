package dev.tarn.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** Runs one statement in DuckDB with its default settings, and prints the statement's seconds. */
public final class DuckDbRunner {
    private DuckDbRunner() {}

    public static void main(String[] arguments) throws SQLException {
        System.out.println(secondsFor(arguments[0]));
    }

    static String quoted(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }

    static double secondsFor(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                var statement = connection.createStatement()) {
            long start = System.nanoTime();
            statement.execute(sql);
            return (System.nanoTime() - start) / 1e9;
        }
    }
}
