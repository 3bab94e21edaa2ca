package dev.tarn.engine.catalog;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.store.Disk;
import dev.tarn.parser.ObjectKind;
import dev.tarn.planner.catalog.CatalogJson;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.StoredFile;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** The SQLite file. Each call is one transaction on a connection of its own. */
public record CatalogDatabase(Path file) {
    /** Format 2 added the tables and views that SQL makes. All that format 1 holds means the same in it. */
    private static final int FORMAT = 2;

    private static final int MILLIS_TO_WAIT = 120_000;
    private static final List<String> SCHEMA = List.of(
            "CREATE TABLE commits (version INTEGER PRIMARY KEY, job TEXT NOT NULL UNIQUE)",
            "CREATE TABLE objects (kind TEXT, name TEXT, definition TEXT NOT NULL, PRIMARY KEY (kind, name))",
            """
            CREATE TABLE files (
              position INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, owner_kind TEXT NOT NULL, owner_name TEXT NOT NULL,
              generation INTEGER NOT NULL, removed_in INTEGER)""");

    private interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    private interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    long version() {
        return reading(CatalogDatabase::versionOf, 0L);
    }

    CatalogState state() {
        return reading(CatalogDatabase::stateOf, CatalogState.EMPTY);
    }

    public boolean hasCommitted(String job) {
        return reading(
                connection -> !query(connection, row -> true, "SELECT 1 FROM commits WHERE job = ?", job)
                        .isEmpty(),
                false);
    }

