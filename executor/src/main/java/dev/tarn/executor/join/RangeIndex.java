package dev.tarn.executor.join;

import dev.tarn.core.vector.CountingSort;
import dev.tarn.core.vector.Positions;
import dev.tarn.core.vector.RadixSort;
import java.util.Arrays;

/**
 * Finds the build rows of one key whose two {@link RangeKeys} are both within a probe row's, in logarithmic time for each.
 *
 * <p>A key's rows stand in the order of the first, so those that pass it are a prefix. A tree of minima skips the parts of
 * that prefix which fail the second.
 */
final class RangeIndex {

    private static final int LEAF_BITS = 4;

    private final int[] endOfKey;
    private final int[] rows;
    private final long[] first;
    private final long[] second;

    /** Node n has the children 2n and 2n + 1, and the leaves are the array's second half. */
    private final long[] least;

    /** With only one inequality, every row passes the second. */
    RangeIndex(long[][] ranks, int[] keyOfRow, int rowCount, int keyCount) {
        endOfKey = new int[keyCount];
        rows = new int[rowCount];
        first = new long[rowCount];
        second = new long[rowCount];
        CountingSort.positionsByGroup(keyOfRow, rowCount, keyCount, rows, endOfKey);
        Positions.gather(ranks[0], rows, rowCount, first, 0);
        var radix = new RadixSort();
        for (int key = 0; key < keyCount; key++) {
            radix.sort(first, rows, startOf(key), endOfKey[key]);
        }
        if (ranks.length > 1) {
            Positions.gather(ranks[1], rows, rowCount, second, 0);
        } else {
            Arrays.fill(second, Long.MIN_VALUE);
        }
        least = minima(second);
    }

    private static long[] minima(long[] values) {
        int leaves = Integer.highestOneBit(2 * (values.length >>> LEAF_BITS) + 1) * 2;
        long[] tree = new long[2 * leaves];
        Arrays.fill(tree, Long.MAX_VALUE);
        for (int position = 0; position < values.length; position++) {
            int leaf = leaves + (position >>> LEAF_BITS);
            tree[leaf] = Math.min(tree[leaf], values[position]);
        }
        for (int node = leaves - 1; node > 0; node--) {
            tree[node] = Math.min(tree[2 * node], tree[2 * node + 1]);
        }
        return tree;
    }

    int startOf(int key) {
        return key == 0 ? 0 : endOfKey[key - 1];
    }

    /** The position after the key's last row whose first rank is at most this. */
    int endOf(int key, long most) {
        int low = startOf(key);
        int high = endOfKey[key];
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (first[middle] <= most) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The first position from {@code from} up to {@code end} whose second rank is at most this, or {@link JoinTable#NO_ROW}. */
    int seek(int from, int end, long most) {
        for (int position = from; position < end; position = nextLeaf(position >>> LEAF_BITS, most) << LEAF_BITS) {
            int leafEnd = Math.min(end, (position | ((1 << LEAF_BITS) - 1)) + 1);
            for (int inLeaf = position; inLeaf < leafEnd; inLeaf++) {
                if (second[inLeaf] <= most) {
                    return inLeaf;
                }
            }
        }
        return JoinTable.NO_ROW;
    }

    /** The first leaf after this one that holds such a rank, or else one past all rows. */
    private int nextLeaf(int leaf, long most) {
        int leaves = least.length / 2;
        int node = leaves + leaf;
        while (node > 1 && (node % 2 == 1 || least[node + 1] > most)) {
            node /= 2;
        }
        if (node == 1) {
            return leaves;
        }
        node++;
        while (node < leaves) {
            node = least[2 * node] <= most ? 2 * node : 2 * node + 1;
        }
        return node - leaves;
    }

    int rowAt(int position) {
        return rows[position];
    }
}
