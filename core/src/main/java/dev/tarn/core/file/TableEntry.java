package dev.tarn.core.file;

import dev.tarn.core.expr.Expr;
import java.util.List;
import java.util.Map;

/**
 * What a lake table's log says of one of its data files.
 *
 * @param defaults by their names, the values of columns that the file may lack
 */
public record TableEntry(List<Deletes> deletes, Map<String, Expr.Constant> defaults) {
    public static final TableEntry NONE = new TableEntry(List.of(), Map.of());

    public TableEntry {
        deletes = List.copyOf(deletes);
        defaults = Map.copyOf(defaults);
    }

    /** Names rows that are no longer in the table, by their positions in the file from 0. */
    public sealed interface Deletes {}

    /** A deletion vector, with its length before it and its checksum after. Delta and Iceberg store it alike. */
    public record StoredVector(InputFile file, long offset) implements Deletes {}

    /** A small one that the log itself holds. */
    public record InlineVector(String base64) implements Deletes {}

    /** One of Iceberg's position delete files, which calls the data file by {@code path}. */
    public record PositionFile(InputFile file, String path) implements Deletes {}
}