    /** Every file that it lists, with the version that removed it, or {@link Long#MAX_VALUE} if none has. */
    Map<String, Long> lastVersions() {
        return reading(
                connection -> query(
                                connection,
                                row -> Map.entry(row.getString(1), row.getLong(2)),
                                "SELECT path, coalesce(removed_in, ?) FROM files",
                                Long.MAX_VALUE)
                        .stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)),
                Map.of());
    }

    /** Replaces the latest state with what {@code change} makes of it, while no other job can. */
    void commit(UUID job, UnaryOperator<CatalogState> change, Runnable lastStep) {
        transaction(true, connection -> {
            if (!hasTables(connection)) {
                for (String statement : SCHEMA) {
                    execute(connection, statement);
                }
            }
            execute(connection, "PRAGMA user_version = " + FORMAT);
            CatalogState latest = stateOf(connection);
            execute(connection, "INSERT INTO commits VALUES (?, ?)", latest.version() + 1, job.toString());
            writeDifference(connection, latest, change.apply(latest));
            lastStep.run();
            return true;
        });
    }

    /** Forgets removed files, once they are deleted. */
    void forget(List<String> paths) {
        transaction(true, connection -> {
            for (String path : paths) {
                execute(connection, "DELETE FROM files WHERE path = ?", path);
            }
            return true;
        });
    }

    private static void writeDifference(Connection connection, CatalogState old, CatalogState next)
            throws SQLException {
        for (CatalogKey key : old.definitions().keySet()) {
            if (!next.definitions().containsKey(key)) {
                execute(
                        connection,
                        "DELETE FROM objects WHERE kind = ? AND name = ?",
                        key.kind().noun(),
                        CatalogJson.write(key.path()));
            }
        }
        for (Map.Entry<CatalogKey, String> object : next.definitions().entrySet()) {
            CatalogKey key = object.getKey();
            if (!object.getValue().equals(old.definitions().get(key))) {
                execute(
                        connection,
                        "REPLACE INTO objects VALUES (?, ?, ?)",
                        key.kind().noun(),
                        CatalogJson.write(key.path()),
                        object.getValue());
            }
        }
        for (StoredFile file : old.files()) {
            if (!next.files().contains(file)) {
                execute(connection, "UPDATE files SET removed_in = ? WHERE path = ?", old.version() + 1, file.path());
            }
        }
        for (StoredFile file : next.files()) {
            if (!old.files().contains(file)) {
                execute(
                        connection,
                        "REPLACE INTO files (path, owner_kind, owner_name, generation) VALUES (?, ?, ?, ?)",
                        file.path(),
                        file.owner().kind().noun(),
                        CatalogJson.write(file.owner().path()),
                        file.generation());
            }
        }
    }

    private static long versionOf(Connection connection) throws SQLException {
        return query(connection, row -> row.getLong(1), "SELECT coalesce(max(version), 0) FROM commits")
                .get(0);
    }

    private static CatalogState stateOf(Connection connection) throws SQLException {
        Map<CatalogKey, String> definitions = new LinkedHashMap<>();
        query(
                        connection,
                        row -> Map.entry(keyOf(row), row.getString(3)),
                        "SELECT kind, name, definition FROM objects ORDER BY kind, name")
                .forEach(object -> definitions.put(object.getKey(), object.getValue()));
        List<StoredFile> files = query(
                connection,
                row -> new StoredFile(row.getString(3), keyOf(row), row.getInt(4)),
                "SELECT owner_kind, owner_name, path, generation FROM files WHERE removed_in IS NULL ORDER BY position");
        return new CatalogState(versionOf(connection), definitions, new LinkedHashSet<>(files));
    }

    private static CatalogKey keyOf(ResultSet row) throws SQLException {
        return new CatalogKey(
                ObjectKind.valueOf(row.getString(1).toUpperCase(Locale.ROOT)),
                CatalogJson.readStrings(row.getString(2)));
    }

    private <T> T reading(Work<T> work, T ifEmpty) {
        try {
            return Disk.exists(file)
                    ? transaction(false, connection -> hasTables(connection) ? work.on(connection) : ifEmpty)
                    : ifEmpty;
        } catch (IOException e) {
            throw JobFailure.io("read the catalog " + file, e, "Check that you may use its folder.");
        }
    }

    private boolean hasTables(Connection connection) throws SQLException {
        int format =
                query(connection, row -> row.getInt(1), "PRAGMA user_version").get(0);
        if (format > FORMAT) {
            throw JobFailure.user(
                    "The catalog " + file + " has format version " + format + ", and this Tarn knows only up to "
                            + FORMAT + ".",
                    "It was left untouched. Use a newer Tarn.");
        }
        return format > 0;
    }

    /** Closing the connection rolls back whatever did not commit. */
    private <T> T transaction(boolean writes, Work<T> work) {
        var config = new SQLiteConfig();
        config.setBusyTimeout(MILLIS_TO_WAIT);
        if (!writes) {
            config.resetOpenMode(SQLiteOpenMode.CREATE);
        }
        try (Connection connection = config.createConnection("jdbc:sqlite:" + file.toUri())) {
            // A commit is the deletion of SQLite's journal, which only this setting flushes.
            execute(connection, "PRAGMA synchronous = EXTRA");
            execute(connection, writes ? "BEGIN IMMEDIATE" : "BEGIN");
            T result = work.on(connection);
            execute(connection, "COMMIT");
            return result;
        } catch (SQLException e) {
            throw JobFailure.system(
                    "Cannot " + (writes ? "write" : "read") + " the catalog " + file + ": " + e.getMessage() + ".",
                    "Check that you may use its folder and that its disk has room. If it is damaged, restore .tarn from a backup.");
        }
    }

    private static void execute(Connection connection, String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(connection, sql, values)) {
            statement.execute();
        }
    }

    private static <T> List<T> query(Connection connection, RowReader<T> reader, String sql, Object... values)
            throws SQLException {
        try (PreparedStatement statement = prepare(connection, sql, values);
                ResultSet rows = statement.executeQuery()) {
            List<T> results = new ArrayList<>();
            while (rows.next()) {
                results.add(reader.read(rows));
            }
            return results;
        }
    }

    private static PreparedStatement prepare(Connection connection, String sql, Object... values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int index = 0; index < values.length; index++) {
            statement.setObject(index + 1, values[index]);
        }
        return statement;
    }
}
