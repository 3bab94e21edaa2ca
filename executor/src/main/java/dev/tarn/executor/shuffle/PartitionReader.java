package dev.tarn.executor.shuffle;

import dev.tarn.core.bytes.Words;
import dev.tarn.core.operator.BatchBuilder;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.RowCodec;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Decodes the blocks of a partition into batches. */
public final class PartitionReader {
    private final RowCodec codec;
    private final BatchBuilder builder;
    private final Workspace workspace;
    private final int[] places;

    public PartitionReader(List<Type> schema, Workspace workspace, Consumer<Batch> output) {
        codec = RowCodec.ofRange(schema, 0, schema.size());
        builder = new BatchBuilder(schema, workspace, output);
        this.workspace = workspace;
        places = new int[workspace.batchRows()];
    }

    public void read(Partition partition) {
        read(partition, bytes -> {});
    }

    /** Tells {@code progress} the size of each block that it has decoded. */
    public void read(Partition partition, LongConsumer progress) {
        partition.forEachBlock(workspace, block -> {
            decode(block);
            progress.accept(block.length - Words.SLACK);
        });
        builder.flush();
    }

    private void decode(byte[] block) {
        int at = 0;
        while (at < block.length - Words.SLACK) {
            int start = at;
            int first = builder.row();
            int row = first;
            for (; row < places.length && at < block.length - Words.SLACK; row++) {
                places[row] = at;
                at = Math.max(at + 1, codec.skip(block, at));
            }
            codec.decodeAll(block, places, builder.batch(), first, row);
            builder.endRows(row - first, at - start);
        }
    }
}
