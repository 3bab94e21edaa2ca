package dev.tarn.executor.window;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.spill.BucketStore;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.BlockEncoder;
import dev.tarn.core.vector.Positions;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Batches that are written once and then read by any number of cursors. They last as long as the workspace. */
final class RowSpool {
    private final List<Integer> columns;
    private final BucketStore store;
    private final BucketStore.Writer writer;
    private final BlockEncoder encoder;
    /** The number of each block's first row, and then of all rows. */
    private long[] firstRows = new long[1];

    private int blockCount;

    RowSpool(int width, Workspace workspace) {
        columns = Plan.leading(width);
        store = workspace.newBuckets(1);
        writer = store.newWriter();
        encoder = new BlockEncoder(workspace.batchRows());
    }

    void add(Batch batch) {
        Bytes block = encoder.encode(batch.columns(columns), Positions.inOrder(batch.rows()), batch.rows());
        writer.write(0, block.array(), block.length());
        firstRows = Capacities.atLeast(firstRows, blockCount + 2);
        firstRows[blockCount + 1] = firstRows[blockCount] + batch.rows();
        blockCount++;
    }

    void finish() {
        writer.accept();
    }

    int blockCount() {
        return blockCount;
    }

    int blockOf(long row) {
        int found = Arrays.binarySearch(firstRows, 0, blockCount, row);
        return found >= 0 ? found : -found - 2;
    }

    long firstRowOf(int block) {
        return firstRows[block];
    }

    IntFunction<byte[]> blocks() {
        return store.readByNumber(0);
    }
}
