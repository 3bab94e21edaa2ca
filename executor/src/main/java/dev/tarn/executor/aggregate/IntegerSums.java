package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.Varints;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.vector.Column;
import java.math.BigInteger;
import java.util.Arrays;

/** Sums and averages of fixed-width integers and decimals in 128 bits, so that whether a sum overflows never depends on the order of its rows. */
final class IntegerSums implements Accumulator {
    private static final int LOW = 0;
    private static final int HIGH = 1;
    private static final int COUNT = 2;
    private static final int STRIDE = 3;

    private final AggregateCall call;
    private final Bytes state = new Bytes();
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
                long high = Math.multiplyHigh(value, weight) + (value >> 63 & unsigned & weight);
                add(groups[row], value * weight, high, weight);
            }
        }
    }

    private void add(int group, long low, long high, long count) {
        int at = group * STRIDE;
        long before = cells[at + LOW];
        long after = before + low;

        cells[at + LOW] = after;
        cells[at + HIGH] += high + LongDecimalSums.carry(before, low, after);
        cells[at + COUNT] += count;
    }

    @Override
    public void merge(Column states, int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            if (!states.isNull(row)) {
                byte[] bytes = states.appendTo(state.clear(), row).array();
                int lowAt = Varints.skip(bytes, 0);
                long low = Varints.toSigned(Varints.read(bytes, lowAt));
                long high = Varints.toSigned(Varints.read(bytes, Varints.skip(bytes, lowAt)));
                add(groups[row], low, high, Varints.read(bytes, 0));
            }
        }
    }

    @Override
    public void writeState(int group, Column target, int row) {
        int at = group * STRIDE;
        state.clear()
                .appendVarint(cells[at + COUNT])
                .appendVarint(Varints.fromSigned(cells[at + LOW]))
                .appendVarint(Varints.fromSigned(cells[at + HIGH]));
        target.setBytes(row, state);
    }

    @Override
    public void writeResult(int group, Column target, int row) {
        long low = cells[group * STRIDE + LOW];
        long high = cells[group * STRIDE + HIGH];
        long count = cells[group * STRIDE + COUNT];
        boolean average = call.function() == AggregateCall.Function.AVG;
        if (count == 0) {
            target.setNull(row);
        } else if (call.function() == AggregateCall.Function.WIDE_SUM) {
            target.setBytes(row, LongDecimals.append(state.clear(), high, low));
        } else if (call.function() == AggregateCall.Function.MEAN) {
            target.setDouble(
                    row,
                    LongDecimalSums.mean(
                            LongDecimals.toBigInteger(high, low),
                            count,
                            call.valueType().scale()));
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
