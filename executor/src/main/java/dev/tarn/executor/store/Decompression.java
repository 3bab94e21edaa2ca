package dev.tarn.executor.store;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.tarn.executor.bytes.BulkInputStream;
import dev.tarn.executor.gzip.Framing;
import dev.tarn.executor.gzip.InflatingStream;
import dev.tarn.executor.plan.Compression;
import dev.tarn.executor.plan.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.FileSystemException;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.XZInputStream;

/** Undoes a zip entry's method and a file's compression. Damage throws {@link ZipException}, or if it is a cut, {@link EOFException}. */
public final class Decompression {
    private static final int BUFFER_BYTES = 64 << 10;

    /** Enough for the largest preset of xz. */
    private static final int XZ_MEMORY_KB = 80 << 10;

    private Decompression() {}

    private interface Codec {
        InputStream decode(InputStream source) throws IOException;
    }

    /** The stream holds the file's stored bytes, from its first. */
    public static InputStream of(InputFile file, InputStream stored) {
        InputFile.Entry entry = file.entry();
        InputStream content = entry == null
                ? stored
                : isDeflated(entry)
                        ? new InflatingStream(stored, Framing.zipEntry(entry.crc()))
                        : new Decoded(stored, source -> checked(unzip(entry, source), entry));
        return switch (Compression.of(file.name())) {
            case NONE, ZIP -> content;
            case GZIP -> new InflatingStream(content, Framing.gzip());
            case ZSTD -> new Decoded(content, Decompression::zstd);
            case BZIP2 -> new Decoded(content, Decompression::bzip2);
            case XZ -> new Decoded(content, Decompression::xz);
        };
    }

    /** Present if the file's stored bytes are deflate data with no other compression inside, which can be entered anywhere. */
    public static Optional<Framing> framingOf(InputFile file) {
        if (file.access() != InputFile.Access.ANYWHERE) {
            return Optional.empty();
        }
        InputFile.Entry entry = file.entry();
        Compression named = Compression.of(file.name());
        if (entry == null) {
            return named == Compression.GZIP ? Optional.of(Framing.gzip()) : Optional.empty();
        }
        return isDeflated(entry) && named == Compression.NONE
                ? Optional.of(Framing.zipEntry(entry.crc()))
                : Optional.empty();
    }

    private static boolean isDeflated(InputFile.Entry entry) {
        return entry.method() == ZipMethod.DEFLATED.getCode();
    }

    private static InputStream unzip(InputFile.Entry entry, InputStream source) throws IOException {
        ZipMethod method = Objects.requireNonNullElse(ZipMethod.getMethodByCode(entry.method()), ZipMethod.UNKNOWN);
        return switch (method) {
            case STORED -> source;

            case ENHANCED_DEFLATED -> new Deflate64CompressorInputStream(buffered(source));
            case BZIP2 -> bzip2(source);
            case XZ -> xz(source);
            case ZSTD -> zstd(source);
            default -> throw new ZipException("Tarn does not know its zip method, " + method);
        };
    }

    /** The library takes no bytes for no frames, but the zstd tool calls that a cut. */
    private static InputStream zstd(InputStream source) throws IOException {
        var frames = new PushbackInputStream(source);
        int first = frames.read();
        if (first < 0) {
            throw new EOFException();
        }
        frames.unread(first);
        return new ZstdInputStreamNoFinalizer(frames);
    }

    private static InputStream bzip2(InputStream source) throws IOException {
        return new BZip2CompressorInputStream(buffered(source), /* decompressConcatenated= */ true);
    }

    private static InputStream xz(InputStream source) throws IOException {
        return new XZInputStream(buffered(source), XZ_MEMORY_KB);
    }

    private static InputStream buffered(InputStream source) throws IOException {
        return UnsynchronizedBufferedInputStream.builder()
                .setInputStream(source)
                .setBufferSize(BUFFER_BYTES)
                .get();
    }

    private static InputStream checked(InputStream content, InputFile.Entry entry) {
        return new CheckedInputStream(content, new CRC32()) {
            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                int count = super.read(target, offset, length);
                if (count < 0 && getChecksum().getValue() != entry.crc()) {
                    throw new ZipException("its checksum is wrong");
                }
                return count;
            }
        };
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
            } catch (EOFException | ZipException | FileSystemException e) {
                throw e;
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
