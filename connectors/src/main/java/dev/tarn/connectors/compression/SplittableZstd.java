package dev.tarn.connectors.compression;

import com.google.common.primitives.Ints;
import dev.tarn.connectors.gzip.Survey;
import dev.tarn.core.file.CompressedRange;
import dev.tarn.core.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;

/** Enters zstd at a frame. A survey decodes, since a frame that was written as a stream does not say how much it holds. */
final class SplittableZstd implements SplittableCodec {
    /** How far a plan looks for the end of the first frame. Those of pzstd are shorter at any usual level. */
    private static final long REACH_BYTES = 16 << 20;

    private static final MagicFinder FINDER = new MagicFinder(0x28B5_2FFD, Integer.SIZE, Byte.SIZE);

    @Override
    public int countFrames(StoredBytes stored) throws IOException {
        InputFile file = stored.file();
        try (InputStream source = stored.bufferedFrom(0)) {
            var first = new ZstdFrames(source, () -> Long.MAX_VALUE, 0);
            IOUtils.skip(first, REACH_BYTES);
            if (first.frameLeftOut().isPresent()) {
                return severalOf(file.size() / first.frameLeftOut().getAsLong());
            }
            // A frame is hardly longer than its content.
            long content = first.contentBytes().orElse(Long.MAX_VALUE);
            return content > 0 && file.size() - content > content / 100 + REACH_BYTES
                    ? severalOf(file.likelyContentBytes() / content)
                    : 1;
        }
    }

    private static int severalOf(long estimate) {
        return Math.max(2, Ints.saturatedCast(estimate));
    }

    @Override
    public long guessStart(StoredBytes stored, long fromBit, long endBit) throws IOException {
        return FINDER.find(stored, fromBit, endBit);
    }

    @Override
    public Survey survey(StoredBytes stored, long fromBit, long endBit) throws IOException {
        try (var window = new DecoderWindow(stored.windows());
                InputStream source = stored.bufferedFrom(fromBit)) {
            var frames = new ZstdFrames(source, window::bytes, (endBit - fromBit + Byte.SIZE - 1) / Byte.SIZE);
            try (var content = new ZstdStream(frames, window)) {
                long bytes = stored.measure(content);
                return frames.frameLeftOut().isPresent()
                        ? new Survey(fromBit + frames.frameLeftOut().getAsLong() * Byte.SIZE, bytes, "")
                        : Survey.NO_MORE;
            }
        }
    }

    @Override
    public RangeContent open(StoredBytes stored, CompressedRange range, long contentBytes) throws IOException {
        InputStream source = stored.bufferedFrom(range.from().bit());
        return RangeContent.ofWholeFrames(
                Decoders.alone(stored.windows(), decoders -> decoders.zstd(source)), contentBytes);
    }
}
