package dev.tarn.parser;

import java.util.List;
import java.util.Optional;

/** A statement that defines, changes or calls stored or script-local objects. */
public sealed interface CatalogStatement extends Statement {
    record Use(ObjectKind kind, ObjectName name) implements CatalogStatement {}

    /** A database or a schema. */
    record CreateContainer(ObjectKind kind, ObjectName name, boolean ifNotExists) implements CatalogStatement {}

    /** {@code text} is the whole statement. */
    record Define(
            ObjectKind kind, ObjectName name, boolean ifNotExists, boolean local, Definition definition, String text)
            implements CatalogStatement {}

    record CreateAssembly(ObjectName name, boolean ifNotExists, List<Expression> files) implements CatalogStatement {}

    record Drop(ObjectKind kind, ObjectName name, boolean ifExists) implements CatalogStatement {}

    record Import(Query.Stored call, Optional<Name> alias) implements CatalogStatement {}

    record Export(Statement.Declare declaration) implements CatalogStatement {}

    /** Of a procedure, or with results of a function. */
    record Call(List<Name> results, Query.Stored call) implements CatalogStatement {}

    record Return() implements CatalogStatement {}

    /** A statement about one table. */
    sealed interface OnTable extends CatalogStatement {
        ObjectName table();
    }

    /** It has columns, or a query. */
    record CreateTable(
            ObjectName table, boolean ifNotExists, List<Source.Column> columns, Layout layout, Optional<Query> query)
            implements OnTable {}

    record Layout(List<Order.Item> clusteredBy, List<Order.Item> partitionedBy, List<Order.Item> distributedBy) {}

    record CreateIndex(ObjectName table, Layout layout) implements OnTable {}

    /** It creates, updates or drops statistics, or drops an index. */
    record Advice(ObjectName table) implements OnTable {}

    record AddColumns(ObjectName table, List<Source.Column> columns) implements OnTable {}

    record DropColumns(ObjectName table, List<Name> columns) implements OnTable {}

    /** {@code lenient} is IF NOT EXISTS when it adds, and IF EXISTS when it drops. */
    record ChangePartitions(ObjectName table, boolean adds, boolean lenient, List<List<Expression>> labels)
            implements OnTable {}

    record Rebuild(ObjectName table) implements OnTable {}

    record Rename(ObjectName table, ObjectName newName) implements OnTable {}

    /** With no labels, the whole table. */
    record Truncate(ObjectName table, List<List<Expression>> labels) implements OnTable {}

    /** It has values, or a query. */
    record Insert(
            ObjectName table,
            List<Name> columns,
            Optional<Placement> placement,
            List<List<Expression>> values,
            Optional<Query> query)
            implements OnTable {}

    /** All rows go to the labelled partition. Or, {@code byValue}, those that fit none go there, or with no label nowhere. */
    record Placement(boolean byValue, List<Expression> label) {}
}
