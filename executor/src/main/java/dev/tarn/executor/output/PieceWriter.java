package dev.tarn.executor.output;

import dev.tarn.executor.bytes.Bytes;
import dev.tarn.executor.format.Layout;
import dev.tarn.executor.plan.Sink;
import dev.tarn.executor.spill.BlockSink;

/** Compresses what an encoder gives, and writes it as blocks. */
final class PieceWriter implements Layout.PieceSink {
    private final Packer packer;
    private final BlockSink blocks;
    private String path = "";

    PieceWriter(Sink.File file, BlockSink blocks) {
        packer = new Packer(file.compression());
        this.blocks = blocks;
    }

    /** Names the file of a partitioned output that the next pieces are for. */
    void switchTo(String newPath) {
        path = newPath;
    }

    @Override
    public void write(Bytes content, Bytes note) {
        Piece.appendTrailer(content, path, packer.pack(content, note));
        blocks.write(0, content.array(), content.length());
        content.clear();
    }
}
