package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.Varints;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ScaledLongs;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** SUM and AVG of decimals. Sums are exact until the end, so the order of the rows never matters. */
final class DecimalSums implements Accumulator {
    private static final int BYTES_PER_GROUP = 28;
    private static final int BYTES_PER_LARGE_SUM = 160;

    /** Two numbers below this add up without overflow. */
    private static final long SMALL = 1L << 62;

    private final AggregateCall call;
    private final Bytes scratch = new Bytes();
    private final ScaledLongs scaled = new ScaledLongs();
    private int groupCount;
    private long[] counts = new long[0];
    private long[] unscaled = new long[0];
    private int[] scales = new int[0];

    /** The part of a sum that its long could not hold, which few groups have. */
    private final Map<Integer, BigDecimal> large = new HashMap<>();

    DecimalSums(AggregateCall call) {
        this.call = call;
    }

    @Override
    public void grow(int groups) {
        groupCount = groups;
        counts = Capacities.atLeast(counts, groups);
        unscaled = Capacities.atLeast(unscaled, groups);
        scales = Capacities.atLeast(scales, groups);
    }

    @Override
    public void add(Column values, int[] groups, long[] weights, int rows) {
        for (int row = 0; row < rows; row++) {
            if (!values.isNull(row)) {
                add(groups[row], values.bytes(), values.start(row), values.length(row), weights[row]);
            }
        }
    }

    @Override
    public boolean addOnce(Batch batch, int column, int[] groups) {
        if (!scaled.load(batch, column)) {
            return false;
        }
        long[] values = scaled.values();
        int scale = scaled.scale();
        for (int row = 0; row < batch.rows(); row++) {
            add(groups[row], values[row], scale);
            counts[groups[row]]++;
        }
        return true;
    }

    private void add(int group, byte[] bytes, int from, int length, long weight) {
        int scale = Math.max(scales[group], Decimals.scale(bytes, from, length));
        if (weight == 1 && Decimals.fitsLong(bytes, from, scale)) {
            add(group, Decimals.unscaled(bytes, from, scale), scale);
        } else {
            addLarge(group, Decimals.decode(bytes, from, length).multiply(BigDecimal.valueOf(weight)));
        }
        counts[group] += weight;
    }

    private void add(int group, long small, int scale) {
        long sum = unscaled[group];
        if (scale == scales[group] && Math.abs(sum) < SMALL) {
            unscaled[group] = sum + small;
            return;
        }
        if (sum != 0 || scale < scales[group]) {
            addLarge(group, BigDecimal.valueOf(sum, scales[group]));
        }
        unscaled[group] = small;
        scales[group] = scale;
    }

    private void addLarge(int group, BigDecimal value) {
        large.merge(group, value, BigDecimal::add);
    }

    private BigDecimal sumOf(int group) {
        return BigDecimal.valueOf(unscaled[group], scales[group]).add(large.getOrDefault(group, BigDecimal.ZERO));
    }

    private boolean isSmall(int group) {
        return large.isEmpty() || !large.containsKey(group);
    }

    /** A state is the count, the scale, and the unscaled sum in two's complement, most significant byte first. */
    @Override
    public void merge(Column states, int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            if (states.isNull(row)) {
                continue;
            }
            byte[] state = states.appendTo(scratch.clear(), row).array();
            int scaleAt = Varints.skip(state, 0);
            int length = scratch.length() - scaleAt - 1;
            if (length < Long.BYTES) {
                add(
                        groups[row],
                        Long.reverseBytes(Words.getLong(state, scaleAt + 1)) >> (-length * Byte.SIZE),
                        state[scaleAt]);
            } else {
                addLarge(groups[row], new BigDecimal(new BigInteger(state, scaleAt + 1, length), state[scaleAt]));
            }
            counts[groups[row]] += Varints.read(state, 0);
        }
    }

    @Override
    public void writeState(int group, Column target, int row) {
        scratch.clear().appendVarint(counts[group]);
        if (isSmall(group)) {
            long sum = unscaled[group];
            int length = (Long.SIZE - Long.numberOfLeadingZeros(sum ^ (sum >> 63))) / Byte.SIZE + 1;
            scratch.appendByte(scales[group]).appendWord(Long.reverseBytes(sum << (-length * Byte.SIZE)), length);
        } else {
            BigDecimal sum = sumOf(group);
            scratch.appendByte(sum.scale()).append(sum.unscaledValue().toByteArray());
        }
        target.setBytes(row, scratch);
    }

    @Override
    public void writeResult(int group, Column target, int row) {
        if (counts[group] == 0) {
            target.setNull(row);
        } else if (call.function() == AggregateCall.Function.SUM && isSmall(group)) {
            target.setBytes(row, Decimals.encode(unscaled[group], scales[group], scratch.clear()));
        } else {
            target.setBytes(row, Decimals.encode(result(sumOf(group), counts[group]), scratch.clear()));
        }
    }

    private BigDecimal result(BigDecimal sum, long count) {
        try {
            return call.function() == AggregateCall.Function.AVG
                    ? Decimals.divide(sum, BigDecimal.valueOf(count))
                    : Decimals.fit(sum);
        } catch (EvaluationException overflow) {
            throw JobFailure.user(
                            "The sum " + sum.toPlainString() + " overflows decimal.",
                            "Cast the values to double before summing them.")
                    .at(call.site());
        }
    }

    @Override
    public long liveBytes() {
        return (long) groupCount * BYTES_PER_GROUP + (long) large.size() * BYTES_PER_LARGE_SUM;
    }

    @Override
    public void clear() {
        Arrays.fill(counts, 0, groupCount, 0);
        Arrays.fill(unscaled, 0, groupCount, 0);
        Arrays.fill(scales, 0, groupCount, 0);
        large.clear();
        groupCount = 0;
    }
}
