package dev.tarn.connectors.compression;

import com.google.common.primitives.Ints;
import dev.tarn.connectors.gzip.Crcs;
import dev.tarn.connectors.gzip.Survey;
import dev.tarn.core.bytes.BulkInputStream;
import dev.tarn.core.file.CompressedRange;
import dev.tarn.core.result.Checksums;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.ZipException;

/** Enters bzip2 at a block. A survey decodes, since nothing else tells how much a block holds. */
final class SplittableBzip2 implements SplittableCodec {
    private static final int LARGEST_BLOCK_BYTES = 900_000;
    private static final MagicFinder FINDER = new MagicFinder(Bzip2Blocks.BLOCK_MAGIC, Bzip2Blocks.MAGIC_BITS, 1);

    @Override
    public int countFrames(StoredBytes stored) {
        return Ints.saturatedCast(1 + stored.file().likelyContentBytes() / LARGEST_BLOCK_BYTES);
    }

    @Override
    public long guessStart(StoredBytes stored, long fromBit, long endBit) throws IOException {
        return FINDER.find(stored, fromBit, endBit);
    }

    @Override
    public Survey survey(StoredBytes stored, long fromBit, long endBit) throws IOException {
        try (var window = new DecoderWindow(stored.windows());
                InputStream source = stored.bufferedFrom(fromBit)) {
            window.growTo(Decoders.BZIP2_BYTES);
            var blocks = new Bzip2Blocks(source, fromBit);
            for (long bytes = 0; blocks.nextBlock(); bytes += stored.measure(blocks)) {
                if (blocks.blockBit() >= endBit) {
                    return new Survey(blocks.blockBit(), bytes, "");
                }
            }
            return Survey.NO_MORE;
        }
    }

    @Override
    public RangeContent open(StoredBytes stored, CompressedRange range, long contentBytes) throws IOException {
        InputStream source = stored.bufferedFrom(range.from().bit());
        var checksums = new AtomicReference<Checksums>();
        Decoders.Codec codec =
                in -> new Content(new Bzip2Blocks(in, range.from().bit()), range.toBit(), checksums);
        return new RangeContent(
                Decoders.alone(stored.windows(), decoders -> decoders.bzip2(source, codec)),
                () -> Optional.ofNullable(checksums.get()));
    }

    @Override
    public Checksums.Sum follow(Checksums.Sum open, Checksums range) throws ZipException {
        return Crcs.follow(open, range, Bzip2Blocks::concatenate);
    }

    /** Joins the blocks, and leaves the checksums of those before {@code toBit}. */
    private static final class Content extends BulkInputStream {
        private final Bzip2Blocks blocks;
        private final long toBit;
        private final AtomicReference<Checksums> checksums;
        private boolean inBlock;

        Content(Bzip2Blocks blocks, long toBit, AtomicReference<Checksums> checksums) throws IOException {
            this.blocks = blocks;
            this.toBit = toBit;
            this.checksums = checksums;
            nextBlock();
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            for (; inBlock; nextBlock()) {
                int count = blocks.read(target, offset, length);
                if (count >= 0) {
                    return count;
                }
            }
            return -1;
        }

        private void nextBlock() throws IOException {
            inBlock = blocks.nextBlock();
            if (!inBlock || blocks.blockBit() == toBit) {
                checksums.compareAndSet(null, blocks.checksums());
            }
        }
    }
}
