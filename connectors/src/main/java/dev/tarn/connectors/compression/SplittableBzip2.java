package dev.tarn.connectors.compression;

import com.google.common.primitives.Ints;
import dev.tarn.connectors.gzip.Crcs;
import dev.tarn.connectors.gzip.Survey;
import dev.tarn.core.file.CompressedRange;
import dev.tarn.core.result.Checksums;
import java.io.IOException;
import java.io.InputStream;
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
            window.growTo(Bzip2Blocks.MEMORY_BYTES);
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
        var content = new Bzip2Stream(stored.bufferedFrom(range.from().bit()), range);
        return new RangeContent(
                Decoders.alone(stored.windows(), decoders -> decoders.bzip2Of(content)), content::checksums);
    }

    @Override
    public Checksums.Sum follow(Checksums.Sum open, Checksums range) throws ZipException {
        return Crcs.follow(open, range, Bzip2Blocks::concatenate);
    }
}
