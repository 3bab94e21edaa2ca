package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import java.util.Arrays;

/** SUM and AVG of floats and doubles. */
final class RealSums implements Accumulator {
    private static final int SUM = 0;
    /** Beside the sum, so that a group takes one cache miss. A double counts exactly up to 2⁵³. */
    private static final int COUNT = 1;

    private static final int STRIDE = 2;

    private final boolean average;
    private double[] cells = new double[0];
    private int groupCount;

    RealSums(AggregateCall call) {
        average = call.function() == AggregateCall.Function.AVG;
    }

    @Override
    public void grow(int groups) {
        groupCount = groups;
        cells = Capacities.atLeast(cells, groups * STRIDE);
    }

    @Override
    public void add(Column values, int[] groups, long[] weights, int rows) {
        for (int row = 0; row < rows; row++) {
            // Infinity times a weight of 0 would be NaN.
            if (!values.isNull(row) && weights[row] > 0) {
                double value = values.width() == Float.BYTES ? values.getFloat(row) : values.getDouble(row);
                add(cells, groups[row], value * weights[row], (double) weights[row]);
            }
        }
    }

    @Override
    public boolean addOnce(Batch batch, int column, int[] groups) {
        Column values = batch.column(column);
        if (values.hasNulls() || values.width() == Float.BYTES) {
            return false;
        }
        long[] bits = values.bits();
        double[] all = cells;
        int rows = batch.rows();
        if (groupCount == 1) {
            double sum = all[SUM];
            for (int row = 0; row < rows; row++) {
                sum += Double.longBitsToDouble(bits[row]);
            }
            all[SUM] = sum;
            all[COUNT] += rows;
        } else {
            for (int row = 0; row < rows; row++) {
                add(all, groups[row], Double.longBitsToDouble(bits[row]), 1);
            }
        }
        return true;
    }

    private static void add(double[] cells, int group, double sum, double count) {
        cells[group * STRIDE + SUM] += sum;
        cells[group * STRIDE + COUNT] += count;
    }

    @Override
    public void merge(Column states, int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            if (!states.isNull(row)) {
                add(cells, groups[row], Double.longBitsToDouble(SumStates.low(states, row)), (double)
                        SumStates.count(states, row));
            }
        }
    }

    @Override
    public boolean writeEach(Batch batch, int column, Column states) {
        Column values = batch.column(column);
        if (values.hasNulls() || values.width() == Float.BYTES) {
            return false;
        }
        SumStates.writeEach(values.bits(), batch.rows(), states);
        return true;
    }

    @Override
    public boolean isSimple() {
        return true;
    }

    @Override
    public void writeState(int group, Column target, int row) {
        int at = group * STRIDE;
        SumStates.write((long) cells[at + COUNT], Double.doubleToRawLongBits(cells[at + SUM]), 0, target, row);
    }

    @Override
    public void writeResult(int group, Column target, int row) {
        double sum = cells[group * STRIDE + SUM];
        double count = cells[group * STRIDE + COUNT];
        if (count == 0) {
            target.setNull(row);
        } else {
            target.setDouble(row, average ? sum / count : sum);
        }
    }

    @Override
    public long liveBytes() {
        return (long) groupCount * STRIDE * Double.BYTES;
    }

    @Override
    public void clear() {
        Arrays.fill(cells, 0, groupCount * STRIDE, 0);
        groupCount = 0;
    }
}
