package dev.tarn.executor.aggregate;

import dev.tarn.executor.batch.Column;
import dev.tarn.executor.bytes.Bytes;
import dev.tarn.executor.bytes.Capacities;
import dev.tarn.executor.bytes.Varints;
import dev.tarn.executor.dotnet.Decimals;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.plan.AggregateCall;
import dev.tarn.executor.runtime.DotNetException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** SUM and AVG of decimals. Sums are exact until the end, so the order of the rows never matters. */
final class DecimalSums implements Accumulator {
    private static final int BYTES_PER_GROUP = 72;
    private static final int PENDING_DIGITS = 18;

    private final AggregateCall call;
    private final Bytes scratch = new Bytes();
    private final List<BigDecimal> sums = new ArrayList<>();
    private long[] counts = new long[0];

    /** What has not yet been added to each sum, in units of that sum's own scale. Most values never become objects. */
    private long[] pending = new long[0];

    DecimalSums(AggregateCall call) {
        this.call = call;
    }

    @Override
    public void grow(int groups) {
        sums.addAll(Collections.nCopies(groups - sums.size(), BigDecimal.ZERO));
        counts = Capacities.atLeast(counts, groups);
        pending = Capacities.atLeast(pending, groups);
    }

    @Override
    public void add(Column values, int[] groups, long[] weights, int rows) {
        for (int row = 0; row < rows; row++) {
            if (!values.isNull(row)) {
                add(groups[row], values.appendTo(scratch.clear(), row), weights[row]);
            }
        }
    }

    private void add(int group, Bytes value, long weight) {
        int scale = sums.get(group).scale();
        if (weight == 1
                && Decimals.scale(value) <= scale
                && Decimals.wholeDigits(value) + scale <= PENDING_DIGITS
                && Math.abs(pending[group]) < Long.MAX_VALUE / 2) {
            pending[group] += Decimals.unscaled(value, scale);
            counts[group]++;
        } else {
            add(group, Decimals.decode(value.array(), 0, value.length()).multiply(BigDecimal.valueOf(weight)), weight);
        }
    }

    private BigDecimal sumOf(int group) {
        BigDecimal sum = sums.get(group);
        return pending[group] == 0 ? sum : sum.add(BigDecimal.valueOf(pending[group], sum.scale()));
    }

    private void add(int group, BigDecimal sum, long count) {
        sums.set(group, sumOf(group).add(sum));
        pending[group] = 0;
        counts[group] += count;
    }

    @Override
    public void merge(Column states, int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            if (!states.isNull(row)) {
                byte[] state = states.appendTo(scratch.clear(), row).array();
                int scaleAt = Varints.skip(state, 0);
                var unscaled = new BigInteger(state, scaleAt + 1, scratch.length() - scaleAt - 1);
                add(groups[row], new BigDecimal(unscaled, state[scaleAt]), Varints.read(state, 0));
            }
        }
    }

    @Override
    public void writeState(int group, Column target, int row) {
        BigDecimal sum = sumOf(group);
        target.setBytes(
                row,
                scratch.clear()
                        .appendVarint(counts[group])
                        .appendByte(sum.scale())
                        .append(sum.unscaledValue().toByteArray()));
    }

    @Override
    public void writeResult(int group, Column target, int row) {
        if (counts[group] == 0) {
            target.setNull(row);
            return;
        }
        BigDecimal sum = sumOf(group);
        try {
            BigDecimal result = call.function() == AggregateCall.Function.AVG
                    ? Decimals.divide(sum, BigDecimal.valueOf(counts[group]))
                    : Decimals.fit(sum);
            target.setBytes(row, Decimals.encode(result, scratch.clear()));
        } catch (DotNetException overflow) {
            throw JobFailure.user(
                            "The sum " + sum.toPlainString() + " overflows decimal.",
                            "Cast the values to double before summing them.")
                    .at(call.site());
        }
    }

    @Override
    public long liveBytes() {
        return (long) sums.size() * BYTES_PER_GROUP;
    }

    @Override
    public void clear() {
        Arrays.fill(counts, 0, sums.size(), 0);
        Arrays.fill(pending, 0, sums.size(), 0);
        sums.clear();
    }
}
