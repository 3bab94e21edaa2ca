package dev.tarn.executor.shuffle;

import dev.tarn.core.operator.Workspace;
import dev.tarn.core.spill.BucketStore;
import dev.tarn.core.spill.Buckets;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import java.util.List;

/** Rows that one vertex spreads over buckets for itself. They last as long as the workspace. */
public final class LocalShuffle {
    private final BucketStore store;
    private final BucketStore.Writer blocks;
    private final ShuffleWriter writer;

    public LocalShuffle(List<Type> schema, int keyCount, HashBits bits, Workspace workspace) {
        store = workspace.newBuckets(bits.buckets());
        blocks = store.newWriter();
        writer = new ShuffleWriter(schema, keyCount, bits, workspace, blocks);
    }

    public void add(Batch batch) {
        writer.accept(batch);
    }

    public Buckets finish() {
        writer.finish();
        blocks.accept();
        return store;
    }
}
