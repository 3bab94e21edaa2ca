package dev.tarn.core.vector;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Capacities;
import org.jspecify.annotations.Nullable;

/**
 * A column's values, whether it has been filled or not. Through a chain of filters and joins, only positions are worked
 * out, and a value is taken once, from where it lies, for the rows that are left.
 */
final class Deferral implements ColumnSource {
    private static final int[] NONE = {};

    private final Column column;
    private @Nullable Runnable loader;
    /** It stays after the column was filled, since it may still have the values as codes or as scaled longs. */
    private @Nullable ColumnSource source;

    private boolean isFilled;
    private int[] positions = NONE;
    private int count;
    private int[] scratch = NONE;

    Deferral(Column column) {
        this.column = column;
    }

    void start(ColumnSource newSource, int[] newPositions, int newCount) {
        source = newSource;
        positions = newPositions;
        count = newCount;
        isFilled = false;
    }

    void postpone(Runnable newLoader) {
        loader = newLoader;
    }

    void cancel() {
        loader = null;
        source = null;
    }

    private @Nullable ColumnSource source() {
        Runnable pending = loader;
        if (pending != null) {
            loader = null;
            pending.run();
        }
        return source;
    }

    /** Null if the column itself has the values. */
    private @Nullable ColumnSource pendingSource() {
        ColumnSource origin = source();
        return isFilled ? null : origin;
    }

    void fill() {
        ColumnSource origin = pendingSource();
        if (origin != null) {
            isFilled = true;
            origin.copyTo(column, positions, count);
        }
    }

    boolean copyAllTo(ScaledLongs target, int rows) {
        ColumnSource origin = source();
        if (origin != null && origin.copyTo(target, positions, rows)) {
            return true;
        }
        fill();
        return target.decode(column, Positions.inOrder(rows), rows);
    }

    @Override
    public void copyTo(Column target, int[] rows, int rowCount) {
        ColumnSource origin = pendingSource();
        if (origin == null) {
            target.gather(column, rows, rowCount);
        } else {
            origin.copyTo(target, positionsOf(rows, rowCount), rowCount);
        }
    }

    @Override
    public boolean copyTo(ScaledLongs target, int[] rows, int rowCount) {
        ColumnSource origin = source();
        return (origin != null && origin.copyTo(target, positionsOf(rows, rowCount), rowCount))
                || ((origin == null || isFilled) && target.decode(column, rows, rowCount));
    }

    @Override
    public boolean mayHaveNulls() {
        ColumnSource origin = pendingSource();
        return origin == null ? column.hasNulls() : origin.mayHaveNulls();
    }

    @Nullable
    Codes allCodes() {
        return hasCodes() ? requireNonNull(source).codes(positions, count) : null;
    }

    @Override
    public boolean hasCodes() {
        ColumnSource origin = source();
        return origin != null && origin.hasCodes();
    }

    @Override
    public Codes codes(int[] rows, int rowCount) {
        return requireNonNull(source).codes(positionsOf(rows, rowCount), rowCount);
    }

    @SuppressWarnings("ReferenceEquality") // Comparing the contents would cost what it saves.
    private int[] positionsOf(int[] rows, int rowCount) {
        if (positions == Positions.inOrder(0)) {
            return rows;
        }
        scratch = Capacities.atLeast(scratch, rowCount);
        Positions.gather(positions, rows, rowCount, scratch);
        return scratch;
    }
}
