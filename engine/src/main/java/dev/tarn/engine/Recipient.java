package dev.tarn.engine;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Who takes the rows that a job gives back, and does not write to a place that its script names. */
sealed interface Recipient {
    /** That of the results of SQL's queries. */
    default ResultFormat format() {
        return ResultFormat.CSV;
    }

    record Nobody() implements Recipient {}

    /** It takes one of U-SQL's rowsets, before the commit. */
    record OfRowset(String name, Consumer<VectorSchemaRoot> reader) implements Recipient {}

    /** It takes the results after the commit. */
    record Reader(ResultFormat format, QueryResult.Reader reader, boolean takesJustOne) implements Recipient {}

    /** The results are committed to it, with the job's outputs. */
    record Folder(ResultFormat format, Path folder) implements Recipient {}
}
