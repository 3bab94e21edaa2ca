package dev.tarn.executor.shuffle;

import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.executor.hash.Keys;
import java.util.List;

/** Spreads rows over buckets by the hash of their leading columns. With none, they all go to bucket 0 in order. */
public final class ShuffleWriter implements Operator {
    private final HashBits bits;
    private final List<Integer> keys;
    private final BucketWriter writer;
    private final long[] hashes;
    private final int[] bucketOfRow;

    public ShuffleWriter(List<Type> schema, int keyCount, HashBits bits, Workspace workspace, BlockSink sink) {
        this.bits = bits;
        keys = Plan.leading(keyCount);
        writer = new BucketWriter(schema, keyCount == 0 ? 1 : bits.buckets(), workspace, sink);
        hashes = new long[workspace.batchRows()];
        bucketOfRow = new int[workspace.batchRows()];
    }

    @Override
    public void accept(Batch batch) {
        int rows = batch.rows();
        Keys.hash(batch.columns(keys), 0, rows, hashes);
        for (int row = 0; row < rows; row++) {
            bucketOfRow[row] = bits.bucketOf(hashes[row]);
        }
        writer.append(batch, bucketOfRow);
    }

    @Override
    public void finish() {
        writer.finish();
    }
}
