package dev.tarn.planner.sql.file;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.csharp.Suggestions;
import dev.tarn.planner.sql.query.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/** Makes a query's result fit to be written. */
public final class Relations {
    private Relations() {}

    /** The same rows in the same order, with other columns. */
    public static Relation compute(Relation rows, List<Expr> values, List<String> names) {
        List<Expr> all = new ArrayList<>(values);
        List<Plan.SortKey> order = new ArrayList<>();
        for (Plan.SortKey key : rows.order()) {
            Expr column = Algebra.columns(rows.plan()).get(key.column());
            if (!all.contains(column)) {
                all.add(column);
            }
            order.add(new Plan.SortKey(all.indexOf(column), key.descending()));
        }
        return new Relation(Algebra.compute(rows.plan(), all), names, names.size(), order);
    }

    /** One more use of a plan whose first columns have these names. */
    public static Relation over(RelNode plan, List<String> names, List<Plan.SortKey> order) {
        var rows = new Relation(plan, names, names.size(), order);
        return compute(rows, values(rows), names);
    }

    /** The columns that {@code *} stands for. */
    public static List<Expr> values(Relation rows) {
        return Algebra.columns(rows.plan()).subList(0, rows.shown());
    }

    /** Only the shown columns, with {@code INTEGER} for a NULL that nothing gave a type. */
    public static Relation typed(Relation rows, Binder binder) {
        return compute(
                rows,
                values(rows).stream()
                        .map(value -> binder.cast(value, typed(value.type())))
                        .toList(),
                rows.names().subList(0, rows.shown()));
    }

    public static Type typed(Type type) {
        return type.kind() == Kind.UNKNOWN
                ? Type.INT.orNull()
                : type.withArguments(
                        type.arguments().stream().map(Relations::typed).toList());
    }

    /** The first columns take these names, and a name that comes again gets a number. */
    public static Relation named(Relation rows, List<String> first, Span span) {
        if (first.size() > rows.shown()) {
            throw new ScriptError(
                    span,
                    "There are " + first.size() + " names for " + rows.shown() + " columns.",
                    "Give at most one for each.");
        }
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<String> names = new ArrayList<>();
        for (String own : rows.names()) {
            String wanted = names.size() < first.size() ? first.get(names.size()) : own;
            String name = wanted;
            for (int number = 1; !taken.add(name); number++) {
                name = wanted + "_" + number;
            }
            names.add(name);
        }
        return new Relation(rows.plan(), names, rows.shown(), rows.order());
    }

    /** Throws a {@link ScriptError} unless one of the columns has the name, in any case. */
    public static int indexOf(String name, List<String> columns, String owner, Span span) {
        return columns.contains(name)
                ? columns.indexOf(name)
                : IntStream.range(0, columns.size())
                        .filter(column -> columns.get(column).equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> new ScriptError(
                                span, owner + " has no column '" + name + "'.", Suggestions.instead(name, columns)));
    }
}
