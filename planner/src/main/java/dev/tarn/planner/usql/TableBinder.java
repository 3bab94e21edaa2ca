package dev.tarn.planner.usql;

import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.parser.CatalogStatement;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.Order;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Source;
import dev.tarn.parser.Span;
import dev.tarn.planner.catalog.Catalog;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.TableDefinition;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.csharp.Texts;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TablePartition;
import dev.tarn.planner.usql.scope.Bindings;
import dev.tarn.planner.usql.scope.PartitionLabels;
import dev.tarn.planner.usql.scope.Rowset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** Carries out the statements about one table, on the job's own copy of the catalog. */
record TableBinder(Bindings bindings, Catalog catalog, Span span) {
    static void bind(CatalogStatement.OnTable statement, Bindings bindings) {
        var binder =
                new TableBinder(bindings, bindings.catalog(), statement.table().span());
        if (statement instanceof CatalogStatement.CreateTable create) {
            bindings.namespace()
                    .vacant(create.table(), ObjectKind.TABLE, create.ifNotExists())
                    .ifPresent(key -> binder.create(key, create));
        } else {
            binder.change(
                    Table.of(bindings.namespace().existing(statement.table(), ObjectKind.TABLE), bindings.catalog()),
                    statement);
        }
    }

    private void change(Table table, CatalogStatement.OnTable statement) {
        if (!(statement instanceof CatalogStatement.Rename)) {
            table.checkOwnsFiles(span);
        }
        if (table.definition().sqlTypes()
                && !(statement instanceof CatalogStatement.Insert
                        || (statement instanceof CatalogStatement.Truncate truncate
                                && truncate.labels().isEmpty())
                        || statement instanceof CatalogStatement.Rename)) {
            throw new ScriptError(
                    span,
                    "The table " + table.key() + " was made in SQL, so U-SQL cannot alter it.",
                    "Make a new table from its rows.");
        }
        if (statement instanceof CatalogStatement.Insert insert) {
            new InsertBinder(table, bindings, span).bind(insert);
        } else if (statement instanceof CatalogStatement.Truncate truncate) {
            List<CatalogKey> scopes = truncate.labels().stream()
                    .map(label ->
                            new PartitionLabels(table, bindings).existing(label).key())
                    .toList();
            (scopes.isEmpty() ? List.of(table.key()) : scopes).forEach(this::empty);
            if (scopes.isEmpty()) {
                catalog.loads().forget(table.key());
            }
        } else if (statement instanceof CatalogStatement.ChangePartitions change) {
            change.labels().forEach(label -> changePartition(table, label, change));
        } else if (statement instanceof CatalogStatement.AddColumns add) {
            addColumns(table, add.columns());
        } else if (statement instanceof CatalogStatement.DropColumns drop) {
            dropColumns(table, drop.columns());
        } else if (statement instanceof CatalogStatement.CreateIndex index) {
            layOut(table, index.layout());
        } else if (statement instanceof CatalogStatement.Rename rename) {
            table.renameTo(
                    bindings.namespace()
                            .vacant(rename.newName(), ObjectKind.TABLE, false)
                            .orElseThrow(),
                    catalog,
                    bindings.insertions());
        } else if (statement instanceof CatalogStatement.Rebuild) {
            rebuild(table);
        }
    }

    private void create(CatalogKey key, CatalogStatement.CreateTable create) {
        if (create.query().isPresent() != create.columns().isEmpty()) {
            throw new ScriptError(span, "A table needs either a list of columns or a query.", "Give it one of them.");
        }
        Optional<Rowset> rows = create.query().map(new QueryBinder(bindings)::bind);
        List<Field> columns = rows.map(Rowset::fields).orElseGet(() -> bindings.fieldsOf(create.columns()));
        var plain = new TableDefinition(stored(columns, 0), List.of(), List.of(), 0, false, null);
        layOut(new Table(key, plain, columns), create.layout());
        if (rows.isPresent() || !create.ifNotExists()) {
            catalog.claim(key);
        }
        Table table = Table.of(key, catalog);
        if (rows.isPresent() && !table.partitionColumns().isEmpty()) {
            throw new ScriptError(
                    span,
                    "A table that a query creates cannot be partitioned.",
                    "Create it with its columns, add the partitions, and INSERT.");
        }
        rows.ifPresent(given -> new InsertBinder(table, bindings, span)
                .add(given.convertedTo(table.columns(), span).plan(), key));
    }

