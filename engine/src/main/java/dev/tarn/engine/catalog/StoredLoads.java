package dev.tarn.engine.catalog;

import static dev.tarn.engine.catalog.Statements.execute;
import static dev.tarn.engine.catalog.Statements.query;

import dev.tarn.parser.ObjectKind;
import dev.tarn.planner.catalog.CatalogJson;
import dev.tarn.planner.catalog.CatalogKey;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The table {@code loads} of a {@link CatalogDatabase}, within one of its transactions. */
final class StoredLoads {
    private StoredLoads() {}

    static Map<String, String> of(Connection connection, CatalogKey table, long version) throws SQLException {
        return query(
                        connection,
                        row -> Map.entry(row.getString(1), row.getString(2)),
                        "SELECT location, file_version FROM loads WHERE table_name = ? AND loaded_in <= ?",
                        CatalogJson.write(table.path()),
                        version)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    static void forget(Connection connection, List<CatalogKey> scopes) throws SQLException {
        List<String> tables = scopes.isEmpty()
                ? List.of()
                : query(connection, row -> row.getString(1), "SELECT DISTINCT table_name FROM loads");
        for (String name : tables) {
            if (scopes.stream().anyMatch(new CatalogKey(ObjectKind.TABLE, CatalogJson.readStrings(name))::isWithin)) {
                execute(connection, "DELETE FROM loads WHERE table_name = ?", name);
            }
        }
    }

    static void record(Connection connection, List<LoadChanges.Load> loads, long version) throws SQLException {
        for (LoadChanges.Load load : loads) {
            String table = CatalogJson.write(load.table().path());
            List<String> latest = query(
                    connection,
                    row -> row.getString(1),
                    "SELECT file_version FROM loads WHERE table_name = ? AND location = ?",
                    table,
                    load.location());
            if (!latest.stream().findFirst().equals(load.seen())) {
                throw load.conflict();
            }
            execute(
                    connection,
                    "REPLACE INTO loads VALUES (?, ?, ?, ?)",
                    table,
                    load.location(),
                    load.version(),
                    version);
        }
    }
}
