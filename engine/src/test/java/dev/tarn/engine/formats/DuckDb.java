package dev.tarn.engine.formats;

import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

final class DuckDb {
    private DuckDb() {}

    /** Runs statements in the sandbox's root, and returns the last one's rows with bars between their values. */
    static List<String> run(Sandbox sandbox, String statements) throws IOException, SQLException {
        return run(sandbox.root(), statements);
    }

    static List<String> run(Path root, String statements) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                var statement = connection.createStatement()) {
            if (statement.execute("SET threads = 1; " + statements.replace("ROOT", root.toString()))) {
                ResultSet result = statement.getResultSet();
                while (result.next()) {
                    var row = new StringJoiner("|");
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        row.add(result.getString(column));
                    }
                    rows.add(row.toString());
                }
            }
        }
        return rows;
    }
}
