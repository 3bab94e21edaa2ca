package dev.tarn.connectors.compression;

import dev.tarn.core.bytes.BulkInputStream;
import dev.tarn.core.file.CompressedRange;
import dev.tarn.core.memory.Allotment;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.zip.ZipException;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.SeekableInputStream;
import org.tukaani.xz.SeekableXZInputStream;
import org.tukaani.xz.XZInputStream;

/**
 * Decodes streams one after another, in one window that comes from the memory pool. Damage throws {@link ZipException},
 * or if it is a cut, {@link EOFException}. The decoders read their sources in small pieces.
 */
public final class Decoders implements AutoCloseable {
    private final DecoderWindow window;

    interface Codec {
        InputStream decode(InputStream source) throws IOException;
    }

    public Decoders(Allotment memory) {
        window = new DecoderWindow(memory);
    }

    public InputStream zstd(InputStream source) {
        return new Decoded(
                source, frames -> new ZstdStream(new ZstdFrames(frames, window::bytes, Long.MAX_VALUE), window));
    }

    public InputStream xz(InputStream source) {
        return new Decoded(source, blocks -> new XZInputStream(blocks, window.asXzArrays()));
    }

    /** From an offset in the content. */
    InputStream xz(SeekableInputStream source, long offset) {
        return new Decoded(source, unused -> {
            var content = new SeekableXZInputStream(source, window.asXzArrays());
            content.seek(offset);
            return content;
        });
    }

    public InputStream bzip2(InputStream source) {
        return bzip2Of(new Bzip2Stream(source, CompressedRange.WHOLE));
    }

    InputStream bzip2Of(Bzip2Stream content) {
        return new Decoded(content, same -> {
            window.growTo(Bzip2Stream.MEMORY_BYTES);
            return same;
        });
    }

    /** One stream with a window of its own, which closing it gives back. */
    static InputStream alone(Allotment memory, Function<Decoders, InputStream> stream) {
        var decoders = new Decoders(memory);
        return new FilterInputStream(stream.apply(decoders)) {
            @Override
            public void close() throws IOException {
                try (decoders) {
                    super.close();
                }
            }
        };
    }

    /** For a codec whose memory is too little to count. */
    static InputStream of(InputStream source, Codec codec) {
        return new Decoded(source, codec);
    }

    @Override
    public void close() {
        window.close();
    }

    /** Starts its codec at the first read, so that the source is closed whatever the codec makes of it. */
    private static final class Decoded extends BulkInputStream {
        private final InputStream source;
        private final Codec codec;
        private @Nullable InputStream decoded;

        Decoded(InputStream source, Codec codec) {
            this.source = source;
            this.codec = codec;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            try {
                if (decoded == null) {
                    decoded = codec.decode(CloseShieldInputStream.wrap(source));
                }
                return decoded.read(target, offset, length);
            } catch (EOFException | ZipException | FileSystemException | CancellationException e) {
                throw e;
            } catch (UncheckedIOException e) {
                throw e.getCause();
            } catch (IOException | IllegalStateException | IllegalArgumentException e) {
                throw (IOException) new ZipException(e.getMessage()).initCause(e);
            }
        }

        @Override
        public void close() throws IOException {
            try (source) {
                if (decoded != null) {
                    decoded.close();
                }
            }
        }
    }
}
