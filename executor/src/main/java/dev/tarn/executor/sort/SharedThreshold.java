package dev.tarn.executor.sort;

import dev.tarn.core.plan.Plan;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.RowOrder;
import org.jspecify.annotations.Nullable;

/**
 * The best value of a sort's first key that any of its vertices in this process has enough rows up to. No row after that value
 * can be among the first of them all.
 */
public final class SharedThreshold {
    /** One row, which is never changed. */
    private volatile @Nullable Column value;

    @Nullable
    Column value() {
        return value;
    }

    synchronized void lowerTo(Plan.SortKey key, Column column, int row) {
        Column best = value;
        if (best == null || RowOrder.compare(key, column, row, best, 0) < 0) {
            var copy = new Column(column.type(), 1);
            copy.copy(column, row, 0);
            value = copy;
        }
    }
}
