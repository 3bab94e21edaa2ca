package dev.tarn.connectors.compression;

import dev.tarn.core.bytes.BulkInputStream;
import dev.tarn.core.file.CompressedRange;
import dev.tarn.core.result.Checksums;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The content of bzip2, from a checkpoint to the file's end. One wrong bit garbles a whole block, which would be reported as
 * bad rows. So a block is held back until it has passed its check, unless long runs make it too large for that.
 */
final class Bzip2Stream extends BulkInputStream {
    private static final int MOST_HELD_BYTES = 2 << 20;

    static final int MEMORY_BYTES = Bzip2Blocks.MEMORY_BYTES + 2 * MOST_HELD_BYTES;

    private final InputStream source;
    private final CompressedRange range;
    private @Nullable Bzip2Blocks blocks;
    private byte[] held = {};
    private int position;
    private boolean hasEnded;
    private volatile @Nullable Checksums checksums;

    /** The source stands at the range's first byte. */
    Bzip2Stream(InputStream source, CompressedRange range) {
        this.source = source;
        this.range = range;
    }

    /** Empty until the stream has passed the end of its range. */
    Optional<Checksums> checksums() {
        return Optional.ofNullable(checksums);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        while (position == held.length) {
            if (!holdMore()) {
                return -1;
            }
        }
        int count = Math.min(length, held.length - position);
        System.arraycopy(held, position, target, offset, count);
        position += count;
        return count;
    }

    private boolean holdMore() throws IOException {
        if (blocks == null) {
            blocks = new Bzip2Blocks(source, range.from().bit());
        }
        if (held.length < MOST_HELD_BYTES && !hasEnded) {
            hasEnded = !blocks.nextBlock();
            if (checksums == null && (hasEnded || blocks.blockBit() == range.toBit())) {
                checksums = blocks.checksums();
            }
        }
        if (!hasEnded) {
            held = blocks.readNBytes(MOST_HELD_BYTES);
            position = 0;
        }
        return !hasEnded;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
