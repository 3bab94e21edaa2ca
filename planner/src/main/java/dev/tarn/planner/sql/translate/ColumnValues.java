package dev.tarn.planner.sql.translate;

import com.google.common.collect.Iterables;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.parser.grammar.SqlParser.AssignmentContext;
import dev.tarn.parser.grammar.SqlParser.ColumnNamesContext;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.ValuesRowContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.csharp.Suggestions;
import dev.tarn.planner.sql.query.ChangedTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Collects what one UPDATE or INSERT action gives to a table's columns. */
final class ColumnValues {
    private final ChangedTable target;
    private final List<Field> columns;
    private final Scope scope;
    private final Map<Integer, Expr> byColumn = new HashMap<>();

    ColumnValues(ChangedTable target, Scope scope) {
        this.target = target;
        this.scope = scope;
        columns = target.columns();
    }

    Map<Integer, Expr> byColumn() {
        return byColumn;
    }

    void assign(AssignmentContext syntax) {
        List<String> parts = SqlText.parts(syntax.qualifiedName());
        if (parts.size() > 2 || (parts.size() == 2 && !parts.get(0).equalsIgnoreCase(target.name()))) {
            throw Context.error(
                    syntax.qualifiedName(),
                    "SET takes a whole column of " + target.name() + ".",
                    "Write only its name.");
        }
        put(indexOf(parts.get(parts.size() - 1), syntax.qualifiedName()), valueOf(syntax.expression()), syntax);
    }

    /** With no names, the values are for all the columns. */
    void list(@Nullable ColumnNamesContext names, ValuesRowContext row) {
        List<Integer> targets = names == null
                ? Plan.leading(columns.size())
                : names.label().stream()
                        .map(name -> indexOf(SqlText.name(name), name))
                        .toList();
        List<ExpressionContext> values = row.expressions().expression();
        checkWidth(values.size(), targets.size(), row);
        for (int index = 0; index < values.size(); index++) {
            put(targets.get(index), valueOf(values.get(index)), values.get(index));
        }
    }

    void take(List<Scope.Entry> source, boolean byName, ParseTree place) {
        if (!byName) {
            checkWidth(source.size(), columns.size(), place);
        }
        for (int index = 0; index < source.size(); index++) {
            String name = source.get(index).name();
            // DuckDB goes by position here and Spark by name, so the two must not disagree.
            if (!byName && find(name) >= 0 && find(name) != index) {
                throw Context.error(
                        place,
                        "The source has its column '" + name + "' in another place than the table has.",
                        "Write UPDATE BY NAME or INSERT BY NAME.");
            }
            put(byName ? indexOf(name, place) : index, source.get(index).value(), place);
        }
    }

    private Expr valueOf(ExpressionContext syntax) {
        return scope.pending().allowedIn("a column's new value", false, new Expressions(scope).value(syntax), syntax);
    }

    private int find(String name) {
        return Iterables.indexOf(columns, column -> column.name().equalsIgnoreCase(name));
    }

    private int indexOf(String name, ParseTree place) {
        if (find(name) < 0) {
            throw Context.error(
                    place,
                    "The table " + target.name() + " has no column '" + name + "'.",
                    Suggestions.instead(name, columns.stream().map(Field::name).toList()));
        }
        return find(name);
    }

    private static void checkWidth(int values, int wanted, ParseTree place) {
        if (values != wanted) {
            throw Context.error(
                    place,
                    "There are " + values + " values here for " + wanted + " columns.",
                    "List the columns and a value for each, or write BY NAME.");
        }
    }

    private void put(int column, Expr value, ParseTree place) {
        Expr cast = scope.context()
                .at(place, binder -> binder.cast(value, columns.get(column).type()));
        if (byColumn.put(column, target.toStored().apply(cast, column)) != null) {
            throw Context.error(
                    place, "The column '" + columns.get(column).name() + "' is given twice.", "Remove one of them.");
        }
    }
}
