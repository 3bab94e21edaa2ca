package dev.tarn.executor.join;

import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Positions;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * For one key whose values lie close together, as most numbered things' do. A bit for each value in their range says whether
 * it is there, and the bits before it number it. Nothing is hashed or compared, and sorted probes read it in order.
 */
final class DenseIndex implements JoinIndex {
    /** It then takes no more room than a hash table would. */
    private static final int VALUES_PER_ROW = 64;
    /** A table that is probed for long is worth some more. */
    private static final int MOST_VALUES_PER_ROW = 512;
    /** So many bits stay in the cache, however few are set. */
    private static final int SMALL_RANGE = 1 << 22;
    /** Of a table that takes more room than a hash table would. */
    private static final int LARGEST_RANGE = 1 << 26;

    private static final VarHandle ROWS = MethodHandles.arrayElementVarHandle(int[].class);

    private final long[] keys;
    private final long least;
    /** One past the greatest key's offset. Its bit is never set, and stands for all keys outside the range. */
    private final long range;

    private final long[] present;
    private final int[] keysBefore;
    // Both hold a row's number plus one, so that new elements stand for no row.
    private final int[] firstRowOfKey;
    private final int[] nextRow;

    private DenseIndex(long[] keys, int rows, long least, long range) {
        this.keys = keys;
        this.least = least;
        this.range = range;
        present = new long[(int) (range >>> 6) + 1];
        for (int row = 0; row < rows; row++) {
            long offset = keys[row] - least;
            present[(int) (offset >>> 6)] |= 1L << offset;
        }
        keysBefore = new int[present.length];
        int distinct = 0;
        for (int word = 0; word < present.length; word++) {
            keysBefore[word] = distinct;
            distinct += Long.bitCount(present[word]);
        }
        firstRowOfKey = new int[distinct];
        nextRow = new int[distinct == rows ? 0 : rows];
    }

    /** Null if the keys lie too far apart, or one is null. */
    static @Nullable DenseIndex of(Column key, int rows, LongPredicate mayTake) {
        long[] bits = key.bits();
        long least = rows == 0 ? 0 : bits[0];
        long greatest = least;
        for (int row = 0; row < rows; row++) {
            if (key.isNull(row)) {
                return null;
            }
            least = Math.min(least, bits[row]);
            greatest = Math.max(greatest, bits[row]);
        }
        long span = greatest - least;
        long free = (long) VALUES_PER_ROW * rows;
        long worthwhile = Math.max(SMALL_RANGE, Math.min(LARGEST_RANGE, (long) MOST_VALUES_PER_ROW * rows));
        long moreBytes = (span - free) / Long.SIZE * (Long.BYTES + Integer.BYTES);
        boolean fits = span >= 0 && (span <= free || (span <= worthwhile && mayTake.test(moreBytes)));
        return fits ? new DenseIndex(bits, rows, least, span + 1) : null;
    }

    private int numberOf(long key) {
        long offset = key - least;
        int word = (int) (offset >>> 6);
        return keysBefore[word] + Long.bitCount(present[word] & ~(-1L << offset));
    }

    @Override
    public void link(int from, int to) {
        if (hasRepeatedKeys()) {
            for (int row = from; row < to; row++) {
                nextRow[row] = (int) ROWS.getAndSet(firstRowOfKey, numberOf(keys[row]), row + 1);
            }
        } else {
            for (int row = from; row < to; row++) {
                firstRowOfKey[numberOf(keys[row])] = row + 1;
            }
        }
    }

    @Override
    public int find(Column[] probe, int rows, Matches matches) {
        int found = select(probe[0], rows, matches.probeRows);
        long[] bits = probe[0].bits();
        int[] partners = matches.buildRows;
        int[] selected = matches.probeRows;
        for (int index = 0; index < found; index++) {
            partners[index] = numberOf(bits[selected[index]]);
        }
        for (int index = 0; index < found; index++) {
            partners[index] = firstRowOfKey[partners[index]] - 1;
        }
        return found;
    }

    @Override
    public int contains(Column[] probe, int rows, Matches matches) {
        return select(probe[0], rows, matches.probeRows);
    }

    private int select(Column probe, int rows, int[] selected) {
        long[] bits = probe.bits();
        long[] words = present;
        long first = least;
        long outside = range;
        int found = 0;
        for (int row = 0; row < rows; row++) {
            long offset = bits[row] - first;
            long isOutside = (offset | (outside - offset)) >> 63;
            offset ^= (offset ^ outside) & isOutside;
            selected[found] = row;
            found += (int) (words[(int) (offset >>> 6)] >>> offset) & 1;
        }
        return Positions.withoutNulls(probe, selected, found);
    }

    @Override
    public boolean hasRepeatedKeys() {
        return nextRow.length > 0;
    }

    @Override
    public int next(int row) {
        return hasRepeatedKeys() ? nextRow[row] - 1 : JoinTable.NO_ROW;
    }
}
