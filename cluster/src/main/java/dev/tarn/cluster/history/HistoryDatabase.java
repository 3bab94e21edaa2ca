package dev.tarn.cluster.history;

import dev.tarn.core.error.JobFailure;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.sqlite.Function;
import org.sqlite.SQLiteConfig;

/** One connection to the file, which threads use in turn. */
final class HistoryDatabase implements AutoCloseable {
    private static final int MILLIS_TO_WAIT = 30_000;

    private final Path file;
    private final Connection connection;

    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** SQLite's {@code lower} knows only ASCII. */
    private static final class UnicodeLower extends Function {
        @Override
        protected void xFunc() throws SQLException {
            result(Objects.toString(value_text(0), "").toLowerCase(Locale.ROOT));
        }
    }

    HistoryDatabase(Path file) {
        this.file = file;
        var config = new SQLiteConfig();
        config.setBusyTimeout(MILLIS_TO_WAIT);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.enforceForeignKeys(true);
        try {
            connection = config.createConnection("jdbc:sqlite:" + file.toUri());
            Function.create(connection, "tolower", new UnicodeLower());
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    synchronized <T> List<T> query(RowReader<T> reader, String sql, Object... values) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < values.length; index++) {
                statement.setObject(
                        index + 1, values[index] instanceof Instant time ? time.toEpochMilli() : values[index]);
            }
            List<T> results = new ArrayList<>();
            if (statement.execute()) {
                try (ResultSet rows = statement.getResultSet()) {
                    while (rows.next()) {
                        results.add(reader.read(rows));
                    }
                }
            }
            return results;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    void execute(String sql, Object... values) {
        query(row -> true, sql, values);
    }

    long number(String sql, Object... values) {
        return query(row -> row.getLong(1), sql, values).get(0);
    }

    synchronized void transaction(Runnable statements) {
        execute("BEGIN IMMEDIATE");
        try {
            statements.run();
            execute("COMMIT");
        } catch (RuntimeException | Error e) {
            try {
                execute("ROLLBACK");
            } catch (JobFailure alreadyRolledBack) {
                e.addSuppressed(alreadyRolledBack);
            }
            throw e;
        }
    }

    @Override
    public synchronized void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private JobFailure failure(SQLException cause) {
        return JobFailure.system(
                "Cannot use the job history " + file + ": " + cause.getMessage() + ".",
                "Check that its disk has room. If it is damaged, restore it from a backup or move it away.");
    }
}
