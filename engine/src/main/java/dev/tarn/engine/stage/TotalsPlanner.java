package dev.tarn.engine.stage;

import static java.util.Objects.requireNonNull;

import dev.tarn.executor.plan.AggregateCall;
import dev.tarn.executor.plan.JoinSpec;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Sink;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Plans an aggregate without keys. Its states are small, and one vertex merges them, unless they are large sets of
 * distinct values. Those are spread over vertices by value, and only what each vertex makes of its own is merged.
 */
record TotalsPlanner(Stages stages, Plan.Aggregate partial) {
    Fragment plan(Fragment input) {
        Map<Boolean, List<Integer>> spread = Plan.leading(partial.calls().size()).stream()
                .collect(Collectors.partitioningBy(
                        call -> canBeSpread(partial.calls().get(call))));
        List<Integer> sets = requireNonNull(spread.get(true));
        List<Integer> others = requireNonNull(spread.get(false));
        if (sets.isEmpty() || stages.capacity().slots() == 1) {
            return new Fragment(partial.mergedFrom(stages.exchange(input.with(partial), 0), Plan.Phase.FINAL));
        }
        Plan.ShuffleRead stored = stages.store(input.with(partial), Sink.Keep.PLAIN);
        if (stages.fitsOnePartition(stored)) {
            return new Fragment(partial.mergedFrom(stored, Plan.Phase.FINAL));
        }
        var states = new Fragment(stages.reuse(stored, sets.size() + 1));
        Fragment totals = merged(states.pick(others), Plan.select(partial.calls(), others));
        for (int call : sets) {
            totals = beside(
                    totals, byValue(states.pick(List.of(call)), partial.calls().get(call)));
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

    private Fragment merged(Fragment states, List<AggregateCall> calls) {
        return new Fragment(new Plan.Aggregate(
                stages.exchange(states, 0), List.of(), AggregateCall.merging(calls, 0), Plan.Phase.FINAL));
    }

    private Fragment byValue(Fragment sets, AggregateCall call) {
        Plan.ShuffleRead values = stages.exchange(sets.with(new Plan.Expand(sets.plan(), call.valueType())), 1);
        var distinct = new Plan.Aggregate(values, List.of(0), List.of(), Plan.Phase.FINAL);
        List<AggregateCall> plain = List.of(AggregateCall.of(call.function(), false, call.valueType(), 0, call.site()));
        return merged(new Fragment(new Plan.Aggregate(distinct, List.of(), plain, Plan.Phase.PARTIAL)), plain);
    }

    /** Both have one row. */
    private Fragment beside(Fragment left, Fragment right) {
        var spec = new JoinSpec(
                new JoinSpec.Side(List.of(), Plan.leading(left.columns().size()), false),
                new JoinSpec.Side(List.of(), List.of(0), false),
                null);
        return left.with(new Plan.BroadcastJoin(left.plan(), stages.exchange(right, 0), spec, 1));
    }
}
