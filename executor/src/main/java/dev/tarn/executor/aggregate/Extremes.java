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
    private boolean[] seen = new boolean[0];
    int groupCount;

    Extremes(AggregateCall call) {
        AggregateCall.Function function = call.function();
        equalWins = function == AggregateCall.Function.LAST;
        greaterWins = equalWins || function == AggregateCall.Function.MAX;
        lessWins = function != AggregateCall.Function.MAX && function != AggregateCall.Function.FIRST;
    }

    @Override
    public final void add(Column values, int[] groups, long[] weights, int rows) {
        merge(values, groups, rows);
    }

    @Override
    public void grow(int groups) {
        groupCount = groups;
        if (groups > seen.length) {
            seen = Arrays.copyOf(seen, Capacities.grown(seen.length, groups));
        }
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

    final boolean hasSeen(int group) {
        return seen[group];
    }

    final void see(int group) {
        seen[group] = true;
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
