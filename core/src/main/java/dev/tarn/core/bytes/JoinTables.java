package dev.tarn.core.bytes;

import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.vector.ColumnStore;

/** The size of a join's table, on which the planner and the operator must agree. */
public final class JoinTables {
    private JoinTables() {}

    /** What one takes at most, if its rows took {@code encodedBytes} in a shuffle. */
    public static long bytesFor(JoinSpec.Side side, long rows, long encodedBytes) {
        long perRow =
                (long) side.columns().size() * ColumnStore.BYTES_PER_ROW + Integer.BYTES + side.indexBytesPerRow();
        return encodedBytes + encodedBytes / 4 + rows * perRow + HashSlots.countFor(rows) * (Long.BYTES + 1L);
    }
}
