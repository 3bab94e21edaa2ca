package dev.tarn.executor.window;

import dev.tarn.core.vector.Column;

/** Reads a window's rows by their position. In a window that is sliced, that may never go back. */
interface RowCursor {
    /** A column whose row 0 is the value at that position. */
    Column at(long position, int column);
}
