package dev.tarn.core.bytes;

import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.ColumnStore;
import java.util.List;

/** The size of a join's table, on which the planner and the operator must agree. */
public final class JoinTables {
    private JoinTables() {}

    /** What one takes at most, if its rows took {@code encodedBytes} in a shuffle of these types. */
    public static long bytesFor(JoinSpec.Side side, List<Type> shuffled, long rows, long encodedBytes) {
        // Values of varying width that all have eight bytes are packed as numbers, and may take no room at all.
        long packable =
                shuffled.stream().filter(type -> type.kind().width() == 0).count();
        long perRow = packable * Long.BYTES
                + (long) side.columns().size() * ColumnStore.BYTES_PER_ROW
                + Integer.BYTES
                + side.indexBytesPerRow();
        return encodedBytes + encodedBytes / 4 + rows * perRow + HashSlots.countFor(rows) * (Long.BYTES + 1L);
    }
}
