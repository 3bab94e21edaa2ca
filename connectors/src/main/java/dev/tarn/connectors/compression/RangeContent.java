package dev.tarn.connectors.compression;

import dev.tarn.core.result.Checksums;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * A file's content from the start of a compressed range.
 *
 * @param checksums empty until the stream has passed the end of that range. Any thread may ask.
 */
public record RangeContent(InputStream stream, Supplier<Optional<Checksums>> checksums) {
    private static final Checksums NONE_OPEN = new Checksums(Checksums.Sum.EMPTY, null, Checksums.Sum.EMPTY);

    /** For a decoder that checks each frame by itself, which it has done once it gives a byte of the next. */
    static RangeContent ofWholeFrames(InputStream decoded, long contentBytes) {
        var counted = new ProxyInputStream(decoded) {
            private long bytes;
            private volatile boolean hasPassed;

            @Override
            protected void afterRead(int count) throws IOException {
                bytes += Math.max(0, count);
                hasPassed = count < 0 || bytes > contentBytes;
            }
        };
        return new RangeContent(counted, () -> Optional.of(NONE_OPEN).filter(unused -> counted.hasPassed));
    }
}
