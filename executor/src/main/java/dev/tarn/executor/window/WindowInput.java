package dev.tarn.executor.window;

import dev.tarn.core.operator.Workspace;
import dev.tarn.core.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a window's functions read.
 *
 * @param peers of each run of peers, its length
 */
record WindowInput(
        List<Type> schema,
        RowSpool rows,
        Runs peers,
        @Nullable Slices slices,
        Workspace workspace) {
    RowCursor newCursor() {
        return slices == null ? new SpoolCursor(rows, schema, workspace) : slices.newCursor();
    }
}
