package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Words;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.type.Kind;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Ordering;

final class NumberExtremes extends Extremes {
    private final Kind kind;

    NumberExtremes(AggregateCall call) {
        super(call);
        kind = call.valueType().kind();
    }

    @Override
    public void merge(Column values, int[] groups, int rows) {
        long[] bits = values.bits();
        if (values.hasNulls() || dependsOnOrder()) {
            for (int row = 0; row < rows; row++) {
                if (!values.isNull(row)) {
                    offer(groups[row], Ordering.rank(kind, bits[row]));
                }
            }
        } else if (groupCount == 1 && rows > 0) {
            mergeIntoOnlyGroup(bits, rows);
        } else {
            mergeWithoutBranches(bits, groups, rows);
        }
    }

    @Override
    public boolean isSimple() {
        return true;
    }

    private void mergeIntoOnlyGroup(long[] bits, int rows) {
        long best = ranks[0];
        for (int row = 0; row < rows; row++) {
            best = Math.max(best, Ordering.rank(kind, bits[row]) ^ orientation);
        }
        ranks[0] = best;
        seen[0] = true;
    }

    private void mergeWithoutBranches(long[] bits, int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            int group = groups[row];
            long rank = Ordering.rank(kind, bits[row]) ^ orientation;
            long best = ranks[group];
            ranks[group] = best ^ ((best ^ rank) & -Words.isLess(best, rank));
            seen[group] = true;
        }
    }

    private void offer(int group, long rank) {
        if (wins(group, rank, ranks[group] ^ orientation)) {
            ranks[group] = rank ^ orientation;
            seen[group] = true;
        }
    }

    @Override
    public void writeState(int group, Column target, int row) {
        if (seen[group]) {
            target.setBits(row, Ordering.rank(kind, ranks[group] ^ orientation));
        } else {
            target.setNull(row);
        }
    }

    @Override
    public long liveBytes() {
        return (long) groupCount * Long.BYTES;
    }
}
