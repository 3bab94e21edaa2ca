package dev.tarn.planner.sql.aggregate;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.aggregate.Aggregation;
import dev.tarn.functions.sql.aggregate.Exprs;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.SortItem;
import dev.tarn.planner.algebra.AggregateRel;
import dev.tarn.planner.algebra.Algebra;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Types and plans the aggregates of a GROUP BY. */
public final class Groupings {
    private final Binder binder;

    public Groupings(Binder binder) {
        this.binder = binder;
    }

    public static boolean isAggregate(String name) {
        return GroupingSets.isGrouping(name) || Definitions.isDefinedOver(name, Aggregation.class);
    }

    public Type typeOf(AggregateUse use) {
        return trial(use).type();
    }

    /** Empty if it is null. */
    public Optional<Expr.Constant> resultOfNoRows(AggregateUse use) {
        return trial(use) instanceof Expr.Apply result
                        && result.op() == Op.COALESCE
                        && result.lastOperand() instanceof Expr.Constant fallback
                ? Optional.of(fallback)
                : Optional.empty();
    }

    /** Whether it would use an order of its input. */
    public boolean dependsOnOrder(AggregateUse use) {
        if (GroupingSets.isGrouping(use.name())) {
            return false;
        }
        Expr position = new Expr.Local("position", Type.LONG);
        GroupRows rows = keyless();
        Definitions.aggregate(binder, use, rows, List.of(new SortItem(position, false, false)));
        return Stream.concat(rows.values().stream(), rows.windows.expressions())
                .anyMatch(value -> value.contains(position::equals));
    }

    private Expr trial(AggregateUse use) {
        return GroupingSets.isGrouping(use.name()) ? Exprs.bigint(0) : keyless().add(binder, use);
    }

    private GroupRows keyless() {
        return new GroupRows(List.of(), new WindowColumns(binder, 0), false);
    }

    /**
     * Gives the keys in ascending order, and then a column for each call.
     *
     * @param sets one for a plain GROUP BY. The same may come several times.
     */
    public RelNode group(
            RelNode input, ImmutableBitSet keys, List<ImmutableBitSet> sets, List<AggregateUse> calls, Site site) {
        var grouping = new GroupingSets(binder.at(site), input, keys, sets);
        if (!sets.equals(List.of(keys))) {
            return grouping.group(calls);
        }
        var windows = new WindowColumns(binder.at(site), Algebra.width(input));
        var rows = new GroupRows(Plan.select(Algebra.columns(input), keys.asList()), windows, false);
        List<Expr> results = calls.stream()
                .map(use -> GroupingSets.isGrouping(use.name())
                        ? grouping.grouping(use, Exprs.bigint(0))
                        : rows.add(binder, use))
                .toList();
        RelNode groups = AggregateRel.group(windows.build(input), rows.keys, rows.values(), rows.calls(), site);
        return Algebra.compute(
                groups,
                Stream.concat(Algebra.columns(groups).stream().limit(keys.cardinality()), results.stream())
                        .toList());
    }
}
