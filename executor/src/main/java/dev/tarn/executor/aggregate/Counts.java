package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Positions;
import java.util.Arrays;

final class Counts implements Accumulator {
    private final boolean countsNulls;
    private long[] counts = new long[0];
    private int groupCount;

    Counts(AggregateCall call) {
        countsNulls = call.function() == AggregateCall.Function.COUNT_ROWS;
    }

    @Override
    public void grow(int groups) {
        groupCount = groups;
        counts = Capacities.atLeast(counts, groups);
    }

    @Override
    public void add(Column values, int[] groups, long[] weights, int rows) {
        for (int row = 0; row < rows; row++) {
            if (countsNulls || !values.isNull(row)) {
                counts[groups[row]] += weights[row];
            }
        }
    }

    @Override
    public boolean addOnce(Batch batch, int column, int[] groups) {
        if (!countsNulls && batch.source(column).mayHaveNulls()) {
            return false;
        }
        long[] all = counts;
        if (groupCount == 1) {
            all[0] += batch.rows();
        } else {
            for (int row = 0, rows = batch.rows(); row < rows; row++) {
                all[groups[row]]++;
            }
        }
        return true;
    }

    @Override
    public void merge(Column states, int[] groups, int rows) {
        long[] all = counts;
        long[] more = states.bits();
        for (int row = 0; row < rows; row++) {
            all[groups[row]] += countsNulls && states.isNull(row) ? 1 : more[row];
        }
    }

    @Override
    public boolean writeEach(Batch batch, int column, Column states) {
        Arrays.fill(states.bits(), 0, batch.rows(), 1);
        return countsNulls || !batch.source(column).mayHaveNulls();
    }

    @Override
    public boolean isSimple() {
        return true;
    }

    @Override
    public void writeStates(Column target, int[] groups, int rows) {
        Positions.gather(counts, groups, rows, target.bits(), 0);
    }

    @Override
    public void writeResults(Column target, int[] groups, int rows) {
        writeStates(target, groups, rows);
    }

    @Override
    public void writeState(int group, Column target, int row) {
        target.setLong(row, counts[group]);
    }

    @Override
    public long liveBytes() {
        return (long) groupCount * Long.BYTES;
    }

    @Override
    public void clear() {
        Arrays.fill(counts, 0, groupCount, 0);
        groupCount = 0;
    }
}
