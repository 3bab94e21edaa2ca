package dev.tarn.planner.sql.aggregate;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.SortItem;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A call of an aggregate or a window function. {@code count(*)} has no arguments.
 *
 * @param order from its own ORDER BY, or from WITHIN GROUP if {@code isWithinGroup}
 * @param inputOrder that which its rows have from a sorted subquery, for a function whose result depends on one
 * @param filter a condition, which may be null for a row
 */
public record AggregateUse(
        String name,
        List<Argument> arguments,
        boolean distinct,
        List<SortItem> order,
        boolean isWithinGroup,
        List<SortItem> inputOrder,
        @Nullable Expr filter,
        boolean ignoresNulls,
        Site site) {
    public AggregateUse where(Expr condition) {
        return new AggregateUse(
                name, arguments, distinct, order, isWithinGroup, inputOrder, condition, ignoresNulls, site);
    }

    AggregateUse named(String other) {
        return new AggregateUse(
                other, arguments, distinct, order, isWithinGroup, inputOrder, filter, ignoresNulls, site);
    }

    public static AggregateUse of(String name, List<Expr> arguments, Site site) {
        return new AggregateUse(
                name,
                arguments.stream().map(Argument::of).toList(),
                false,
                List.of(),
                false,
                List.of(),
                null,
                false,
                site);
    }

    /** All that it works out for a row. */
    public List<Expr> expressions() {
        return Stream.of(
                        arguments.stream().map(Argument::value),
                        Stream.concat(order.stream(), inputOrder.stream()).map(SortItem::key),
                        Stream.ofNullable(filter))
                .flatMap(values -> values)
                .toList();
    }

    public AggregateUse withInputOrder(List<SortItem> items) {
        return new AggregateUse(name, arguments, distinct, order, isWithinGroup, items, filter, ignoresNulls, site);
    }

    /** So that two spellings of it are equal. */
    public AggregateUse withoutPositions() {
        AggregateUse bare = map(Expr::withoutPositions);
        return new AggregateUse(
                name,
                bare.arguments,
                distinct,
                bare.order,
                isWithinGroup,
                bare.inputOrder,
                bare.filter,
                ignoresNulls,
                Site.NONE);
    }

    public AggregateUse map(UnaryOperator<Expr> change) {
        return new AggregateUse(
                name,
                arguments.stream()
                        .map(given -> new Argument(change.apply(given.value()), given.isLiteral(), given.label(), null))
                        .toList(),
                distinct,
                order.stream().map(item -> item.map(change)).toList(),
                isWithinGroup,
                inputOrder.stream().map(item -> item.map(change)).toList(),
                filter == null ? null : change.apply(filter),
                ignoresNulls,
                site);
    }
}
