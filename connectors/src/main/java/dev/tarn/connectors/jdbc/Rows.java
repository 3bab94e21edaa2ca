package dev.tarn.connectors.jdbc;

import dev.tarn.core.type.Field;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query's rows as they arrive. Those that the driver holds are counted in the memory pool. */
interface Rows extends AutoCloseable {
    List<Field> columns();

    /** Whether the column is known to be a decimal that the query works out, and not one that a table holds. */
    default boolean isComputedDecimal(int column) {
        return false;
    }

    boolean next() throws SQLException;

    /** Columns count from 0. The value is of the class that {@link Dialect#classOf} names. */
    @Nullable
    Object value(int column) throws SQLException;

    @Override
    void close() throws SQLException;
}
