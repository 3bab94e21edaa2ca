package dev.tarn.engine.catalog;

import static dev.tarn.engine.catalog.Statements.execute;
import static dev.tarn.engine.catalog.Statements.query;

import com.google.common.collect.Iterables;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.store.Disk;
import dev.tarn.parser.ObjectKind;
import dev.tarn.planner.catalog.CatalogJson;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.StoredFile;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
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
    private static final int MILLIS_TO_WAIT = 120_000;

    /** What takes a catalog from each format to the next. All that an earlier one holds means the same in a later one. */
    private static final List<List<String>> MIGRATIONS = List.of(
            List.of(
                    "CREATE TABLE commits (version INTEGER PRIMARY KEY, job TEXT NOT NULL UNIQUE)",
                    "CREATE TABLE objects (kind TEXT, name TEXT, definition TEXT NOT NULL, PRIMARY KEY (kind, name))",
                    """
                    CREATE TABLE files (
                      position INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, owner_kind TEXT NOT NULL, owner_name TEXT NOT NULL,
                      generation INTEGER NOT NULL, removed_in INTEGER)"""),
            // Format 2 has the definitions that SQL makes.
            List.of(),
            List.of("ALTER TABLE files ADD COLUMN ranges TEXT NOT NULL DEFAULT ''", """
                    CREATE TABLE loads (
                      table_name TEXT, location TEXT, file_version TEXT NOT NULL, loaded_in INTEGER NOT NULL,
                      PRIMARY KEY (table_name, location)) WITHOUT ROWID"""));

    private static final int FORMAT = MIGRATIONS.size();
    private static final int FIRST_WITH_RANGES_AND_LOADS = 3;

    private interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    long version() {
        return reading(CatalogDatabase::versionOf, 0L);
    }

    CatalogState state() {
        return reading(this::stateOf, CatalogState.EMPTY);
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

    /** The version of each file that the table had loaded by that version of the catalog. */
    Map<String, String> loadsOf(CatalogKey table, long version) {
        return reading(
                connection -> formatOf(connection) < FIRST_WITH_RANGES_AND_LOADS
                        ? Map.of()
                        : StoredLoads.of(connection, table, version),
                Map.of());
    }

    /** Replaces the latest state with what {@code change} makes of it, while no other job can. */
    void commit(UUID job, UnaryOperator<CatalogState> change, LoadChanges loads, Runnable lastStep) {
        transaction(true, connection -> {
            for (String statement : Iterables.concat(MIGRATIONS.subList(formatOf(connection), FORMAT))) {
                execute(connection, statement);
            }
            execute(connection, "PRAGMA user_version = " + FORMAT);
            CatalogState latest = stateOf(connection);
            execute(connection, "INSERT INTO commits VALUES (?, ?)", latest.version() + 1, job.toString());
            StoredLoads.forget(connection, loads.forgotten());
            StoredLoads.record(connection, loads.loads(), latest.version() + 1);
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
                        "REPLACE INTO files (path, owner_kind, owner_name, generation, ranges) VALUES (?, ?, ?, ?, ?)",
                        file.path(),
                        file.owner().kind().noun(),
                        CatalogJson.write(file.owner().path()),
                        file.generation(),
                        file.ranges());
            }
        }
    }

    private static long versionOf(Connection connection) throws SQLException {
        return query(connection, row -> row.getLong(1), "SELECT coalesce(max(version), 0) FROM commits")
                .get(0);
    }

    private CatalogState stateOf(Connection connection) throws SQLException {
        Map<CatalogKey, String> definitions = new LinkedHashMap<>();
        query(
                        connection,
                        row -> Map.entry(keyOf(row), row.getString(3)),
                        "SELECT kind, name, definition FROM objects ORDER BY kind, name")
                .forEach(object -> definitions.put(object.getKey(), object.getValue()));
        List<StoredFile> files = query(
                connection,
                row -> new StoredFile(row.getString(3), keyOf(row), row.getInt(4), row.getString(5)),
                "SELECT owner_kind, owner_name, path, generation, "
                        + (formatOf(connection) < FIRST_WITH_RANGES_AND_LOADS ? "''" : "ranges")
                        + " FROM files WHERE removed_in IS NULL ORDER BY position");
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
                    ? transaction(false, connection -> formatOf(connection) > 0 ? work.on(connection) : ifEmpty)
                    : ifEmpty;
        } catch (IOException e) {
            throw JobFailure.io("read the catalog " + file, e, "Check that you may use its folder.");
        }
    }

    /** It is 0 until the first commit. */
    private int formatOf(Connection connection) throws SQLException {
        int format =
                query(connection, row -> row.getInt(1), "PRAGMA user_version").get(0);
        if (format > FORMAT) {
            throw JobFailure.user(
                    "The catalog " + file + " has format version " + format + ", and this Tarn knows only up to "
                            + FORMAT + ".",
                    "It was left untouched. Use a newer Tarn.");
        }
        return format;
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
}
