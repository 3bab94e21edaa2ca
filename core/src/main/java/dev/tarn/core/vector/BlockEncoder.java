package dev.tarn.core.vector;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Varints;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.type.Limits;
import java.util.Arrays;
import java.util.List;

/**
 * Writes rows as a block, a column at a time. {@link BlockDecoder} reads it.
 *
 * <p>A block has the number of its rows, and then each column: a byte that says whether it has nulls, a bit for each row if
 * so, and its numbers. Those are the bits of a fixed-width column, and for any other the lengths. The bytes follow those,
 * as numbers again if each value has eight. Numbers have a byte for their width, a varint for the high bytes that they
 * share, and then each one's low bytes. Only a block's first numbers must have a width, so that every row takes a byte.
 */
public final class BlockEncoder {

    /** That a shuffle puts in a block. */
    public static final int MOST_ROWS = 2048;

    private final long[] numbers;
    private final long[] ranges;
    private final int[] rows;
    private Bytes own = new Bytes();

    /** The one that a column is being appended to. */
    private Bytes block = own;

    private boolean hasNumbers;

    public BlockEncoder(int mostRows) {
        numbers = new long[mostRows];
        ranges = new long[mostRows];
        rows = new int[mostRows];
    }

    /** Of the rows {@code positions[0]} up to {@code positions[count]}. It lasts until the next call. */
    public Bytes encode(Column[] columns, int[] positions, int count) {
        if (own.length() > 4 * Limits.BATCH_BYTES) {
            own = new Bytes();
        }
        block = own;
        begin(count, columns.length);
        System.arraycopy(positions, 0, rows, 0, count);
        for (int column = 0; column < columns.length; column++) {
            hasNumbers = column > 0;
            append(columns[column], count, ColumnStore.UNEVEN);
        }
        return own;
    }

    /**
     * Fills each block with the rows whose positions end at its place in {@code ends}. It takes one column for all of them
     * before the next, so only that column need fit the cache.
     */
    public void encodeEach(RowStore store, int[] positions, int[] ends, List<Bytes> blocks) {
        Column[] columns = store.columns();
        for (int index = 0, from = 0; index < blocks.size(); from = ends[index++]) {
            block = blocks.get(index);
            begin(ends[index] - from, columns.length);
        }
        for (int column = 0; column < columns.length; column++) {
            int commonLength = store.commonLength(column);
            for (int index = 0, from = 0; index < blocks.size(); from = ends[index++]) {
                System.arraycopy(positions, from, rows, 0, ends[index] - from);
                block = blocks.get(index);
                hasNumbers = column > 0;
                append(columns[column], ends[index] - from, commonLength);
            }
        }
    }

    private void begin(int count, int columns) {
        block.clear().appendVarint(count);
        if (columns == 0) {
            // A row takes a byte all the same, since work is shared out by bytes.
            Arrays.fill(block.reserve(count), block.length(), block.length() + count, (byte) 0);
            block.setLength(block.length() + count);
        }
    }

    private void append(Column column, int count, int commonLength) {
        appendNulls(column, count);
        if (column.width() > 0) {
            Positions.gather(column.bits(), rows, count, numbers, 0);
            appendNumbers(count, column.width());
        } else if (commonLength == ColumnStore.UNEVEN) {
            appendBytes(column, count);
        } else {
            appendEvenBytes(column.bytes(), count, commonLength);
        }
    }

    private void appendNulls(Column column, int count) {
        block.appendByte(column.hasNulls() ? 1 : 0);
        boolean[] nulls = column.nulls();
        for (int first = 0; column.hasNulls() && first < count; first += Byte.SIZE) {
            int flags = 0;
            for (int index = first; index < Math.min(count, first + Byte.SIZE); index++) {
                flags |= (nulls[rows[index]] ? 1 : 0) << (index & 7);
            }
            block.appendByte(flags);
        }
    }

    /** Returns their width. */
    private int appendNumbers(int count, int mostBytes) {
        long[] all = numbers;
        long first = all[0];
        long differences = hasNumbers ? 0 : 1;
        hasNumbers = true;
        for (int index = 0; index < count; index++) {
            differences |= all[index] ^ first;
        }
        int width = Math.min(mostBytes, Long.BYTES - Long.numberOfLeadingZeros(differences) / Byte.SIZE);
        block.appendByte(width).appendVarint(width == mostBytes ? 0 : Varints.fromSigned(first >> (width * Byte.SIZE)));
        byte[] target = block.reserve((long) width * count);
        int at = block.length();
        for (int index = width == 0 ? count : 0; index < count; index++, at += width) {
            Words.putLong(target, at, all[index]);
        }
        block.setLength(at);
        return width;
    }

    /** Such values are found without their ranges. */
    private void appendEvenBytes(byte[] source, int count, int length) {
        Arrays.fill(numbers, 0, count, length);
        if (appendNumbers(count, Integer.BYTES) == 0 && length == Long.BYTES) {
            for (int index = 0; index < count; index++) {
                numbers[index] = Words.getLong(source, rows[index] * Long.BYTES);
            }
            appendNumbers(count, Long.BYTES);
            return;
        }
        byte[] target = block.reserve((long) count * length);
        int at = block.length();
        for (int index = 0; index < count; index++, at += length) {
            Words.copy(source, rows[index] * length, target, at, length);
        }
        block.setLength(at);
    }

    private void appendBytes(Column column, int count) {
        Positions.gather(column.bits(), rows, count, ranges, 0);
        long total = 0;
        for (int index = 0; index < count; index++) {
            numbers[index] = (int) ranges[index];
            total += numbers[index];
        }
        byte[] source = column.bytes();
        if (appendNumbers(count, Integer.BYTES) == 0 && numbers[0] == Long.BYTES) {
            for (int index = 0; index < count; index++) {
                numbers[index] = Words.getLong(source, (int) (ranges[index] >>> Integer.SIZE));
            }
            appendNumbers(count, Long.BYTES);
            return;
        }
        byte[] target = block.reserve(total);
        int at = block.length();
        for (int index = 0; index < count; index++) {
            Words.copy(source, (int) (ranges[index] >>> Integer.SIZE), target, at, (int) ranges[index]);
            at += (int) ranges[index];
        }
        block.setLength(at);
    }
}
