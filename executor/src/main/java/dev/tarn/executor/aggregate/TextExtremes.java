package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.Varints;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.vector.Column;
import java.util.Arrays;

/** For strings and all other values of varying width, which sort as their bytes do. */
final class TextExtremes extends Extremes {
    private final boolean byFirstField;
    private final Bytes candidate = new Bytes();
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
        groupCount = groups;
        starts = Capacities.atLeast(starts, groups);
        lengths = Capacities.atLeast(lengths, groups);
        rooms = Capacities.atLeast(rooms, groups);
    }

    @Override
    public void merge(Column values, int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            if (!values.isNull(row)) {
                offer(groups[row], values.appendTo(candidate.clear(), row));
            }
        }
    }

    private int compare(Bytes value, int start, int length) {
        if (!byFirstField) {
            return Arrays.compareUnsigned(value.array(), 0, value.length(), arena.array(), start, start + length);
        }
        int key = Varints.skip(value.array(), 0);
        int best = Varints.skip(arena.array(), start);
        return Arrays.compareUnsigned(
                value.array(),
                key,
                key + (int) Varints.read(value.array(), 0) - 1,
                arena.array(),
                best,
                best + (int) Varints.read(arena.array(), start) - 1);
    }

    private void offer(int group, Bytes value) {
        int start = starts[group];
        if (seen.get(group) && !wins(group, compare(value, start, lengths[group]))) {
            return;
        }
        if (value.length() <= rooms[group]) {
            System.arraycopy(value.array(), 0, arena.array(), start, value.length());
        } else {
            starts[group] = arena.length();
            rooms[group] = value.length();
            arena.append(value);
        }
        lengths[group] = value.length();
        seen.set(group);
    }

    @Override
    public void writeState(int group, Column target, int row) {
        if (seen.get(group)) {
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
