package dev.tarn.connectors.jdbc;

import dev.tarn.core.format.DatabaseOutput;
import dev.tarn.core.format.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the table or the view that a name of any case stands for. */
final class TableSearch {
    /** SQLite's driver names no schema. */
    private static final String ONLY_SCHEMA = "main";

    private final TableName given;
    private final int steps;
    private final String catalog;
    private final String schema;
    private final String table;

    /** The catalog and the schema are those that a shorter name leads to. */
    TableSearch(TableName given, @Nullable String ownCatalog, @Nullable String ownSchema) {
        this.given = given;
        List<String> names = given.names();
        steps = names.size();
        catalog = steps > 2 ? names.get(0) : Objects.requireNonNullElse(ownCatalog, "");
        schema = steps > 1 ? names.get(steps - 2) : Objects.requireNonNullElse(ownSchema, ONLY_SCHEMA);
        table = names.get(steps - 1);
    }

    static DatabaseOutput.Table find(TableName name, Session session) throws SQLException {
        Connection connection = session.connection();
        return new TableSearch(name, connection.getCatalog(), connection.getSchema()).in(session);
    }

    DatabaseOutput.Table absent() {
        return new DatabaseOutput.Table(
                given,
                Stream.of(catalog, schema, table).map(TableSearch::folded).toList(),
                Optional.empty());
    }

    private DatabaseOutput.Table in(Session session) throws SQLException {
        List<Stored> alike = alike(session.connection());
        if (alike.isEmpty()) {
            return absent();
        }
        Stored found = alike.size() == 1 ? alike.get(0) : spelledAsGiven(alike);
        TableName name = TableName.exactly(namesOf(found));
        return new DatabaseOutput.Table(
                name,
                List.of(folded(catalog), found.schema(), found.table()),
                Optional.of(session.describe(
                        "SELECT * FROM " + session.quoted(name) + " WHERE 1 = 0", session.dialect()::fieldsToWrite)));
    }

    private record Stored(String schema, String table) {}

    private List<Stored> alike(Connection connection) throws SQLException {
        // A pattern cannot ignore case, but it can ask for names of one length.
        String pattern = "_".repeat(table.codePointCount(0, table.length()));
        List<Stored> alike = new ArrayList<>();
        try (ResultSet tables = connection.getMetaData().getTables(steps > 2 ? catalog : null, null, pattern, null)) {
            while (tables.next()) {
                var stored = new Stored(
                        Objects.requireNonNullElse(tables.getString("TABLE_SCHEM"), ONLY_SCHEMA),
                        tables.getString("TABLE_NAME"));
                if (stored.schema().equalsIgnoreCase(schema) && stored.table().equalsIgnoreCase(table)) {
                    alike.add(stored);
                }
            }
        }
        return alike;
    }

    private Stored spelledAsGiven(List<Stored> alike) throws SQLException {
        var exact = new Stored(schema, table);
        if (!alike.contains(exact)) {
            throw new SQLException(String.join(".", given.names()) + " could be "
                    + String.join(".", namesOf(alike.get(0))) + " or " + String.join(".", namesOf(alike.get(1))));
        }
        return exact;
    }

    /** As many as were given. */
    private List<String> namesOf(Stored stored) {
        List<String> names = new ArrayList<>(given.names().subList(0, Math.max(0, steps - 2)));
        names.addAll(steps > 1 ? List.of(stored.schema(), stored.table()) : List.of(stored.table()));
        return names;
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
