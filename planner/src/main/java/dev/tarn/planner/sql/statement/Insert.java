package dev.tarn.planner.sql.statement;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.planner.algebra.AggregateRel;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.ValuesRel;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.source.table.Insertions;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TableView;
import dev.tarn.planner.sql.QueryCompiler;
import dev.tarn.planner.sql.file.Relations;
import dev.tarn.planner.sql.query.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.util.ImmutableBitSet;

/** Carries out an INSERT. Each value is cast to its column's type, and the columns that get none are null. */
record Insert(SqlParser.InsertContext syntax, ScriptScope scope, ScriptTables tables) {
    void bind() {
        Span span = Spans.of(syntax.qualifiedName());
        Table table = new CatalogChanges(scope, tables).filledTable(syntax.qualifiedName());
        if (syntax.NAME() != null && syntax.columnNames() != null) {
            throw new ScriptError(
                    span, "BY NAME takes the names from the query, and not from a list.", "Remove one of them.");
        }
        var view = new TableView(table, true, span);
        List<Field> columns = view.columns();
        List<Integer> listed = targets(Syntax.columnNames(syntax.columnNames()), table, span);
        Relation rows = listedRows(Plan.select(columns, listed))
                .orElseGet(() -> tables.compiler(syntax).compile(syntax.query()));
        List<Integer> targets =
                syntax.NAME() == null ? listed : targets(rows.names().subList(0, rows.shown()), table, span);
        List<Expr> given = Relations.values(rows);
        checkWidth(given.size(), Plan.select(columns, targets), Spans.of(syntax.query()));
        Insertions.Insertion insertion = of(rows, given, targets, view, scope);
        if (syntax.OVERWRITE() != null) {
            makeRoomFor(insertion, view);
        }
        scope.insertions().add(insertion);
    }

    /** The values are of those rows, and go to the columns with those numbers. */
    static Insertions.Insertion of(
            Relation rows, List<Expr> given, List<Integer> targets, TableView view, ScriptScope scope) {
        Span span = view.span();
        List<Expr> values = new ArrayList<>();
        for (Field column : view.columns()) {
            int place = targets.indexOf(values.size());
            values.add(
                    place < 0
                            ? Expr.Constant.nullOf(column.type())
                            : Sites.blame(span, () -> scope.binder(span).cast(given.get(place), column.type())));
        }
        return scope.insertion(view, rows.plan(), values, rows.order());
    }

    /** Removes the rows of the partitions that it writes, or of a table that has none. */
    private void makeRoomFor(Insertions.Insertion insertion, TableView view) {
        Table table = view.table();
        if (!table.makesPartitions()) {
            scope.empty(table.key());
            return;
        }
        RelNode values = Algebra.pick(insertion.rows(), table.partitionColumns());
        RelNode keys = AggregateRel.of(
                values, ImmutableBitSet.range(Algebra.width(values)), List.of(), false, insertion.site());
        new TableFiles(view, scope).removePartitions(keys);
        scope.insertions()
                .replace(
                        table.key(),
                        earlier -> earlier.withRows(JoinRel.onGroups(
                                earlier.rows(),
                                earlier.table().partitionColumns(),
                                keys,
                                JoinRelType.ANTI,
                                insertion.site())));
        scope.insertions().guardPartitionsOf(table.key());
    }

    /** With no names, all the table's columns. */
    static List<Integer> targets(List<String> names, Table table, Span span) {
        List<Integer> targets = new ArrayList<>();
        for (String name : names) {
            int column = Relations.indexOf(name, table.definition().names(), "The table " + table.key(), span);
            if (targets.contains(column)) {
                throw new ScriptError(span, "The column '" + name + "' is given twice.", "Remove one of them.");
            }
            targets.add(column);
        }
        return names.isEmpty() ? Plan.leading(table.columns().size()) : targets;
    }

    static void checkWidth(int width, List<Field> columns, Span span) {
        if (width != columns.size()) {
            throw new ScriptError(
                    span,
                    "There are " + width + " values here for " + columns.size() + " columns.",
                    columns.stream()
                            .map(Field::name)
                            .collect(Collectors.joining(
                                    ", ", "Give these, in order: ", ". Or list the columns after the table.")));
        }
    }

    /**
     * The rows of plain VALUES, in which each value is cast by itself, and not first to a type that suits the other rows.
     * Empty for any other query, and unless all the values are constants.
     */
    Optional<Relation> listedRows(List<Field> columns) {
        SqlParser.QueryContext query = syntax.query();
        if (syntax.NAME() != null
                || query.getChildCount() > 1
                || !(query.queryBody() instanceof SqlParser.ValuesBodyContext body)) {
            return Optional.empty();
        }
        QueryCompiler compiler = tables.compiler(syntax);
        List<List<Expr.Constant>> rows = new ArrayList<>();
        for (SqlParser.ExpressionContext row : body.values().expression()) {
            List<SqlParser.ExpressionContext> items = Syntax.itemsOf(row);
            checkWidth(items.size(), columns, Spans.of(row));
            List<Expr.Constant> values = new ArrayList<>();
            for (SqlParser.ExpressionContext item : items) {
                Optional<Expr> value = constantOf(item, compiler);
                if (value.isEmpty()) {
                    return Optional.empty();
                }
                Type type = columns.get(values.size()).type().orNull();
                values.add(scope.constant(value.orElseThrow(), type, Spans.of(item))
                        .as(type));
            }
            rows.add(values);
        }
        List<Type> types =
                columns.stream().map(column -> column.type().orNull()).toList();
        return Optional.of(new Relation(
                new ValuesRel(scope.cluster(), types, rows, Sites.of(Spans.of(query))),
                columns.stream().map(Field::name).toList()));
    }

    private static Optional<Expr> constantOf(SqlParser.ExpressionContext item, QueryCompiler compiler) {
        try {
            return Optional.of(compiler.constant(item).value());
        } catch (ScriptError notConstant) {
            // If it is a mistake, compiling the whole query meets it again.
            return Optional.empty();
        }
    }
}
