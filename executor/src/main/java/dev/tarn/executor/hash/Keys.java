package dev.tarn.executor.hash;

import dev.tarn.core.bytes.Words;
import dev.tarn.core.vector.Column;
import java.util.Arrays;

/** Loops over the columns of keys. A null equals a null, and has the hash of a zero or an empty value. */
public final class Keys {
    private Keys() {}

    /** The same on every machine. */
    public static void hash(Column[] keys, int from, int count, long[] hashes) {
        Arrays.fill(hashes, 0, count, 0);
        for (Column key : keys) {
            if (key.width() > 0) {
                hashBits(key.bits(), from, count, hashes);
            } else {
                hashBytes(key, from, count, hashes);
            }
        }
    }

    private static void hashBits(long[] bits, int from, int count, long[] hashes) {
        for (int index = 0; index < count; index++) {
            hashes[index] = Words.hash(hashes[index], bits[from + index]);
        }
    }

    private static void hashBytes(Column key, int from, int count, long[] hashes) {
        byte[] bytes = key.bytes();
        for (int index = 0; index < count; index++) {
            hashes[index] = 31 * hashes[index] + Words.hash(bytes, key.start(from + index), key.length(from + index));
        }
    }

    public static boolean equal(Column[] left, int leftRow, Column[] right, int rightRow) {
        for (int index = 0; index < left.length; index++) {
            Column one = left[index];
            Column other = right[index];
            if (one.isNull(leftRow) != other.isNull(rightRow)
                    || !(one.width() > 0
                            ? one.getBits(leftRow) == other.getBits(rightRow)
                            : equalBytes(one, leftRow, other, rightRow))) {
                return false;
            }
        }
        return true;
    }

    /** Sets, for each row but the first, whether its key differs from that of the row before. */
    public static void markChanges(Column[] keys, int rows, boolean[] changes) {
        Arrays.fill(changes, 0, rows, false);
        for (Column key : keys) {
            long[] bits = key.bits();
            boolean[] nulls = key.nulls();
            for (int row = key.hasNulls() ? 1 : rows; row < rows; row++) {
                changes[row] |= nulls[row] ^ nulls[row - 1];
            }
            if (key.width() > 0) {
                for (int row = 1; row < rows; row++) {
                    changes[row] |= bits[row] != bits[row - 1];
                }
            } else {
                for (int row = 1; row < rows; row++) {
                    changes[row] = changes[row] || !equalBytes(key, row, key, row - 1);
                }
            }
        }
    }

    /** Whether the keys of each pair of rows are equal. It hardly stops early, since they nearly always are. */
    public static boolean allEqual(Column[] left, int[] leftRows, Column[] right, int[] rightRows, int count) {
        for (int index = 0; index < left.length; index++) {
            Column one = left[index];
            Column other = right[index];
            boolean equal = one.width() > 0
                    ? allEqual(one.bits(), leftRows, other.bits(), rightRows, count)
                    : allBytesEqual(one, leftRows, other, rightRows, count);
            if (!equal
                    || ((one.hasNulls() || other.hasNulls())
                            && !allEqual(one.nulls(), leftRows, other.nulls(), rightRows, count))) {
                return false;
            }
        }
        return true;
    }

    private static boolean allEqual(long[] left, int[] leftRows, long[] right, int[] rightRows, int count) {
        long differences = 0;
        for (int pair = 0; pair < count; pair++) {
            differences |= left[leftRows[pair]] ^ right[rightRows[pair]];
        }
        return differences == 0;
    }

    private static boolean allEqual(boolean[] left, int[] leftRows, boolean[] right, int[] rightRows, int count) {
        boolean differs = false;
        for (int pair = 0; pair < count; pair++) {
            differs |= left[leftRows[pair]] ^ right[rightRows[pair]];
        }
        return !differs;
    }

    /** The first pass compares lengths and first bytes with no branch, which brings a large table's keys into the cache. */
    private static boolean allBytesEqual(Column left, int[] leftRows, Column right, int[] rightRows, int count) {
        byte[] leftBytes = left.bytes();
        byte[] rightBytes = right.bytes();
        int differences = 0;
        for (int pair = 0; pair < count; pair++) {
            int length = left.length(leftRows[pair]);
            int firstBytes = leftBytes[left.start(leftRows[pair])] ^ rightBytes[right.start(rightRows[pair])];
            differences |= (length ^ right.length(rightRows[pair])) | (firstBytes & (-length >> 31));
        }
        boolean equal = differences == 0;
        for (int pair = 0; equal && pair < count; pair++) {
            equal = equalBytes(left, leftRows[pair], right, rightRows[pair]);
        }
        return equal;
    }

    private static boolean equalBytes(Column left, int leftRow, Column right, int rightRow) {
        int length = left.length(leftRow);
        return length == right.length(rightRow)
                && Words.equal(left.bytes(), left.start(leftRow), right.bytes(), right.start(rightRow), length);
    }
}
