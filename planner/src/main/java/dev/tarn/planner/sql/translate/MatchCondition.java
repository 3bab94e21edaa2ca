package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.Plan;
import dev.tarn.planner.sql.standard.Block;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.util.ImmutableBitSet;

/** What makes a row of a changed table count as matched, and what follows from that about the table's rows alone. */
public record MatchCondition(List<Expr> filters, List<Key> keys, List<Integer> columnsRead, boolean isOnlyFilters) {
    /** Values that are equal, and not null, in a matched pair. Each is over its own side's columns. */
    public record Key(Expr ofTarget, Expr ofSource) {}

    /** Those that can fail come last, as they do in a query. */
    static List<Expr> testsOf(Expr condition) {
        return Truth.conjuncts(condition).stream()
                .sorted(Comparator.comparing(Expr::mayFailOrVary))
                .toList();
    }

    static MatchCondition of(
            Expr condition, Pending pending, PlannedSource.Use target, Optional<PlannedSource.Use> source) {
        List<Expr> tests = testsOf(condition);
        List<Expr> filters =
                tests.stream().flatMap(test -> target.overPlan(test).stream()).toList();
        List<Key> keys = new ArrayList<>();
        source.ifPresent(
                other -> tests.forEach(test -> keyOf(test, target, other).ifPresent(keys::add)));
        ImmutableBitSet read = pending.sourcesOf(Block.columnsIn(tests));
        return new MatchCondition(
                filters,
                keys,
                Plan.leading(target.columns().size()).stream()
                        .filter(column -> read.get(target.columns().get(column).index()))
                        .toList(),
                filters.size() == tests.size());
    }

    private static Optional<Key> keyOf(Expr test, PlannedSource.Use target, PlannedSource.Use source) {
        // An equality that is never unknown is IS NOT DISTINCT FROM.
        if (!(test instanceof Expr.Apply equality)
                || equality.op() != Op.EQUAL
                || !equality.type().nullable()) {
            return Optional.empty();
        }
        return Stream.of(0, 1)
                .flatMap(side -> target
                        .overPlan(equality.operand(side))
                        .filter(value -> !value.inputs().isEmpty())
                        .flatMap(own ->
                                source.overPlan(equality.operand(1 - side)).map(other -> new Key(own, other)))
                        .stream())
                .findFirst();
    }
}
