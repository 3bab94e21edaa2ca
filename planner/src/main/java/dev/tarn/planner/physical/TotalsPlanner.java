package dev.tarn.planner.physical;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.plan.JoinType;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Plans an aggregate without keys. Its states are small, and one vertex merges them, unless they are large sets of distinct
 * values. Those are spread over vertices by value, and only what each vertex makes of its own is merged.
 */
record TotalsPlanner(Stages stages, List<AggregateCall> calls) {
    /** {@code partial} is the partial aggregate of the rows. */
    Fragment plan(Fragment rows, Fragment partial) {
        if (calls.stream().allMatch(call -> canBeSpread(call) && !call.merges())
                && calls.stream().map(AggregateCall::column).distinct().count() == 1) {
            return overDistinct(
                    aggregated(rows, List.of(calls.get(0).column()), List.of(), Plan.Phase.PARTIAL), 0, calls);
        }
        Map<Boolean, List<Integer>> spread = Plan.leading(calls.size()).stream()
                .collect(Collectors.partitioningBy(call -> canBeSpread(calls.get(call))));
        List<Integer> sets = requireNonNull(spread.get(true));
        List<Integer> others = requireNonNull(spread.get(false));
        if (sets.isEmpty() || stages.capacity().slots() == 1) {
            return merged(stages.exchange(Stages.Role.ROWS, partial, 0), calls);
        }
        Fragment stored = stages.store(Stages.Role.ROWS, partial, Sink.Keep.PLAIN);
        if (stages.fitsOnePartition(stored)) {
            return merged(stored, calls);
        }
        Fragment states = Stages.shared(stored);
        Fragment totals = merged(
                stages.exchange(Stages.Role.STATES, calls.size(), states.pick(others), 0), Plan.select(calls, others));
        for (int call : sets) {
            totals = beside(totals, stages.exchange(Stages.Role.TOTAL, call, byValue(states, call), 0));
        }
        List<Integer> order = Stream.concat(others.stream(), sets.stream()).toList();
        return totals.pick(
                Plan.leading(order.size()).stream().map(order::indexOf).toList());
    }

    /** An array is one value in the end, and bitmaps of 32-bit values merge faster than they could be taken apart. */
    private static boolean canBeSpread(AggregateCall call) {
        return call.distinct()
                && call.function() != AggregateCall.Function.ARRAY_AGG
                && call.valueType().kind().width() != Integer.BYTES;
    }

    private Fragment merged(Fragment states, List<AggregateCall> partial) {
        return aggregated(states, List.of(), AggregateCall.merging(partial, 0), Plan.Phase.FINAL);
    }

    private Fragment aggregated(Fragment rows, List<Integer> keys, List<AggregateCall> some, Plan.Phase phase) {
        return rows.then(new Plan.Aggregate(rows.plan(), keys, some, phase), stages.site());
    }

    private Fragment byValue(Fragment states, int index) {
        AggregateCall call = calls.get(index);
        Fragment sets = states.pick(List.of(index));
        return overDistinct(
                sets.then(new Plan.DistinctValues(sets.plan(), call.valueType()), stages.site()), index, List.of(call));
    }

    /** Applies the calls to each value of the one column once. */
    private Fragment overDistinct(Fragment values, int index, List<AggregateCall> some) {
        Fragment distinct = aggregated(
                stages.exchange(Stages.Role.VALUES, index, values, 1), List.of(0), List.of(), Plan.Phase.FINAL);
        List<AggregateCall> plain = some.stream()
                .map(call -> AggregateCall.of(call.function(), false, call.valueType(), 0, call.site()))
                .toList();
        return merged(
                stages.exchange(
                        Stages.Role.STATES, index, aggregated(distinct, List.of(), plain, Plan.Phase.PARTIAL), 0),
                plain);
    }

    /** Both have one row. */
    private Fragment beside(Fragment left, Fragment stored) {
        var spec = new JoinSpec(
                JoinType.INNER,
                new JoinSpec.Side(List.of(), Plan.leading(left.columns().size())),
                new JoinSpec.Side(List.of(), List.of(0)),
                null);
        return left.then(new Plan.BroadcastJoin(left.plan(), stored.plan(), spec, 1), stages.site());
    }
}
