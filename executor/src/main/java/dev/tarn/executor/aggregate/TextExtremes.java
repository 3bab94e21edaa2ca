package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.Varints;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.vector.Column;
import java.util.Arrays;

/** For strings and all other values of varying width, which sort as their bytes do. */
final class TextExtremes extends Extremes {
    private final boolean byFirstField;

    private final Bytes arena = new Bytes();
    private int[] starts = new int[0];
    private int[] lengths = new int[0];
    private int[] rooms = new int[0];

    TextExtremes(AggregateCall call) {
        super(call);
        byFirstField = call.function() == AggregateCall.Function.ARG_MIN;
    }

    @Override
    public void grow(int groups) {
        super.grow(groups);
        starts = Capacities.atLeast(starts, groups);
        lengths = Capacities.atLeast(lengths, groups);
        rooms = Capacities.atLeast(rooms, groups);
    }

    @Override
    public void merge(Column values, int[] groups, int rows) {
        boolean hasRanks = !byFirstField && !dependsOnOrder();
        for (int row = 0; row < rows; row++) {
            int group = groups[row];
            int length = values.length(row);
            // Most values lose or tie by their first bytes, and the group's best is then not read.
            long rank =
                    hasRanks ? Words.prefix(values.bytes(), values.start(row), length) ^ orientation : Long.MIN_VALUE;
            boolean isSame =
                    hasRanks && rank == ranks[group] && length <= Long.BYTES && length == lengths[group] && seen[group];
            if (rank >= ranks[group] && !isSame && !values.isNull(row)) {
                offer(values.bytes(), values.start(row), length, rank, group);
            }
        }
    }

    private void offer(byte[] value, int start, int length, long rank, int group) {
        if (!seen[group] || wins(group, compare(value, start, length, group), 0)) {
            keep(value, start, length, group);
            ranks[group] = rank;
        }
    }

    private int compare(byte[] value, int start, int length, int group) {
        byte[] best = arena.array();
        if (!byFirstField) {
            return Words.compare(value, start, length, best, starts[group], lengths[group]);
        }
        return Words.compare(
                value,
                Varints.skip(value, start),
                (int) Varints.read(value, start) - 1,
                best,
                Varints.skip(best, starts[group]),
                (int) Varints.read(best, starts[group]) - 1);
    }

    private void keep(byte[] value, int start, int length, int group) {
        if (length <= rooms[group]) {
            System.arraycopy(value, start, arena.array(), starts[group], length);
        } else {
            starts[group] = arena.length();
            rooms[group] = length;
            arena.append(value, start, length);
        }
        lengths[group] = length;
        seen[group] = true;
    }

    @Override
    public void writeState(int group, Column target, int row) {
        if (seen[group]) {
            target.setBytes(row, arena.array(), starts[group], lengths[group]);
        } else {
            target.setNull(row);
        }
    }

    @Override
    public long liveBytes() {
        return arena.length() + (long) groupCount * (3 * Integer.BYTES + Long.BYTES);
    }

    @Override
    public void clear() {
        Arrays.fill(rooms, 0, groupCount, 0);
        arena.clear();
        super.clear();
    }
}
