package dev.tarn.executor.aggregate;

import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.vector.Column;
import java.util.BitSet;

/** The functions that choose one of their values, which is then their state. */
abstract sealed class Extremes implements Accumulator permits NumberExtremes, TextExtremes {
    private final boolean greaterWins;
    private final boolean lessWins;
    private final boolean equalWins;
    final BitSet seen = new BitSet();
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

    /** Whether a value replaces the group's best so far, given how it compares with that. */
    final boolean wins(int group, int comparison) {
        return !seen.get(group)
                || (comparison > 0 && greaterWins)
                || (comparison < 0 && lessWins)
                || (comparison == 0 && equalWins);
    }

    @Override
    public void clear() {
        seen.clear();
        groupCount = 0;
    }
}
