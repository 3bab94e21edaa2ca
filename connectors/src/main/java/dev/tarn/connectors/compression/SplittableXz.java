package dev.tarn.connectors.compression;

import dev.tarn.connectors.gzip.Survey;
import dev.tarn.core.file.Checkpoint;
import dev.tarn.core.file.CompressedRange;
import java.io.IOException;
import java.util.stream.IntStream;
import org.tukaani.xz.SeekableXZInputStream;
import org.tukaani.xz.XZIOException;

/** Enters xz at a block. The file's index says where each is and what it holds, so a survey decodes nothing. */
final class SplittableXz implements SplittableCodec {
    /** Enough for a quarter of a million blocks. */
    private static final int MOST_INDEX_KB = 4 << 10;

    // Each vertex reads the index of every stream in the file, with three seeks for each.
    private static final int MOST_LOCAL_SEEKS = 1 + 3 * 256;
    private static final int MOST_REMOTE_SEEKS = 1 + 3 * 4;

    @Override
    public int countFrames(StoredBytes stored) throws IOException {
        try (var source = new SeekableBytes(stored, stored.file().isRemote() ? MOST_REMOTE_SEEKS : MOST_LOCAL_SEEKS)) {
            return new SeekableXZInputStream(source, MOST_INDEX_KB).getBlockCount();
        } catch (XZIOException | SeekableBytes.TooManySeeks unusableIndex) {
            return 1;
        }
    }

    @Override
    public long guessStart(StoredBytes stored, long fromBit, long endBit) throws IOException {
        try (var source = new SeekableBytes(stored)) {
            return firstFrom(fromBit, new SeekableXZInputStream(source)).bit();
        }
    }

    @Override
    public Survey survey(StoredBytes stored, long fromBit, long endBit) throws IOException {
        try (var source = new SeekableBytes(stored)) {
            var index = new SeekableXZInputStream(source);
            Checkpoint next = firstFrom(endBit, index);
            return new Survey(
                    next.bit(), next.offset() - firstFrom(fromBit, index).offset(), "");
        }
    }

    private static Checkpoint firstFrom(long bit, SeekableXZInputStream index) {
        return IntStream.range(0, index.getBlockCount())
                .mapToObj(
                        block -> new Checkpoint(index.getBlockCompPos(block) * Byte.SIZE, index.getBlockPos(block), ""))
                .filter(block -> block.bit() >= bit)
                .findFirst()
                .orElse(new Checkpoint(Checkpoint.NONE, index.length(), ""));
    }

    @Override
    public RangeContent open(StoredBytes stored, CompressedRange range, long contentBytes) {
        return RangeContent.ofWholeFrames(
                Decoders.alone(
                        stored.windows(),
                        decoders -> decoders.xz(
                                new SeekableBytes(stored), range.from().offset())),
                contentBytes);
    }
}
