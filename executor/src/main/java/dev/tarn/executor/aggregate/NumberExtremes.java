package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.type.Kind;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Ordering;

final class NumberExtremes extends Extremes {
    private final Kind kind;
    private long[] ranks = new long[0];

    NumberExtremes(AggregateCall call) {
        super(call);
        kind = call.valueType().kind();
    }

    @Override
    public void grow(int groups) {
        super.grow(groups);
        ranks = Capacities.atLeast(ranks, groups);
    }

    @Override
    public void merge(Column values, int[] groups, int rows) {
        long[] bits = values.bits();
        if (groupCount == 1 && !values.hasNulls() && !dependsOnOrder() && rows > 0) {
            mergeIntoOnlyGroup(bits, rows);
            return;
        }
        for (int row = 0; row < rows; row++) {
            if (!values.isNull(row)) {
                offer(groups[row], Ordering.rank(kind, bits[row]));
            }
        }
    }

    @Override
    public boolean isSimple() {
        return true;
    }

    private void mergeIntoOnlyGroup(long[] bits, int rows) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int row = 0; row < rows; row++) {
            long rank = Ordering.rank(kind, bits[row]);
            least = Math.min(least, rank);
            greatest = Math.max(greatest, rank);
        }
        offer(0, least);
        offer(0, greatest);
    }

    private void offer(int group, long rank) {
        if (wins(group, rank, ranks[group])) {
            ranks[group] = rank;
            see(group);
        }
    }

    @Override
    public void writeState(int group, Column target, int row) {
        if (hasSeen(group)) {
            target.setBits(row, Ordering.rank(kind, ranks[group]));
        } else {
            target.setNull(row);
        }
    }

    @Override
    public long liveBytes() {
        return (long) groupCount * Long.BYTES;
    }
}
