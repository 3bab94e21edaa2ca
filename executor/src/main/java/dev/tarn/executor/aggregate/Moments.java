package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.vector.Column;
import java.util.Arrays;

/**
 * Statistics from running means, which lose no digits to a large offset. A group's state is a few doubles, of which the
 * first is its count. Unless a subclass makes more of them, they are also its result.
 */
abstract sealed class Moments implements Accumulator permits Variances, HigherMoments, CoMoments {
    static final int COUNT = 0;

    final int stride;
    final Bytes scratch = new Bytes();

    /** The state that {@link #combine} adds. */
    final double[] other;

    double[] cells = new double[0];
    private int groupCount;

    Moments(int stride) {
        this.stride = stride;
        other = new double[stride];
    }

    /** Puts a row's value into {@link #other} as the mean, or the means. */
    abstract void readMeans(Column values, int row);

    /** Adds {@link #other}, which is not empty, to the state at this place. */
    abstract void combine(int at);

    @Override
    public final void grow(int groups) {
        groupCount = groups;
        cells = Capacities.atLeast(cells, groups * stride);
    }

    @Override
    public final void add(Column values, int[] groups, long[] weights, int rows) {
        Arrays.fill(other, 0);
        for (int row = 0; row < rows; row++) {
            if (!values.isNull(row)) {
                other[COUNT] = (double) weights[row];
                readMeans(values, row);
                addOther(groups[row] * stride);
            }
        }
    }

    @Override
    public final void merge(Column states, int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            if (!states.isNull(row)) {
                readDoubles(states, row, COUNT);
                addOther(groups[row] * stride);
            }
        }
    }

    final void readDoubles(Column source, int row, int firstCell) {
        for (int at = 0; at < source.length(row); at += Double.BYTES) {
            other[firstCell + at / Double.BYTES] =
                    Double.longBitsToDouble(Words.getLong(source.bytes(), source.start(row) + at));
        }
    }

    private void addOther(int at) {
        if (other[COUNT] > 0) {
            combine(at);
        }
    }

    @Override
    public final boolean isSimple() {
        return true;
    }

    @Override
    public final void writeState(int group, Column target, int row) {
        scratch.clear();
        for (int cell = 0; cell < stride; cell++) {
            scratch.appendWord(Double.doubleToRawLongBits(cells[group * stride + cell]), Double.BYTES);
        }
        target.setBytes(row, scratch);
    }

    @Override
    public void writeResult(int group, Column target, int row) {
        if (cells[group * stride + COUNT] == 0) {
            target.setNull(row);
        } else {
            writeState(group, target, row);
        }
    }

    @Override
    public final long liveBytes() {
        return (long) groupCount * stride * Double.BYTES;
    }

    @Override
    public final void clear() {
        Arrays.fill(cells, 0, groupCount * stride, 0);
        groupCount = 0;
    }
}
