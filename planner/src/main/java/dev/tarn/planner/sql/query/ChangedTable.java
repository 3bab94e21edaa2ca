package dev.tarn.planner.sql.query;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Field;
import java.util.List;
import java.util.function.BiFunction;

/**
 * The table of a DELETE, an UPDATE or a MERGE.
 *
 * @param rows show its columns in SQL's types, and hide any others
 * @param storedAt for each column, the one of the rows that has its values as they are stored
 * @param toStored converts a value for the column of that number
 */
public record ChangedTable(
        String name, Relation rows, List<Integer> storedAt, BiFunction<Expr, Integer, Expr> toStored) {
    public List<Field> columns() {
        return rows.fields().subList(0, rows.shown());
    }
}
