package dev.tarn.engine;

import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Takes the rows of a SQL script's queries, in the script's order. */
public interface ResultReader {
    /**
     * One of them.
     *
     * @param number counts from 0
     * @param types of its columns, as SQL names them
     */
    record Query(int number, List<String> types) {}

    /** Each query has one root, which is refilled for each of its batches. It is given at least once. */
    void read(Query query, VectorSchemaRoot batch);
}
