package dev.tarn.planner.sql.statement;

import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.TableDefinition;
import dev.tarn.planner.source.table.Constraints;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.sql.file.Relations;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Carries out an ALTER TABLE. It rewrites no file, since each is read by the columns of its own generation. */
record TableAlteration(SqlParser.AlterTableContext syntax, ScriptScope scope, ScriptTables tables) {
    void bind() {
        if (syntax.EXISTS() != null
                && scope.names().find(QualifiedName.of(syntax.qualifiedName())).isEmpty()) {
            return;
        }
        Table table = new CatalogChanges(scope, tables).changedTable(syntax.qualifiedName());
        SqlParser.AlterationContext change = syntax.alteration();
        if (change instanceof SqlParser.RenameTableContext rename) {
            rename(table, rename.name());
            return;
        }
        if (!table.definition().sqlTypes()) {
            throw new ScriptError(
                    Spans.of(syntax.qualifiedName()),
                    "The table " + table.key() + " was made in U-SQL, so SQL cannot alter it.",
                    "Alter it in U-SQL, or make a new table from its rows.");
        }
        TableDefinition changed = change instanceof SqlParser.AdditionContext addition
                ? add(table, addition)
                : change instanceof SqlParser.DropColumnContext drop
                        ? drop(table, drop)
                        : rename(table, (SqlParser.RenameColumnContext) change);
        scope.catalog().define(table.key(), changed.toJson());
    }

    private void rename(Table table, SqlParser.NameContext newName) {
        var name = new QualifiedName(List.of(SqlText.name(newName)), Spans.of(newName));
        CatalogKey schema = table.key().parent().orElseThrow();
        CatalogKey key = schema.child(ObjectKind.TABLE, name.last());
        Optional<CatalogKey> taken = scope.names().findIn(schema, name).filter(other -> !other.equals(table.key()));
        if (taken.isPresent()) {
            throw new ScriptError(
                    name.span(),
                    "The " + taken.orElseThrow().kind().noun() + " " + taken.orElseThrow() + " already exists.",
                    "Drop it first, or choose another name.");
        }
        if (!key.equals(table.key())) {
            table.renameTo(key, scope.catalog(), scope.insertions());
        }
    }

    private TableDefinition add(Table table, SqlParser.AdditionContext addition) {
        TableDefinition old = table.definition();
        List<SqlParser.ColumnDefinitionContext> added = addition.columnDefinitions() != null
                ? addition.columnDefinitions().columnDefinition()
                : Stream.ofNullable(addition.columnDefinition()).toList();
        if (!ColumnDefinitions.checksIn(addition).isEmpty()
                || added.stream().anyMatch(column -> !column.NOT().isEmpty())) {
            throw new ScriptError(
                    Spans.of(addition),
                    "Tarn does not add a constraint to a table that exists.",
                    "Leave it out, or create a table that has it and INSERT the rows into that.");
        }
        if (addition.EXISTS() != null
                && ColumnDefinitions.has(
                        old.columns(), SqlText.name(added.get(0).name()))) {
            return old;
        }
        TableDefinition wider = old.withColumns(ColumnDefinitions.added(old.columns(), added, old.generation() + 1));
        Table.checkStorable(Table.of(table.key(), wider).columns(), Spans.of(addition));
        return wider;
    }

    /** A CHECK on that column alone goes with it. */
    private TableDefinition drop(Table table, SqlParser.DropColumnContext drop) {
        TableDefinition old = table.definition();
        if (drop.EXISTS() != null && !ColumnDefinitions.has(old.columns(), SqlText.name(drop.name()))) {
            return old;
        }
        int column = indexOf(drop.name(), table);
        if (old.columns().size() == 1 || table.partitionColumns().contains(column)) {
            throw cannotDrop(drop, old.columns().size() == 1 ? "is the table's last" : "partitions the table");
        }
        List<TableDefinition.Check> checks = new ArrayList<>();
        for (TableDefinition.Check check : old.checks()) {
            BitSet read = new Constraints(table, scope.job(), scope.cluster()).columnsOf(check);
            if (!read.get(column)) {
                checks.add(check);
            } else if (read.cardinality() > 1) {
                throw cannotDrop(drop, "is compared with others in CHECK (" + check.condition() + ")");
            }
        }
        List<TableDefinition.Column> columns = new ArrayList<>(old.columns());
        String name = columns.remove(column).name();
        return old.withColumns(columns)
                .withChecks(checks)
                .withLayout(
                        old.partitionedBy(),
                        old.clusteredBy().stream()
                                .filter(key -> !key.column().equals(name))
                                .toList());
    }

    private static ScriptError cannotDrop(SqlParser.DropColumnContext drop, String reason) {
        return new ScriptError(
                Spans.of(drop.name()),
                "The column '" + SqlText.name(drop.name()) + "' " + reason + ".",
                "Create a new table without it.");
    }

    private static TableDefinition rename(Table table, SqlParser.RenameColumnContext rename) {
        int column = indexOf(rename.from, table);
        List<TableDefinition.Column> others = new ArrayList<>(table.definition().columns());
        others.remove(column);
        TableDefinition renamed =
                table.definition().withColumnRenamed(column, ColumnDefinitions.unusedName(rename.to, others));
        Table.checkStorable(Table.of(table.key(), renamed).columns(), Spans.of(rename.to));
        return renamed;
    }

    private static int indexOf(SqlParser.NameContext name, Table table) {
        return Relations.indexOf(
                SqlText.name(name), table.definition().names(), "The table " + table.key(), Spans.of(name));
    }
}