    private List<TableDefinition.Column> stored(List<Field> columns, int generation) {
        columns.forEach(column -> Rowset.refuseUserType(column, span));
        Table.checkStorable(columns, span);
        return columns.stream()
                .map(column ->
                        new TableDefinition.Column(column.name(), column.type().toString(), generation, false))
                .toList();
    }

    /** Distribution is checked and otherwise ignored, since each query spreads its own rows. */
    private void layOut(Table table, CatalogStatement.Layout layout) {
        layout.distributedBy().forEach(key -> column(table, key, Texts::hasPlainText));
        List<String> partitionedBy = layout.partitionedBy().stream()
                .map(key -> column(table, key, TablePartition::canBeBy))
                .distinct()
                .toList();
        TableDefinition old = table.definition();
        boolean repartitions = !partitionedBy.isEmpty() && !partitionedBy.equals(old.partitionedBy());
        if (repartitions
                && !(catalog.filesOf(table.key()).isEmpty()
                        && table.partitions(catalog).isEmpty()
                        && bindings.insertions().into(table.key()).isEmpty())) {
            throw new ScriptError(
                    span,
                    "The table " + table.key() + " is in use, so its partitioning cannot change.",
                    "Create a new table, and INSERT into that.");
        }
        if (repartitions && catalog.has(table.key())) {
            catalog.empty(table.key());
        }
        List<TableDefinition.SortKey> clusteredBy = layout.clusteredBy().stream()
                .map(key -> new TableDefinition.SortKey(column(table, key, Texts::hasPlainText), key.descending()))
                .toList();
        catalog.define(
                table.key(),
                old.withLayout(repartitions ? partitionedBy : old.partitionedBy(), clusteredBy)
                        .toJson());
    }

    private static String column(Table table, Order.Item key, Predicate<Type> suits) {
        Span place = key.key().span();
        Field column = table.columns().get(table.indexOf(new Name(ExpressionBinder.dottedName(key.key()), place)));
        if (!suits.test(column.type())) {
            throw new ScriptError(
                    place,
                    "A table cannot be laid out by a " + column.type() + ".",
                    "Use a column of integers, strings, dates or Guids.");
        }
        return column.name();
    }

    private void empty(CatalogKey scope) {
        catalog.empty(scope);
        bindings.insertions().discard(scope);
    }

    private void changePartition(Table table, List<Expression> label, CatalogStatement.ChangePartitions change) {
        var labels = new PartitionLabels(table, bindings);
        TablePartition partition = labels.partition(label);
        boolean exists = catalog.has(partition.key());
        if (change.lenient() && exists == change.adds()) {
            return;
        }
        if (!change.adds()) {
            empty(labels.existing(label).key());
            catalog.drop(partition.key());
        } else if (exists) {
            throw new ScriptError(
                    label.get(0).span(),
                    "The partition " + partition.key() + " already exists.",
                    "Write ADD IF NOT EXISTS.");
        } else {
            catalog.define(partition.key(), partition.definition());
        }
    }

    private void addColumns(Table table, List<Source.Column> added) {
        TableDefinition old = table.definition();
        Rowset.uniqueNames(Stream.concat(
                        old.names().stream().map(name -> new Name(name, span)),
                        added.stream().map(Source.Column::name))
                .toList());
        List<TableDefinition.Column> columns = new ArrayList<>(old.columns());
        columns.addAll(stored(bindings.fieldsOf(added), old.generation() + 1));
        catalog.define(table.key(), old.withColumns(columns).toJson());
    }

    private void dropColumns(Table table, List<Name> dropped) {
        TableDefinition old = table.definition();
        List<TableDefinition.Column> columns = new ArrayList<>(old.columns());
        for (Name name : dropped) {
            columns.remove(old.columns().get(table.indexOf(name)));
            if (columns.isEmpty()
                    || old.partitionedBy().contains(name.text())
                    || old.clusteredBy().stream().anyMatch(key -> key.column().equals(name.text()))) {
                throw new ScriptError(
                        name.span(),
                        "The column '" + name.text() + "' "
                                + (columns.isEmpty()
                                        ? "is the table's last."
                                        : "is in the table's index or partitioning."),
                        "Create a new table without it.");
            }
        }
        catalog.define(table.key(), old.withColumns(columns).toJson());
    }

    /** Rewrites the rows as one sorted file for each partition, without the columns that were dropped. */
    private void rebuild(Table table) {
        RelNode rows = bindings.rowsOf(table, span).plan();
        empty(table.key());
        var insert = new InsertBinder(table, bindings, span);
        if (table.partitionColumns().isEmpty()) {
            insert.add(rows, table.key());
        } else {
            insert.addByValue(rows, Optional.empty());
        }
    }
}
