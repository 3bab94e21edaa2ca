package dev.tarn.core.vector;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Columns of equal length. One whose filling was {@link Column#defer deferred} is filled when it is first asked for. */
public final class Batch {
    private final Column[] columns;
    private int rows;

    /** The batch reads the array as it stands at the time, so its owner may swap columns in it. */
    public Batch(Column[] columns) {
        this.columns = columns;
    }

    public Column column(int index) {
        return columns[index].filled();
    }

    public Column[] columns(List<Integer> indexes) {
        var chosen = new Column[indexes.size()];
        for (int index = 0; index < chosen.length; index++) {
            chosen[index] = column(indexes.get(index));
        }
        return chosen;
    }

    /** The column for another batch to hold, which will have it filled if need be. */
    public Column unfilled(int index) {
        return columns[index];
    }

    /** What a column's rows can be deferred to. */
    public ColumnSource source(int index) {
        return columns[index].deferral();
    }

    public @Nullable Codes codes(int index) {
        return columns[index].deferral().allCodes();
    }

    public int width() {
        return columns.length;
    }

    public int rows() {
        return rows;
    }

    public void clear() {
        for (Column column : columns) {
            column.clear();
        }
        rows = 0;
    }

    /** Ends a refill. */
    public Batch seal(int rowCount) {
        rows = rowCount;
        return this;
    }

    /** Stands for the source's rows {@code selected[0]} up to {@code selected[count]}, while those stay as they are. */
    public Batch select(Batch source, int[] selected, int count) {
        for (int index = 0; index < columns.length; index++) {
            columns[index].defer(source.source(index), selected, count);
        }
        return seal(count);
    }

    /** Bytes that the values of varying width take in the first {@code rowCount} rows. */
    public long varyingBytes(int rowCount) {
        long bytes = 0;
        for (Column column : columns) {
            bytes += column.filled().varyingBytes(rowCount);
        }
        return bytes;
    }
}
