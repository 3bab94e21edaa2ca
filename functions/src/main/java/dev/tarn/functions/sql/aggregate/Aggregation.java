package dev.tarn.functions.sql.aggregate;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SortItem;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call of an aggregate, as its method sees it. The method gives values of each row to {@link #fold} and the like, and
 * returns an expression over what those give back. They apply FILTER, DISTINCT and ORDER BY, for a group as for a window.
 *
 * <p>DISTINCT drops repeats of the value that is folded. Where that does not tell the arguments apart, the method must start
 * from {@link #withoutRepeats}.
 *
 * @param filter a condition that cannot be null
 */
public record Aggregation(
        Invocation invocation,
        Rows rows,
        boolean distinct,
        @Nullable Expr filter,
        List<SortItem> order) {
    /** Converted to the type that the signature names. */
    Expr operand(int index) {
        return invocation.operand(index);
    }

    /** In its own type, if it has one. A column that is not converted can be aggregated below a join. */
    Expr argument(int index) {
        Argument given = invocation.arguments().get(index);
        return given.isTextLiteral() || given.type().kind() == Kind.UNKNOWN ? operand(index) : given.value();
    }

    int argumentCount() {
        return invocation.operands().size();
    }

    Binder binder() {
        return invocation.binder();
    }

    boolean isOfFrame() {
        return rows.extent() == Rows.Extent.FRAME;
    }

    /** The same over those of its rows for which a condition holds. */
    public Aggregation where(Expr condition) {
        Expr holds = Exprs.isTrue(condition);
        return new Aggregation(
                invocation, rows, distinct, filter == null ? holds : Expr.allOf(List.of(filter, holds)), order);
    }

    public Aggregation wherePresent(Expr value) {
        return value.type().nullable() ? where(Exprs.isPresent(value)) : this;
    }

    Aggregation orderedBy(List<SortItem> items) {
        return new Aggregation(invocation, rows, distinct, filter, items);
    }

    Aggregation withDistinct(boolean isDistinct) {
        return new Aggregation(invocation, rows, isDistinct, filter, order);
    }

    /** Applies any DISTINCT to the rows themselves, which takes a sort. */
    Aggregation withoutRepeats() {
        if (!distinct) {
            return this;
        }
        if (isOfFrame()) {
            throw refusalOfFrame(invocation.name() + "(DISTINCT …)");
        }
        return withDistinct(false).oneForEach(invocation.operands());
    }

    /** The same over one row for each combination of these values. */
    Aggregation oneForEach(List<Expr> values) {
        return firstRows(values, List.of(), 1);
    }

    /** The same over the first rows in its order. That only saves memory, and a frame keeps them all. */
    Aggregation atLeastFirst(long count) {
        return isOfFrame() ? this : withoutRepeats().firstRows(List.of(), order, count);
    }

    private Aggregation firstRows(List<Expr> among, List<SortItem> by, long count) {
        return where(Exprs.test(Op.LESS_OR_EQUAL, rows.rowNumber(withFilter(among), by), Exprs.bigint(count)));
    }

    /** For each row, how many have its value. */
    Expr frequency(Expr value) {
        return rows.frequency(withFilter(List.of(value)));
    }

    private List<Expr> withFilter(List<Expr> values) {
        if (isOfFrame()) {
            throw refusalOfFrame(invocation.name());
        }
        return Stream.concat(values.stream(), Stream.ofNullable(filter))
                .filter(value -> !(value instanceof Expr.Constant))
                .toList();
    }

    private static JobFailure refusalOfFrame(String what) {
        return JobFailure.user(
                "Tarn cannot work out " + what + " over a frame that moves.",
                "Use it with GROUP BY, or over a whole partition.");
    }

    /** One of the executor's aggregates, of the values that are not null. */
    Expr fold(AggregateCall.Function function, Expr value) {
        return rows.aggregate(function, distinct, filtered(value));
    }

    private Expr filtered(Expr value) {
        return filter == null || filter.equals(Expr.Constant.of(true)) ? value : Exprs.when(filter, value);
    }

    Expr countRows() {
        return filter == null
                ? rows.aggregate(AggregateCall.Function.COUNT_ROWS, false, Expr.Constant.of(true))
                : rows.aggregate(AggregateCall.Function.COUNT, false, filtered(Expr.Constant.of(true)));
    }

    Expr percentile(WindowCall.Function function, double fraction, Expr value, boolean descending) {
        return rows.percentile(function, fraction, filtered(value), descending);
    }

    /** The value in the first row, even if it is null. */
    Expr first(Expr value) {
        return chosen(order.isEmpty() ? AggregateCall.Function.FIRST : AggregateCall.Function.ARG_MIN, value);
    }

    Expr last(Expr value) {
        return order.isEmpty()
                ? chosen(AggregateCall.Function.LAST, value)
                : orderedBy(order.stream()
                                .map(item -> new SortItem(item.key(), !item.descending(), !item.nullsFirst()))
                                .toList())
                        .first(value);
    }

    private Expr chosen(AggregateCall.Function function, Expr value) {
        return Entries.valueOf(binder(), fold(function, Entries.of(binder(), order, List.of(value))));
    }

    /** The values in order, with their nulls, or null if there are no rows. */
    Expr list(Expr value) {
        if (distinct && value.type().kind().hasEqualForms()) {
            return withoutRepeats().list(value);
        }
        return filter == null
                        && (!distinct || isSortedAsSet(value))
                        && (order.isEmpty() || isSortedAsSet(value))
                        && (order.isEmpty() || !order.get(0).nullsFirst())
                ? fold(AggregateCall.Function.ARRAY_AGG, Exprs.nullable(value))
                : collect(Type.listOf(value.type()), List.of(value));
    }

    /** The values in order. Their nulls may or may not be among them, and the elements' type may not be nullable. */
    Expr listIgnoringNulls(Expr value) {
        return order.isEmpty() || isSortedAsSet(value)
                ? fold(AggregateCall.Function.COLLECT, value)
                : wherePresent(value).list(value);
    }

    /** The executor gives a group's distinct values in the order in which their column would sort. */
    private boolean isSortedAsSet(Expr value) {
        Kind kind = value.type().kind();
        return distinct
                && rows.extent() == Rows.Extent.GROUP
                && (order.isEmpty()
                        || ((kind == Kind.STRING || kind == Kind.INT || kind == Kind.LONG)
                                && !order.get(0).descending()
                                && order.get(0).key().withoutPositions().equals(value.withoutPositions())));
    }

    /** A list or a map with these values of each row, in order. */
    Expr collect(Type type, List<Expr> values) {
        return binder().kernel("$entry_values", type, entries(values));
    }

    /** An unsorted list of {@link Entries}. */
    Expr entries(List<Expr> values) {
        return fold(AggregateCall.Function.COLLECT, Entries.of(binder(), order, values));
    }
}
