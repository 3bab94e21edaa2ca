package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.Mismatch;
import dev.tarn.core.vector.Column;

/** The values of a page that are not null, in order. A broken page throws {@link Damage}. */
interface PageValues {
    /** Passes over the value even if it throws a {@link Mismatch}. */
    void next(Converter value);

    /** Passes over so many, unless the page is of {@link RareValues}. */
    default void skip(int count) {
        throw new IllegalStateException("these values must all be read");
    }

    /** Fills or defers an empty column's first rows at once if no value needs converting or fails, and says whether it did. */
    default boolean readAll(Column column, int rows) {
        return false;
    }

    /** The same for rows of which only so many have a value. Their {@code presence} is 1, and that of the nulls 0. */
    default boolean readAll(Column column, int rows, int[] presence, int values) {
        if (!readAll(column, values)) {
            return false;
        }
        column.spreadOverNulls(values, presence, rows);
        return true;
    }
}
