package dev.tarn.planner.sql.statement;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.ValuesRel;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.source.table.Insertions;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TableView;
import dev.tarn.planner.sql.QueryCompiler;
import dev.tarn.planner.sql.file.Relations;
import dev.tarn.planner.sql.query.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Carries out an INSERT. Each value is cast to its column's type, and the columns that get none are null. */
record Insert(SqlParser.InsertContext syntax, ScriptScope scope, ScriptTables tables) {
    void bind() {
        Span span = Spans.of(syntax.qualifiedName());
        Table table = new CatalogChanges(scope, tables).changedTable(syntax.qualifiedName());
        if (!table.partitionColumns().isEmpty()) {
            throw new ScriptError(
                    span,
                    "The table " + table.key() + " has U-SQL's partitions, which SQL cannot add to.",
                    "Insert its rows in U-SQL.");
        }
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
        List<Expr> values = new ArrayList<>();
        for (Field column : columns) {
            int place = targets.indexOf(values.size());
            values.add(
                    place < 0
                            ? Expr.Constant.nullOf(column.type())
                            : Sites.blame(span, () -> scope.binder(span).cast(given.get(place), column.type())));
        }
        scope.insert(
                Insertions.Insertion.of(view, rows.plan(), values, rows.order(), table.key()),
                checkOf(rows, view.stored(values), span));
    }

    /** Works out the values that the table might refuse, and keeps none of them. */
    private static Optional<BoundScript.Output> checkOf(Relation rows, List<Expr> stored, Span span) {
        List<Expr> converted = stored.stream().filter(Expr::mayFailOrVary).toList();
        return converted.isEmpty()
                ? Optional.empty()
                : Optional.of(new BoundScript.Output(
                        Algebra.compute(rows.plan(), converted),
                        Collections.nCopies(converted.size(), "checked"),
                        List.of(),
                        new BoundScript.Unread(),
                        Sink.Keep.PLAIN,
                        Sites.of(span)));
    }

    /** With no names, all the table's columns. */
    private static List<Integer> targets(List<String> names, Table table, Span span) {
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
