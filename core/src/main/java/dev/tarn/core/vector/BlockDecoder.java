package dev.tarn.core.vector;

import dev.tarn.core.bytes.Varints;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.type.Type;
import java.util.Arrays;
import java.util.List;

/** Reads the rows of a block that {@link BlockEncoder} wrote, in their order. */
public final class BlockDecoder {
    private final Cursor[] cursors;
    private byte[] block = new byte[0];
    private int rows;
    private int position;

    /** Where some numbers lie in the block. */
    private final class Numbers {
        private int start;
        private int width;
        private long shared;
        private long mask;

        /** Returns where they end. */
        int open(int at, int fullWidth) {
            width = block[at];
            shared = Varints.toSigned(Varints.read(block, at + 1)) << (width * Byte.SIZE);
            // A value of its type's full width has its sign in those bytes.
            mask = width == fullWidth ? -1 : ~(-1L << (width * Byte.SIZE));
            start = Varints.skip(block, at + 1);
            return start + rows * width;
        }

        void read(int from, int count, long[] target, int at) {
            if (width == 0) {
                Arrays.fill(target, at, at + count, shared);
                return;
            }
            byte[] source = block;
            int step = width;
            int unused = Long.SIZE - step * Byte.SIZE;
            long low = mask;
            long high = shared;
            for (int index = at, place = start + from * step; index < at + count; index++, place += step) {
                target[index] = (Words.getLong(source, place) << unused >> unused & low) | high;
            }
        }

        int sum(int from, int count) {
            int low = (int) mask;
            int sum = count * (int) shared;
            for (int index = width == 0 ? count : 0, at = start + from * width; index < count; index++, at += width) {
                sum += Words.getInt(block, at) & low;
            }
            return sum;
        }
    }

    /** Where one column's parts lie in the block. */
    private final class Cursor {
        private final int typeWidth;
        private final Numbers numbers = new Numbers();
        private final Numbers words = new Numbers();
        /** 0 if it has no nulls. */
        private int nullsAt;

        private boolean hasWords;
        private int bytesAt;
        private int bytesEnd;

        Cursor(Type type) {
            typeWidth = type.kind().width();
        }

        /** Returns where the column ends. */
        int open(int start) {
            nullsAt = block[start] == 0 ? 0 : start + 1;
            int numbersAt = start + 1 + (nullsAt == 0 ? 0 : (rows + 7) / Byte.SIZE);
            if (typeWidth > 0) {
                return numbers.open(numbersAt, typeWidth);
            }
            bytesAt = numbers.open(numbersAt, Integer.BYTES);
            hasWords = numbers.width == 0 && numbers.shared == Long.BYTES;
            bytesEnd = hasWords ? words.open(bytesAt, Long.BYTES) : bytesAt + numbers.sum(0, rows);
            return bytesEnd;
        }

        /** Returns how many bytes of varying width it read. */
        int read(Column column, int firstRow, int count) {
            if (nullsAt != 0) {
                boolean[] nulls = column.nullsToSet();
                for (int index = 0, row = position; index < count; index++, row++) {
                    nulls[firstRow + index] = (block[nullsAt + (row >>> 3)] >> (row & 7) & 1) != 0;
                }
            }
            if (typeWidth > 0) {
                numbers.read(position, count, column.bits(), firstRow);
                return 0;
            }
            return hasWords ? readWords(column, firstRow, count) : readBytes(column, firstRow, count);
        }

        private int readWords(Column column, int firstRow, int count) {
            int place = column.claim(firstRow, count * Long.BYTES);
            byte[] bytes = column.bytes();
            long[] values = column.bits();
            words.read(position, count, values, firstRow);
            for (int row = firstRow; row < firstRow + count; row++, place += Long.BYTES) {
                Words.putLong(bytes, place, values[row]);
                column.setRange(row, place, Long.BYTES);
            }
            return count * Long.BYTES;
        }

        private int readBytes(Column column, int firstRow, int count) {
            int length = position + count == rows ? bytesEnd - bytesAt : numbers.sum(position, count);
            int place = column.claim(firstRow, length);
            System.arraycopy(block, bytesAt, column.bytes(), place, length);
            bytesAt += length;
            long[] lengths = column.bits();
            numbers.read(position, count, lengths, firstRow);
            for (int row = firstRow; row < firstRow + count; row++) {
                column.setRange(row, place, (int) lengths[row]);
                place += column.length(row);
            }
            return length;
        }
    }

    public BlockDecoder(List<Type> schema) {
        cursors = schema.stream().map(Cursor::new).toArray(Cursor[]::new);
    }

    public void open(byte[] newBlock) {
        block = newBlock;
        rows = (int) Varints.read(block, 0);
        position = 0;
        int at = Varints.skip(block, 0);
        for (Cursor cursor : cursors) {
            at = cursor.open(at);
        }
    }

    /** Passes over the rows that are left. */
    public void close() {
        position = rows;
    }

    public int rowsLeft() {
        return rows - position;
    }

    /** Fills an empty column with all the values of one of the block's, once. No rows may have been read. */
    public void readColumn(int index, Column column) {
        cursors[index].read(column, 0, rows);
    }

    /** Sets so many of a batch's rows to the next ones, and returns the bytes that their values of varying width take. */
    public long read(Batch batch, int firstRow, int count) {
        long bytes = 0;
        for (int index = 0; index < cursors.length; index++) {
            bytes += cursors[index].read(batch.unfilled(index), firstRow, count);
        }
        position += count;
        return bytes;
    }
}
