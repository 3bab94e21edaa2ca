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
        byte[] bytes = values.bytes();
        for (int row = 0; row < rows; row++) {
            int group = groups[row];
            int start = values.start(row);
            int length = values.length(row);
            if (!values.isNull(row) && (!hasSeen(group) || wins(group, compare(bytes, start, length, group), 0))) {
                keep(bytes, start, length, group);
            }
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
        see(group);
    }

    @Override
    public void writeState(int group, Column target, int row) {
        if (hasSeen(group)) {
            target.setBytes(row, arena.array(), starts[group], lengths[group]);
        } else {
            target.setNull(row);
        }
    }

    @Override
    public long liveBytes() {
        return arena.length() + 3L * groupCount * Integer.BYTES;
    }

    @Override
    public void clear() {
        Arrays.fill(rooms, 0, groupCount, 0);
        arena.clear();
        super.clear();
    }
}
