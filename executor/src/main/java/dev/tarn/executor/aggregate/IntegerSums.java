package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.scalar.FixedDecimals;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Sums and averages of fixed-width integers and decimals in 128 bits, so that whether a sum overflows never depends on the order
 * of its rows.
 */
final class IntegerSums implements Accumulator {
    /** Signed, so that the next cell changes only when this one overflows. */
    private static final int LOW = 0;
    /** How many times 2⁶⁴ the sum is more than its low part. */
    private static final int WRAPS = 1;

    private static final int COUNT = 2;
    private static final int STRIDE = 3;

    /** A double holds every integer below this. */
    private static final long EXACT = 1L << 53;

    private final AggregateCall call;
    private final Bytes scratch = new Bytes();
    private long[] cells = new long[0];
    private int groupCount;

    IntegerSums(AggregateCall call) {
        this.call = call;
    }

    @Override
    public void grow(int groups) {
        groupCount = groups;
        cells = Capacities.atLeast(cells, groups * STRIDE);
    }

    @Override
    public void add(Column values, int[] groups, long[] weights, int rows) {
        long unsigned = call.valueType().kind() == Kind.ULONG ? -1 : 0;
        for (int row = 0; row < rows; row++) {
            if (!values.isNull(row)) {
                long value = values.getBits(row);
                long weight = weights[row];
                int at = groups[row] * STRIDE;
                add(cells, at, value * weight, weight);
                cells[at + WRAPS] +=
                        Math.multiplyHigh(value, weight) + (value >> 63 & unsigned & weight) - ((value * weight) >> 63);
            }
        }
    }

    /** A null's bits are zero, so only the counts need to know of it. */
    @Override
    public boolean addOnce(Batch batch, int column, int[] groups) {
        if (call.valueType().kind() == Kind.ULONG) {
            return false;
        }
        Column values = batch.column(column);
        int rows = batch.rows();
        long[] all = cells;
        long[] bits = values.bits();
        if (groupCount == 1) {
            addToOnlyGroup(bits, rows);
        } else {
            for (int row = 0; row < rows; row++) {
                add(all, groups[row] * STRIDE, bits[row], 1);
            }
        }
        if (values.hasNulls()) {
            boolean[] nulls = values.nulls();
            for (int row = 0; row < rows; row++) {
                all[groups[row] * STRIDE + COUNT] -= nulls[row] ? 1 : 0;
            }
        }
        return true;
    }

    /** The halves of a batch's values are summed apart, which cannot overflow. */
    private void addToOnlyGroup(long[] bits, int rows) {
        long wrapped = 0;
        long highHalves = 0;
        for (int row = 0; row < rows; row++) {
            wrapped += bits[row];
            highHalves += bits[row] >> Integer.SIZE;
        }
        long shifted = highHalves << Integer.SIZE;
        add(cells, 0, wrapped - shifted, rows);
        add(cells, 0, shifted, 0);
        cells[WRAPS] += (highHalves >> Integer.SIZE) - (shifted >> 63);
    }

    private static void add(long[] cells, int at, long value, long count) {
        long before = cells[at + LOW];
        long after = before + value;
        cells[at + LOW] = after;
        cells[at + COUNT] += count;
        if (((before ^ after) & (value ^ after)) < 0) {
            cells[at + WRAPS] += value >> 63 | 1;
        }
    }

    @Override
    public void merge(Column states, int[] groups, int rows) {
        long[] all = cells;
        for (int row = 0; row < rows; row++) {
            int at = groups[row] * STRIDE;
            if (SumStates.isOfOneRow(states, row)) {
                add(all, at, SumStates.low(states, row), 1);
            } else if (!states.isNull(row)) {
                add(all, at, SumStates.low(states, row), SumStates.count(states, row));
                all[at + WRAPS] += SumStates.high(states, row);
            }
        }
    }

    @Override
    public boolean writeEach(Batch batch, int column, Column states) {
        Column values = batch.column(column);
        if (values.hasNulls() || call.valueType().kind() == Kind.ULONG) {
            return false;
        }
        SumStates.writeEach(values.bits(), batch.rows(), states);
        return true;
    }

    @Override
    public boolean isSimple() {
        return call.function() != AggregateCall.Function.SUM;
    }

    @Override
    public void writeState(int group, Column target, int row) {
        int at = group * STRIDE;
        SumStates.write(cells[at + COUNT], cells[at + LOW], cells[at + WRAPS], target, row);
    }

    @Override
    public void writeResult(int group, Column target, int row) {
        long low = cells[group * STRIDE + LOW];
        long high = cells[group * STRIDE + WRAPS] + (low >> 63);
        long count = cells[group * STRIDE + COUNT];
        boolean average = call.function() == AggregateCall.Function.AVG;
        if (count == 0) {
            target.setNull(row);
        } else if (call.function() == AggregateCall.Function.WIDE_SUM) {
            target.setBytes(row, LongDecimals.append(scratch.clear(), high, low));
        } else if (call.function() == AggregateCall.Function.MEAN) {
            target.setDouble(row, mean(high, low, count));
        } else if (high == low >> 63) {
            target.setLong(row, average ? low / count : low);
        } else {
            BigInteger sum = LongDecimals.toBigInteger(high, low);
            if (!average) {
                throw JobFailure.user(
                                "The sum " + sum + " overflows long.", "Cast the values to double before summing them.")
                        .at(call.site());
            }
            target.setLong(row, sum.divide(BigInteger.valueOf(count)).longValueExact());
        }
    }

    /** Rounded once, from the exact quotient. */
    private double mean(long high, long low, long count) {
        int scale = call.valueType().scale();
        double divisor = count * FixedDecimals.realPower(scale);
        return high == low >> 63 && low < EXACT && low > -EXACT && divisor < EXACT
                ? low / divisor
                : LongDecimalSums.mean(LongDecimals.toBigInteger(high, low), count, scale);
    }

    @Override
    public long liveBytes() {
        return (long) groupCount * STRIDE * Long.BYTES;
    }

    @Override
    public void clear() {
        Arrays.fill(cells, 0, groupCount * STRIDE, 0);
        groupCount = 0;
    }
}
