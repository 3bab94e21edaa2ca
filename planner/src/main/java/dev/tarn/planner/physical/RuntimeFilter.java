package dev.tarn.planner.physical;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.plan.Plan;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Once the first side of a join turns out small, the rows of the other that match none of its keys are dropped where they
 * enter that side's groupings and joins.
 *
 * @param keys over the columns of the node that it has reached
 * @param source the stored first side, whose keys lead
 * @param unfilteredRows about how many rows that side has before its conditions
 * @param exact below a grouping, since an expression could fail on the aggregates of a part of a group
 * @param joinsLeft how many more it may pass, which keeps planning linear
 */
record RuntimeFilter(List<Expr> keys, Plan.ShuffleRead source, double unfilteredRows, boolean exact, int joinsLeft) {
    private static final int MOST_JOINS = 8;

    /** How many times more rows there must seem to be to filter than to filter by. */
    static final int LEAST_RATIO = 4;

    /** Such filters only save time, so they leave most of the room for tables to the joins. */
    private static final int ROOM_PER_BYTE = 4;

    /** Several keys are hashed, where one is mostly looked up in a bitmap. */
    private static final int COST_OF_SEVERAL_KEYS = 4;

    RuntimeFilter(List<Expr> keys, Plan.ShuffleRead source, double unfilteredRows) {
        this(keys, source, unfilteredRows, false, MOST_JOINS);
    }

    /** The work that it takes for each row that it drops. The least should go first. */
    double rank(Stages stages) {
        double kept = (double) stages.sizeOf(source).rows() / unfilteredRows;
        return (keys.size() > 1 ? COST_OF_SEVERAL_KEYS : 1) / Math.max(Double.MIN_NORMAL, 1 - kept);
    }

    /** Whether its keys come to this node through a grouping or a join, before which it does more good. */
    boolean sinksBelow(PlanNode node) {
        if (node.operation() instanceof PlanNode.Filter || node.operation() instanceof PlanNode.Project) {
            return below(node, 0)
                    .filter(lower -> lower.sinksBelow(node.input()))
                    .isPresent();
        }
        return IntStream.range(0, node.inputs().size())
                .anyMatch(input -> below(node, input).isPresent());
    }

    static List<RuntimeFilter> forInput(List<RuntimeFilter> filters, PlanNode node, int input) {
        return filters.stream()
                .flatMap(filter -> filter.below(node, input).stream())
                .toList();
    }

    /** A key that can fail must meet only the rows that reach its join. */
    private Optional<RuntimeFilter> below(PlanNode node, int input) {
        if (keys.stream().anyMatch(Expr::mayFailOrVary)) {
            return Optional.empty();
        }
        PlanNode.Operation operation = node.operation();
        if (operation instanceof PlanNode.Filter) {
            return Optional.of(this);
        }
        if (operation instanceof PlanNode.Project project
                && readsOnly(column -> project.values().get(column) instanceof Expr.Input)) {
            return Optional.of(remap(column -> ((Expr.Input) project.values().get(column)).index(), exact, joinsLeft));
        }
        if (operation instanceof PlanNode.Aggregate group
                && readsOnly(column -> column < group.keys().size())) {
            return Optional.of(remap(group.keys()::get, true, joinsLeft));
        }
        return operation instanceof PlanNode.Join join
                        && joinsLeft > 0
                        && readsOnly(column -> column < join.outputs().size())
                ? remap(join.outputs()::get, exact, joinsLeft - 1)
                        .inJoin(join, node.input().width(), input)
                : Optional.empty();
    }

    /** A row must not be dropped if its partners would come out padded instead. */
    private Optional<RuntimeFilter> inJoin(PlanNode.Join join, int leftWidth, int input) {
        int side = readsOnly(column -> column < leftWidth) ? 0 : 1;
        if ((side == 1 && !readsOnly(column -> column >= leftWidth)) || join.keepsUnmatched(1 - side)) {
            return Optional.empty();
        }
        RuntimeFilter own = remap(column -> column - side * leftWidth, exact, joinsLeft);
        if (input == side) {
            return Optional.of(own);
        }
        List<Integer> sameKeys =
                own.keys().stream().map(join.keysOf(side)::indexOf).toList();
        return join.keepsUnmatched(side) || sameKeys.contains(-1)
                ? Optional.empty()
                : Optional.of(new RuntimeFilter(
                        Plan.select(join.keysOf(input), sameKeys), source, unfilteredRows, exact, joinsLeft));
    }

    private boolean readsOnly(IntPredicate columns) {
        return keys.stream().allMatch(key -> key.inputs().stream().allMatch(columns));
    }

    private RuntimeFilter remap(IntUnaryOperator newIndex, boolean newExact, int newJoinsLeft) {
        return new RuntimeFilter(
                keys.stream().map(key -> key.remap(newIndex)).toList(), source, unfilteredRows, newExact, newJoinsLeft);
    }

    /** Filters the rows if that seems to pay. Either way they wait for its source. */
    Fragment applyTo(Fragment rows, Stages stages, long tableRoom) {
        Fragment waiting = rows.awaiting(source.stage());
        long bytes = stages.tableBytes(source, new JoinSpec.Side(Plan.leading(keys.size()), List.of()));
        if (LEAST_RATIO * (double) stages.sizeOf(source).rows() >= rows.rows()
                || ROOM_PER_BYTE * bytes > tableRoom
                || stages.tableBytes(rows) + bytes > tableRoom) {
            return waiting;
        }
        var keyed = KeyedFragment.of(waiting, keys);
        var filter = new Plan.RuntimeFilter(
                keyed.fragment().plan(),
                Plan.leading(keys.size()),
                source,
                stages.sizeOf(source).rows(),
                exact);
        return keyed.with(keyed.fragment().then(filter, Site.NONE)).restored();
    }
}
