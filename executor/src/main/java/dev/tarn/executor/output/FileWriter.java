package dev.tarn.executor.output;

import dev.tarn.executor.batch.Batch;
import dev.tarn.executor.format.Layout;
import dev.tarn.executor.operator.Operator;
import dev.tarn.executor.operator.Workspace;
import dev.tarn.executor.plan.Sink;
import dev.tarn.executor.spill.BlockSink;

/** Writes a vertex's rows as pieces of one file. */
public final class FileWriter implements Operator {
    private final Layout.Encoder encoder;

    public FileWriter(Sink.File file, Workspace workspace, BlockSink blocks) {
        encoder = Layouts.of(file).newEncoder(workspace, new PieceWriter(file, blocks));
    }

    @Override
    public void accept(Batch batch) {
        encoder.append(batch, 0, batch.rows());
    }

    @Override
    public void finish() {
        encoder.flush();
    }
}
