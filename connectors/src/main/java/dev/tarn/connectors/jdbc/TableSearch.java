package dev.tarn.connectors.jdbc;

import dev.tarn.core.format.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds how a database spells the name of a table or a view. */
final class TableSearch {
    private TableSearch() {}

    /** Where names differ only in case, the spelling decides. */
    static Optional<TableName> find(List<String> name, Connection connection) throws SQLException {
        boolean isQualified = name.size() > 1;
        String schema = isQualified ? name.get(name.size() - 2) : connection.getSchema();
        List<List<String>> alike = new ArrayList<>();
        try (ResultSet tables = connection
                .getMetaData()
                .getTables(name.size() > 2 ? name.get(0) : null, null, patternOf(name.get(name.size() - 1)), null)) {
            while (tables.next()) {
                // SQLite's driver names no schema.
                String itsSchema = Objects.requireNonNullElse(tables.getString("TABLE_SCHEM"), "main");
                String table = tables.getString("TABLE_NAME");
                if (table.equalsIgnoreCase(name.get(name.size() - 1))
                        && (schema == null || schema.equalsIgnoreCase(itsSchema))) {
                    List<String> steps = new ArrayList<>(name.subList(0, Math.max(0, name.size() - 2)));
                    steps.addAll(isQualified ? List.of(itsSchema, table) : List.of(table));
                    alike.add(steps);
                }
            }
        }
        if (alike.size() > 1 && !alike.contains(name)) {
            throw new SQLException(String.join(".", name) + " could be " + String.join(".", alike.get(0)) + " or "
                    + String.join(".", alike.get(1)));
        }
        return (alike.contains(name) ? Optional.of(name) : alike.stream().findFirst()).map(TableName::exactly);
    }

    /** A pattern cannot ignore case, but it can ask for names of one length. */
    private static String patternOf(String table) {
        return "_".repeat(table.codePointCount(0, table.length()));
    }
}
