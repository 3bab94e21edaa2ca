package dev.tarn.connectors.output;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.format.Layout;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.spill.BlockSink;

/** Compresses what an encoder gives, and writes it as blocks. */
final class PieceWriter implements Layout.PieceSink {
    private final Packer packer;
    private final BlockSink blocks;
    private final RowSampler sampler;
    private String path = "";

    PieceWriter(Sink.File file, RowSampler sampler, BlockSink blocks) {
        packer = new Packer(file.compression());
        this.sampler = sampler;
        this.blocks = blocks;
    }

    /** Names the file of a partitioned output that the next pieces are for. */
    void switchTo(String newPath) {
        path = newPath;
    }

    @Override
    public void write(Bytes content, Bytes note) {
        Piece.appendTrailer(content, path, packer.pack(content, note), sampler.take());
        blocks.write(0, content.array(), content.length());
        content.clear();
    }
}
