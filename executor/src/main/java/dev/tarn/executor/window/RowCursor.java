package dev.tarn.executor.window;

import dev.tarn.core.operator.Workspace;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;

/** Reads a window's rows by their position. In a window that is sliced, that may never go back. */
interface RowCursor {
    /** A column keeps room in proportion to its rows, so one of a single row would be made anew for each long value. */
    int CELL_ROWS = 64;

    /** A column whose row 0 is the value at that position. */
    Column at(long position, int column);

    /** A column for one value at a time. */
    static Column newCell(Type type, Workspace workspace) {
        return workspace.newColumn(type, CELL_ROWS);
    }
}
