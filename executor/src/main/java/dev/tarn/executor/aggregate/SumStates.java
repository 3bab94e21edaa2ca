package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Varints;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.vector.Column;

/**
 * The states of sums. That of one row is the eight bytes of its value, which a shuffle packs as it does numbers. Any other is
 * the count as a varint, those eight bytes of the sum, and eight more if it has high bits.
 */
final class SumStates {
    private static final int MOST_BYTES = Varints.MAX_BYTES + 2 * Long.BYTES;

    private SumStates() {}

    static void write(long count, long low, long high, Column target, int row) {
        int start = target.claim(row, MOST_BYTES);
        byte[] bytes = target.bytes();
        int at = count == 1 && high == 0 ? start : Varints.write(bytes, start, count);
        Words.putLong(bytes, at, low);
        Words.putLong(bytes, at + Long.BYTES, high);
        target.setRange(row, start, at - start + (high == 0 ? Long.BYTES : 2 * Long.BYTES));
    }

    /** Fills an empty column with the state of each value alone. None may be null. */
    static void writeEach(long[] values, int rows, Column target) {
        target.claim(0, rows * Long.BYTES);
        byte[] bytes = target.bytes();
        for (int row = 0; row < rows; row++) {
            Words.putLong(bytes, row * Long.BYTES, values[row]);
            target.setRange(row, row * Long.BYTES, Long.BYTES);
        }
    }

    static boolean isOfOneRow(Column states, int row) {
        return states.length(row) == Long.BYTES;
    }

    static long count(Column states, int row) {
        return isOfOneRow(states, row) ? 1 : Varints.read(states.bytes(), states.start(row));
    }

    static long low(Column states, int row) {
        return Words.getLong(states.bytes(), lowAt(states, row));
    }

    static long high(Column states, int row) {
        int at = lowAt(states, row) + Long.BYTES;
        return at < states.start(row) + states.length(row) ? Words.getLong(states.bytes(), at) : 0;
    }

    private static int lowAt(Column states, int row) {
        return isOfOneRow(states, row) ? states.start(row) : Varints.skip(states.bytes(), states.start(row));
    }
}
