package dev.tarn.connectors.output;

import dev.tarn.core.format.Layout;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.vector.Batch;

/** Writes a vertex's rows as pieces of one file. */
public final class FileWriter implements Operator {
    private final RowSampler sampler;
    private final Layout.Encoder encoder;

    public FileWriter(Sink.File file, Layout layout, Workspace workspace, BlockSink blocks) {
        sampler = new RowSampler(file);
        sampler.startFile();
        encoder = layout.newEncoder(workspace, new PieceWriter(file, sampler, blocks));
    }

    @Override
    public void accept(Batch batch) {
        sampler.add(batch, 0, batch.rows());
        encoder.append(batch, 0, batch.rows());
    }

    @Override
    public void finish() {
        encoder.flush();
    }
}
