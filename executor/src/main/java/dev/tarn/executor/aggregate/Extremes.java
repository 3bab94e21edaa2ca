package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import java.util.Arrays;

/** The functions that choose one of their values, which is then their state. */
abstract sealed class Extremes implements Accumulator permits NumberExtremes, TextExtremes {
    private final boolean greaterWins;
    private final boolean lessWins;
    private final boolean equalWins;
    /** Turns a rank into one of which the greater wins, and back. */
    final long orientation;

    boolean[] seen = new boolean[0];

    /** For each group, the oriented rank of its value, or as much of that as a long holds. It is the least if there is none. */
    long[] ranks = new long[0];

    int groupCount;

    Extremes(AggregateCall call) {
        AggregateCall.Function function = call.function();
        equalWins = function == AggregateCall.Function.LAST;
        greaterWins = equalWins || function == AggregateCall.Function.MAX;
        lessWins = function != AggregateCall.Function.MAX && function != AggregateCall.Function.FIRST;
        orientation = greaterWins ? 0 : -1;
    }

    @Override
    public final void add(Column values, int[] groups, long[] weights, int rows) {
        merge(values, groups, rows);
    }

    @Override
    public void grow(int groups) {
        seen = Capacities.atLeast(seen, groups);
        ranks = Capacities.atLeast(ranks, groups);
        Arrays.fill(ranks, Math.min(groupCount, groups), groups, Long.MIN_VALUE);
        groupCount = groups;
    }

    @Override
    public final boolean writeEach(Batch batch, int column, Column states) {
        states.defer(batch.source(column), batch.rows());
        return true;
    }

    /** If not, it is MIN or MAX. */
    final boolean dependsOnOrder() {
        return greaterWins == lessWins;
    }

    /** Whether a value replaces the group's best so far, given numbers that compare as the two do. */
    final boolean wins(int group, long value, long best) {
        return !seen[group]
                || (greaterWins && value > best)
                || (lessWins && value < best)
                || (equalWins && value == best);
    }

    @Override
    public void clear() {
        Arrays.fill(seen, 0, groupCount, false);
        groupCount = 0;
    }
}
