package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.vector.Column;
import java.util.BitSet;

/** The product of doubles, and the bitwise functions of integers. Each one's state is a value like any other. */
final class Reductions implements Accumulator {
    private final AggregateCall.Function function;
    private final BitSet seen = new BitSet();
    private long[] results = new long[0];
    private int groupCount;

    Reductions(AggregateCall call) {
        function = call.function();
    }

    @Override
    public void grow(int groups) {
        groupCount = groups;
        results = Capacities.atLeast(results, groups);
    }

    @Override
    public void add(Column values, int[] groups, long[] weights, int rows) {
        for (int row = 0; row < rows; row++) {
            if (!values.isNull(row) && weights[row] > 0) {
                combine(groups[row], repeated(values.getBits(row), weights[row]));
            }
        }
    }

    @Override
    public void merge(Column states, int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            if (!states.isNull(row)) {
                combine(groups[row], states.getBits(row));
            }
        }
    }

    private long repeated(long bits, long times) {
        return switch (function) {
            case PRODUCT -> Double.doubleToRawLongBits(Math.pow(Double.longBitsToDouble(bits), (double) times));
            case BIT_XOR -> bits * (times & 1);
            default -> bits;
        };
    }

    private void combine(int group, long bits) {
        long before = results[group];
        results[group] = !seen.get(group)
                ? bits
                : switch (function) {
                    case BIT_AND -> before & bits;
                    case BIT_OR -> before | bits;
                    case BIT_XOR -> before ^ bits;
                    default ->
                        Double.doubleToRawLongBits(Double.longBitsToDouble(before) * Double.longBitsToDouble(bits));
                };
        seen.set(group);
    }

    @Override
    public void writeState(int group, Column target, int row) {
        if (seen.get(group)) {
            target.setBits(row, Column.canonical(target.type().kind(), results[group]));
        } else {
            target.setNull(row);
        }
    }

    @Override
    public long liveBytes() {
        return (long) groupCount * Long.BYTES;
    }

    @Override
    public void clear() {
        seen.clear();
        groupCount = 0;
    }
}
