package dev.tarn.core.vector;

import dev.tarn.core.bytes.ByteStrings;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.Arrays;
import java.util.List;

/**
 * The order of rows by some of their columns, with nulls last. It sorts by one long of one key
 * at a time, and then sorts only the ties by the next.
 */
public final class RowOrder {
    /** What sorting takes for each row. */
    public static final int BYTES_PER_ROW = 2 * (Long.BYTES + Integer.BYTES);

    /** The step at which a key's nulls go after its values. Any other is the offset of a word in the value. */
    private static final int NULLS = -1;
    /** A word's last byte counts the bytes that are left, up to one more than it holds. */
    private static final int BYTES_PER_WORD = Long.BYTES - 1;

    private final Plan.SortKey[] keys;
    private final RadixSort radix = new RadixSort();
    private long[] words = new long[0];
    private int[] rows = new int[0];
    /** Ranges of ties, each as its start, end, key and step. Recursion would not do, since equal strings can be megabytes long. */
    private int[] pending = new int[0];

    private int pendingSize;

    public RowOrder(List<Plan.SortKey> keys) {
        this.keys = keys.toArray(Plan.SortKey[]::new);
    }

    /** The strings' indexes in the order of their unsigned bytes. */
    public static int[] of(ByteStrings strings) {
        var column = new Column(Type.BINARY, strings.size());
        column.pointAt(strings.array());
        for (int index = 0; index < strings.size(); index++) {
            column.setRange(index, strings.start(index), strings.length(index));
        }
        int[] order = new RowOrder(List.of(new Plan.SortKey(0, false))).sort(new Column[] {column}, strings.size());
        return Arrays.copyOf(order, strings.size());
    }

    /** The numbers of the first {@code count} rows in order, and of ties as they came. They last until the next call. */
    public int[] sort(Column[] columns, int count) {
        if (rows.length < count) {
            rows = new int[count + count / 8];
            words = new long[rows.length];
        }
        for (int row = 0; row < count; row++) {
            rows[row] = row;
        }
        push(0, count, 0, NULLS);
        while (pendingSize > 0) {
            pendingSize -= 4;
            int at = pendingSize;
            sortTies(columns, pending[at], pending[at + 1], pending[at + 2], pending[at + 3]);
        }
        return rows;
    }

    private void push(int from, int to, int key, int step) {
        if (to - from > 1 && key < keys.length) {
            pending = Capacities.atLeast(pending, pendingSize + 4);
            pending[pendingSize++] = from;
            pending[pendingSize++] = to;
            pending[pendingSize++] = key;
            pending[pendingSize++] = step;
        }
    }

    private void sortTies(Column[] columns, int from, int to, int key, int firstStep) {
        Column column = columns[keys[key].column()];
        int step = firstStep == NULLS && !column.hasNulls() ? 0 : firstStep;
        long flip = keys[key].descending() ? -1 : 0;
        if (step == NULLS) {
            loadNulls(column, from, to);
        } else if (column.width() > 0) {
            loadRanks(column, from, to, flip);
        } else {
            loadBytes(column, from, to, step, flip);
        }
        radix.sort(words, rows, from, to);
        boolean isLast = step != NULLS && column.width() > 0 && key + 1 == keys.length;
        for (int start = isLast ? to : from, end; start < to; start = end) {
            long word = words[start];
            end = start + 1;
            while (end < to && words[end] == word) {
                end++;
            }
            if (step == NULLS ? word == 0 : column.width() == 0 && (byte) (word ^ flip) > BYTES_PER_WORD) {
                push(start, end, key, step == NULLS ? 0 : step + BYTES_PER_WORD);
            } else {
                push(start, end, key + 1, NULLS);
            }
        }
    }

    private void loadNulls(Column column, int from, int to) {
        for (int index = from; index < to; index++) {
            words[index] = column.isNull(rows[index]) ? 1 : 0;
        }
    }

    private void loadRanks(Column column, int from, int to, long flip) {
        Kind kind = column.type().kind();
        long[] bits = column.bits();
        for (int index = from; index < to; index++) {
            words[index] = Ordering.rank(kind, bits[rows[index]]) ^ flip;
        }
    }

    private void loadBytes(Column column, int from, int to, int offset, long flip) {
        for (int index = from; index < to; index++) {
            int row = rows[index];
            int left = Math.min(Long.BYTES, orderedLength(column, row) - offset);
            long held = ~(-1L >>> (Math.min(left, BYTES_PER_WORD) * Byte.SIZE));
            long word = Long.reverseBytes(Words.getLong(column.bytes(), column.start(row) + offset)) & held;
            words[index] = (word | left) ^ Long.MIN_VALUE ^ flip;
        }
    }

    /** An interval's further bytes only tell apart the forms of equal values. */
    private static int orderedLength(Column column, int row) {
        return column.type().kind() == Kind.INTERVAL ? Interval.LENGTH_BYTES : column.length(row);
    }

    public int compare(Column[] left, int leftRow, Column[] right, int rightRow) {
        for (Plan.SortKey key : keys) {
            int order = compare(key, left[key.column()], leftRow, right[key.column()], rightRow);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    public static int compare(Plan.SortKey key, Column left, int leftRow, Column right, int rightRow) {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return Boolean.compare(left.isNull(leftRow), right.isNull(rightRow));
        }
        Kind kind = left.type().kind();
        int order = left.width() > 0
                ? Long.compare(Ordering.rank(kind, left.getBits(leftRow)), Ordering.rank(kind, right.getBits(rightRow)))
                : Words.compare(
                        left.bytes(),
                        left.start(leftRow),
                        orderedLength(left, leftRow),
                        right.bytes(),
                        right.start(rightRow),
                        orderedLength(right, rightRow));
        return key.descending() ? -order : order;
    }
}
