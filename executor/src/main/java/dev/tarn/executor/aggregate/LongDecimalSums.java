package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.Varints;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.scalar.FixedDecimals;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;

/** Sums and means of 128-bit values in 192 bits, so that whether a sum overflows never depends on the order of its rows. */
final class LongDecimalSums implements Accumulator {
    private static final int LOW = 0;
    private static final int HIGH = 1;
    private static final int TOP = 2;
    private static final int COUNT = 3;
    private static final int STRIDE = 4;
    private static final BigInteger TOO_MANY_DIGITS = BigInteger.TEN.pow(Type.LONG_DECIMAL_DIGITS);
    private static final int EXACT_BITS = 53;

    private final AggregateCall call;
    private final Bytes scratch = new Bytes();
    private final long[] stateCells = new long[STRIDE];
    private long[] cells = new long[0];
    private int groupCount;

    LongDecimalSums(AggregateCall call) {
        this.call = call;
    }

    /** Rounded once, from the exact quotient. */
    static double mean(BigInteger unscaledSum, long count, int scale) {
        double divisor = count * FixedDecimals.realPower(scale);
        return unscaledSum.bitLength() <= EXACT_BITS && divisor < (double) (1L << EXACT_BITS)
                ? unscaledSum.longValue() / divisor
                : new BigDecimal(unscaledSum, scale)
                        .divide(BigDecimal.valueOf(count), MathContext.DECIMAL128)
                        .doubleValue();
    }

    @Override
    public void grow(int groups) {
        groupCount = groups;
        cells = Capacities.atLeast(cells, groups * STRIDE);
    }

    @Override
    public void add(Column values, int[] groups, long[] weights, int rows) {
        byte[] bytes = values.bytes();
        for (int row = 0; row < rows; row++) {
            int start = values.start(row);
            if (values.isNull(row)) {
                continue;
            }
            if (weights[row] == 1) {
                long high = LongDecimals.high(bytes, start);
                add(groups[row] * STRIDE, LongDecimals.low(bytes, start), high, high >> 63, 1);
            } else {
                BigInteger all = LongDecimals.decode(bytes, start).multiply(BigInteger.valueOf(weights[row]));
                long high = all.shiftRight(Long.SIZE).longValue();
                add(
                        groups[row] * STRIDE,
                        all.longValue(),
                        high,
                        all.shiftRight(2 * Long.SIZE).longValue(),
                        weights[row]);
            }
        }
    }

    private void add(int at, long low, long high, long top, long count) {
        long newLow = cells[at + LOW] + low;
        long newHigh = cells[at + HIGH] + high + carry(cells[at + LOW], low, newLow);
        cells[at + TOP] += top + carry(cells[at + HIGH], high, newHigh);
        cells[at + HIGH] = newHigh;
        cells[at + LOW] = newLow;
        cells[at + COUNT] += count;
    }

    static long carry(long left, long right, long sum) {
        return ((left & right) | ((left | right) & ~sum)) >>> 63;
    }

    @Override
    public void merge(Column states, int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            if (!states.isNull(row)) {
                byte[] bytes = states.appendTo(scratch.clear(), row).array();
                for (int cell = 0, at = 0; cell < STRIDE; cell++, at = Varints.skip(bytes, at)) {
                    stateCells[cell] = Varints.toSigned(Varints.read(bytes, at));
                }
                add(groups[row] * STRIDE, stateCells[LOW], stateCells[HIGH], stateCells[TOP], stateCells[COUNT]);
            }
        }
    }

    @Override
    public void writeState(int group, Column target, int row) {
        scratch.clear();
        for (int cell = 0; cell < STRIDE; cell++) {
            scratch.appendVarint(Varints.fromSigned(cells[group * STRIDE + cell]));
        }
        target.setBytes(row, scratch);
    }

    @Override
    public void writeResult(int group, Column target, int row) {
        int at = group * STRIDE;
        long low = cells[at + LOW];
        long high = cells[at + HIGH];
        if (cells[at + COUNT] == 0) {
            target.setNull(row);
        } else if (call.function() == AggregateCall.Function.MEAN) {
            target.setDouble(
                    row, mean(sumAt(at), cells[at + COUNT], call.valueType().scale()));
        } else {
            if (high != low >> 63 || cells[at + TOP] != high) {
                checkFits(sumAt(at));
            }
            target.setBytes(row, LongDecimals.append(scratch.clear(), high, low));
        }
    }

    private BigInteger sumAt(int at) {
        // The lower words are read with a sign, which the top one makes up for.
        long top = cells[at + TOP] - (cells[at + HIGH] >> 63);
        return LongDecimals.toBigInteger(cells[at + HIGH], cells[at + LOW])
                .add(BigInteger.valueOf(top).shiftLeft(2 * Long.SIZE));
    }

    private void checkFits(BigInteger sum) {
        Type type = call.resultType();
        if (type.isLike(Type.HUGEINT)
                ? sum.bitLength() >= 2 * Long.SIZE
                : sum.abs().compareTo(TOO_MANY_DIGITS) >= 0) {
            throw JobFailure.user(
                            "The sum " + new BigDecimal(sum, type.scale()).toPlainString() + " overflows " + type.name()
                                    + ".",
                            "Cast the values to DOUBLE before summing them.")
                    .at(call.site());
        }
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
