package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Limits;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.CountingSort;
import dev.tarn.core.vector.Ordering;
import java.util.Arrays;

/** QUANTILES. Its state is the {@link Ordering#rank ranks} of the group's values, as longs in any order. */
final class QuantileValues implements Accumulator {
    /** A rank and its group as they come, and the rank again among those of its group. */
    private static final int BYTES_PER_VALUE = 2 * Long.BYTES + Integer.BYTES;

    private final Kind kind;
    private final QuantileWriter results;
    private long[] ranks = new long[0];
    private int[] groupOfRank = new int[0];
    private int size;
    private int groupCount;

    // Once it is sealed.
    private long[] byGroup = new long[0];
    private int[] ends = new int[0];
    private int nextToWrite;
    private int endToWrite;

    QuantileValues(AggregateCall call) {
        if (call.weight() != AggregateCall.NONE) {
            throw new IllegalArgumentException("quantiles cannot be weighted");
        }
        kind = call.valueType().kind();
        results = new QuantileWriter(call);
    }

    /** Copies a state's ranks, for which there is room, and returns where they end. */
    static int readState(byte[] bytes, int start, int length, long[] target, int at) {
        int count = length / Long.BYTES;
        for (int index = 0; index < count; index++) {
            target[at + index] = Words.getLong(bytes, start + index * Long.BYTES);
        }
        return at + count;
    }

    @Override
    public void grow(int groups) {
        groupCount = groups;
    }

    private void makeRoom(int more) {
        ranks = Capacities.atLeast(ranks, size + more);
        groupOfRank = Capacities.atLeast(groupOfRank, size + more);
    }

    @Override
    public void add(Column values, int[] groups, long[] weights, int rows) {
        makeRoom(rows);
        int end = size;
        for (int row = 0; row < rows; row++) {
            ranks[end] = Ordering.rank(kind, values.getBits(row));
            groupOfRank[end] = groups[row];
            end += values.isNull(row) ? 0 : 1;
        }
        size = end;
    }

    @Override
    public void merge(Column states, int[] groups, int rows) {
        makeRoom(Math.toIntExact(states.varyingBytes(rows) / Long.BYTES));
        for (int row = 0; row < rows; row++) {
            int end = readState(states.bytes(), states.start(row), states.length(row), ranks, size);
            Arrays.fill(groupOfRank, size, end, groups[row]);
            size = end;
        }
    }

    @Override
    public void seal() {
        ends = Capacities.atLeast(ends, groupCount);
        byGroup = Capacities.atLeast(byGroup, size);
        CountingSort.byGroup(ranks, groupOfRank, size, groupCount, byGroup, ends);
    }

    private int startOf(int group) {
        return group == 0 ? 0 : ends[group - 1];
    }

    @Override
    public void writeState(int group, Column target, int row) {
        nextToWrite = startOf(group);
        endToWrite = ends[group];
        writeNextPiece(target, row);
    }

    @Override
    public boolean hasNextPiece() {
        return nextToWrite < endToWrite;
    }

    @Override
    public void writeNextPiece(Column target, int row) {
        int count = Math.min(endToWrite - nextToWrite, Limits.PIECE_BYTES / Long.BYTES);
        int start = target.claim(row, count * Long.BYTES);
        byte[] bytes = target.bytes();
        for (int index = 0; index < count; index++) {
            Words.putLong(bytes, start + index * Long.BYTES, byGroup[nextToWrite + index]);
        }
        nextToWrite += count;
    }

    @Override
    public void writeResult(int group, Column target, int row) {
        int start = startOf(group);
        results.write(action -> action.accept(byGroup, start, ends[group]), ends[group] - start, target, row);
    }

    @Override
    public long liveBytes() {
        return (long) size * BYTES_PER_VALUE + (long) groupCount * Integer.BYTES;
    }

    @Override
    public void clear() {
        size = 0;
        groupCount = 0;
    }
}
