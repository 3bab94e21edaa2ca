package dev.tarn.core.operator;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.vector.Batch;
import java.util.List;

/** One step of a pipeline. It is given batches of at least one row, and may read each only until it returns. */
@FunctionalInterface
public interface Operator {
    void accept(Batch batch);

    /** The row of its input from which it made a row of the batch that it is giving now, if it can tell. */
    default int inputRowOf(int outputRow) {
        return JobFailure.NO_ROW;
    }

    /** What any further row of its input must pass to make a difference. A scan may leave out those that do not. */
    default List<Bound> bounds() {
        return List.of();
    }

    /** No shuffle key that has arrived so far will come again. */
    default void endPartition() {}

    /** The input has ended. */
    default void finish() {}
}
