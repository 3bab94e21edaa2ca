package dev.tarn.core.vector;

import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.type.Type;

/** A column that grows, as a table or a shuffle collects rows. Any threads may read it while none adds to it. */
public final class ColumnStore implements ColumnSource {
    /** What a row takes, apart from content of varying width. */
    public static final int BYTES_PER_ROW = Long.BYTES + 1;

    static final int UNEVEN = -1;

    /** The rows so far foretell the bytes of at most so many times as many. */
    private static final int FORESIGHT = 8;

    private final Column column;
    private final int expectedRows;
    private int size;
    private int longest;
    private boolean isDictionary;

    public ColumnStore(Type type, int expectedRows) {
        column = new Column(type, expectedRows);
        this.expectedRows = expectedRows;
    }

    /** Its arrays change as it grows. */
    public Column column() {
        return column;
    }

    /** The most bytes that a value of varying width has. */
    int longest() {
        return longest;
    }

    /** The length of every value of varying width, or {@link #UNEVEN}. */
    int commonLength() {
        return column.varyingBytes(size) == (long) size * longest ? longest : UNEVEN;
    }

    long liveBytes() {
        return (long) size * BYTES_PER_ROW + column.varyingBytes(size);
    }

    /** Copies the source's first rows. */
    void append(Column source, int count) {
        makeRoom(count);
        if (source.hasNulls()) {
            System.arraycopy(source.nulls(), 0, column.nullsToSet(), size, count);
        }
        if (column.width() == 0 && !source.isView()) {
            takeAdjacent(source, count);
        } else {
            System.arraycopy(source.bits(), 0, column.bits(), size, count);
            take(source, count);
        }
    }

    private void takeAdjacent(Column source, int count) {
        long at = column.varyingBytes(size);
        long length = source.varyingBytes(count);
        makeRoomForBytes(at + length, size + count);
        System.arraycopy(source.bytes(), 0, column.bytes(), (int) at, (int) length);
        long[] from = source.bits();
        long[] to = column.bits();
        long shift = at << Integer.SIZE;
        int most = longest;
        for (int row = 0, first = size; row < count; row++) {
            to[first + row] = from[row] + shift;
            most = Math.max(most, (int) from[row]);
        }
        longest = most;
        size += count;
    }

    /** Copies the source's rows {@code rows[0]} up to {@code rows[count]}. */
    void append(Column source, int[] rows, int count) {
        makeRoom(count);
        if (source.hasNulls()) {
            Positions.gather(source.nulls(), rows, count, column.nullsToSet(), size);
        }
        Positions.gather(source.bits(), rows, count, column.bits(), size);
        take(source, count);
    }

    private void makeRoom(int count) {
        if (size + count > column.bits().length) {
            column.growRows(Capacities.grown(column.bits().length, (long) size + count));
        }
    }

    /** Takes so many new rows, whose ranges are still of the source's bytes. */
    private void take(Column source, int count) {
        int first = size;
        size += count;
        if (column.width() > 0) {
            return;
        }
        int at = (int) column.varyingBytes(first);
        long end = at;
        int most = longest;
        for (int row = first, rows = size; row < rows; row++) {
            end += column.length(row);
            most = Math.max(most, column.length(row));
        }
        longest = most;
        makeRoomForBytes(end, size);
        byte[] origin = source.bytes();
        byte[] bytes = column.bytes();
        for (int row = first, rows = size; row < rows; row++) {
            int length = column.length(row);
            Words.copy(origin, column.start(row), bytes, at, length);
            column.setRange(row, at, length);
            at += length;
        }
    }

    private void makeRoomForBytes(long bytes, int rows) {
        if (bytes > column.byteCapacity()) {
            column.growBytes(roomFor(bytes, rows));
        }
    }

    /** Doubling would leave a large table with up to twice what it needs, and three times as it grows. */
    private long roomFor(long bytes, int rows) {
        if (rows > expectedRows) {
            return Math.max(bytes, 2L * column.byteCapacity());
        }
        double foreseen = (double) bytes * expectedRows / rows;
        double trusted = (double) FORESIGHT * bytes;
        return (long) (1.1 * (foreseen > trusted ? Math.min(trusted, foreseen / 4) : foreseen));
    }

    /** Says that it will never change again, so that what is worked out for one of its rows stays true. */
    void sealForGood() {
        isDictionary = true;
    }

    void clear() {
        column.empty();
        size = 0;
        longest = 0;
    }

    @Override
    public void copyTo(Column target, int[] positions, int count) {
        target.gather(column, positions, count);
    }

    @Override
    public boolean mayHaveNulls() {
        return column.hasNulls();
    }

    @Override
    public boolean hasCodes() {
        return isDictionary;
    }

    @Override
    public Codes codes(int[] positions, int count) {
        return new Codes(this, size, positions);
    }
}
