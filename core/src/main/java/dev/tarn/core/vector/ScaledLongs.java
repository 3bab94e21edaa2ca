package dev.tarn.core.vector;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.scalar.Decimals;

/**
 * Decimals that have one scale and no null among them, as plain longs. Money nearly always is, and its arithmetic then
 * takes a cycle or two. What cannot be done exactly is refused, and left to {@link Decimals}.
 */
public final class ScaledLongs implements ColumnSource {
    /** Two numbers of so many bits add up without overflow. */
    private static final int MOST_BITS = 62;

    private final Bytes scratch = new Bytes(0);
    private long[] values = new long[0];
    private int count;
    private int scale;

    /** No value's magnitude takes more. */
    private int bits;

    public long[] values() {
        return values;
    }

    public int count() {
        return count;
    }

    public int scale() {
        return scale;
    }

    /** Gives the array for the caller to put so many values in, before it calls {@link #measure}. */
    public long[] refill(int newCount, int newScale) {
        values = Capacities.atLeast(values, newCount);
        count = newCount;
        scale = newScale;
        return values;
    }

    /** Ends a refill, and says whether the values are small enough to work with. */
    public boolean measure() {
        long[] all = values;
        long magnitudes = 0;
        for (int index = 0; index < count; index++) {
            magnitudes |= Math.abs(all[index]);
        }
        bits = Long.SIZE - Long.numberOfLeadingZeros(magnitudes);
        return bits <= MOST_BITS;
    }

    /** Takes a column of decimals or of signed integers, without having it filled. Says whether it could. */
    public boolean load(Batch batch, int column) {
        return batch.unfilled(column).deferral().copyAllTo(this, batch.rows());
    }

    boolean decode(Column column, int[] rows, int rowCount) {
        if (column.hasNulls() || rowCount == 0) {
            return false;
        }
        if (column.width() > 0) {
            long[] target = refill(rowCount, 0);
            for (int index = 0; index < rowCount; index++) {
                target[index] = column.getBits(rows[index]);
            }
            return measure();
        }
        byte[] encoded = column.bytes();
        refill(rowCount, Decimals.scale(encoded, column.start(rows[0]), column.length(rows[0])));
        for (int index = 0; index < rowCount; index++) {
            if (!set(index, encoded, column.start(rows[index]), column.length(rows[index]))) {
                return false;
            }
        }
        return measure();
    }

    /** Takes decimals as a column holds them. Says whether it could. */
    public boolean decode(Column decimals, int rows) {
        return decode(decimals, Positions.inOrder(rows), rows);
    }

    private boolean set(int index, byte[] encoded, int from, int length) {
        boolean fits = Decimals.scale(encoded, from, length) == scale && Decimals.fitsLong(encoded, from, scale);
        values[index] = fits ? Decimals.unscaled(encoded, from, scale) : 0;
        return fits;
    }

    /** Becomes the sum of the two, or with a {@code sign} of -1 their difference. Says whether that fits. */
    public boolean setSum(ScaledLongs left, ScaledLongs right, int sign) {
        int common = Math.max(left.scale, right.scale);
        int needed = Math.max(left.bitsAt(common), right.bitsAt(common)) + 1;
        if (needed > MOST_BITS) {
            return false;
        }
        long leftFactor = Decimals.powerOfTen(common - left.scale);
        long rightFactor = sign * Decimals.powerOfTen(common - right.scale);
        long[] target = refill(left.count, common);
        long[] one = left.values;
        long[] other = right.values;
        for (int index = 0; index < left.count; index++) {
            target[index] = one[index] * leftFactor + other[index] * rightFactor;
        }
        bits = needed;
        return true;
    }

    /** A digit takes under 10/3 bits. */
    private int bitsAt(int largerScale) {
        return bits + (10 * (largerScale - scale) + 2) / 3;
    }

    /** Becomes the product of the two. Says whether that fits. */
    public boolean setProduct(ScaledLongs left, ScaledLongs right) {
        if (left.bits + right.bits > MOST_BITS || left.scale + right.scale > Decimals.MAX_SCALE) {
            return false;
        }
        long[] target = refill(left.count, left.scale + right.scale);
        long[] one = left.values;
        long[] other = right.values;
        for (int index = 0; index < left.count; index++) {
            target[index] = one[index] * other[index];
        }
        bits = left.bits + right.bits;
        return true;
    }

    @Override
    public boolean mayHaveNulls() {
        return false;
    }

    @Override
    public void copyTo(Column target, int[] positions, int rows) {
        for (int row = 0; row < rows; row++) {
            target.setBytes(row, Decimals.encode(values[positions[row]], scale, scratch.clear()));
        }
    }

    @Override
    public boolean copyTo(ScaledLongs target, int[] positions, int rows) {
        long[] all = values;
        long[] chosen = target.refill(rows, scale);
        for (int row = 0; row < rows; row++) {
            chosen[row] = all[positions[row]];
        }
        target.bits = bits;
        return bits <= MOST_BITS;
    }
}
