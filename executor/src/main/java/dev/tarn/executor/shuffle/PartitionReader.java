package dev.tarn.executor.shuffle;

import dev.tarn.core.bytes.Words;
import dev.tarn.core.operator.BatchBuilder;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.BlockDecoder;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Decodes the blocks of a partition into batches. */
public final class PartitionReader {
    private final BlockDecoder decoder;
    private final BatchBuilder builder;
    private final Workspace workspace;

    public PartitionReader(List<Type> schema, Workspace workspace, Consumer<Batch> output) {
        decoder = new BlockDecoder(schema);
        builder = new BatchBuilder(schema, workspace, output);
        this.workspace = workspace;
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
        decoder.open(block);
        while (decoder.rowsLeft() > 0) {
            int count = Math.min(decoder.rowsLeft(), workspace.batchRows() - builder.row());
            builder.endRows(count, decoder.read(builder.batch(), builder.row(), count));
        }
    }
}
