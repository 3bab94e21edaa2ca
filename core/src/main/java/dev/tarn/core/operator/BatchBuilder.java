package dev.tarn.core.operator;

import dev.tarn.core.type.Limits;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import java.util.List;
import java.util.function.Consumer;

/** Collects rows that are made one at a time, and hands them on whenever the batch is full. */
public final class BatchBuilder {
    private final Batch batch;
    private final int capacity;
    private final long mostBytes;
    private final Consumer<Batch> output;
    private int rows;
    private long bytes;

    public BatchBuilder(List<Type> schema, Workspace workspace, Consumer<Batch> output) {
        batch = workspace.newBatch(schema);
        capacity = workspace.batchRows();
        // An operator takes in a whole batch before it can spill.
        mostBytes = Math.min(Limits.BATCH_BYTES, workspace.tuning().operatorBytes());
        this.output = output;
    }

    public Batch batch() {
        return batch;
    }

    /** The row to set next. */
    public int row() {
        return rows;
    }

    /** Ends a row whose values take about {@code rowBytes}. */
    public void endRow(long rowBytes) {
        endRows(1, rowBytes);
    }

    /** Ends several rows, which must not be more than the batch has room for. */
    public void endRows(int count, long rowsBytes) {
        bytes += rowsBytes;
        rows += count;
        if (rows == capacity || bytes >= mostBytes) {
            flush();
        }
    }

    public void flush() {
        if (rows > 0) {
            output.accept(batch.seal(rows));
            batch.clear();
            rows = 0;
            bytes = 0;
        }
    }
}
