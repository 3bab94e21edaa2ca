package dev.tarn.core.vector;

import dev.tarn.core.type.Limits;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.stream.Stream;

/** Rows that are kept by their columns, so that a batch can be deferred to them and nothing is decoded. */
public final class RowStore {
    private final ColumnStore[] stores;
    private final Column[] columns;
    private int size;

    public RowStore(List<Type> schema, int expectedRows) {
        stores =
                schema.stream().map(type -> new ColumnStore(type, expectedRows)).toArray(ColumnStore[]::new);
        columns = Stream.of(stores).map(ColumnStore::column).toArray(Column[]::new);
    }

    public int size() {
        return size;
    }

    public Column[] columns() {
        return columns;
    }

    public ColumnSource source(int column) {
        return stores[column];
    }

    public void append(Column[] source, int count) {
        for (int index = 0; index < stores.length; index++) {
            stores[index].append(source[index], count);
        }
        size += count;
    }

    /** Copies the source's rows {@code rows[0]} up to {@code rows[count]}. */
    public void append(Column[] source, int[] rows, int count) {
        for (int index = 0; index < stores.length; index++) {
            stores[index].append(source[index], rows, count);
        }
        size += count;
    }

    public long liveBytes() {
        long bytes = 0;
        for (ColumnStore store : stores) {
            bytes += store.liveBytes();
        }
        return bytes;
    }

    int commonLength(int column) {
        return stores[column].commonLength();
    }

    /** The most that a loop which picks rows from one column reaches into. */
    public long bytesOfLargestColumn() {
        long bytes = 0;
        for (ColumnStore store : stores) {
            boolean needsBits = store.column().width() > 0 || store.commonLength() == ColumnStore.UNEVEN;
            bytes = Math.max(
                    bytes, needsBits ? store.liveBytes() : store.column().varyingBytes(size));
        }
        return bytes;
    }

    /** No row has more bytes in its values of varying width. */
    public long widestRow() {
        long bytes = 0;
        for (ColumnStore store : stores) {
            bytes += store.longest();
        }
        return bytes;
    }

    /**
     * Where a batch ends that starts with {@code rows[from]}, takes at most those up to {@code rows[to]}, and has so many more
     * bytes beside each.
     */
    public int batchEnd(int[] rows, int from, int to, long moreBytes) {
        return endWithin(Limits.BATCH_BYTES, rows, from, to, moreBytes);
    }

    /** The same for a run that takes no more rows once it has so many bytes. */
    public int endWithin(int mostBytes, int[] rows, int from, int to, long moreBytes) {
        if ((widestRow() + moreBytes) * (to - from) <= mostBytes) {
            return to;
        }
        int end = from;
        for (long bytes = 0; end < to && bytes < mostBytes; end++) {
            bytes += moreBytes + varyingBytes(rows[end]);
        }
        return end;
    }

    public long varyingBytes(int row) {
        long bytes = 0;
        for (Column column : columns) {
            bytes += column.width() == 0 ? column.length(row) : 0;
        }
        return bytes;
    }

    /** Says that it will never change again, which makes each column a dictionary. */
    public void sealForGood() {
        Stream.of(stores).forEach(ColumnStore::sealForGood);
    }

    public void clear() {
        for (ColumnStore store : stores) {
            store.clear();
        }
        size = 0;
    }
}
