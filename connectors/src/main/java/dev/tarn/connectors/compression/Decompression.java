package dev.tarn.connectors.compression;

import dev.tarn.connectors.gzip.Framing;
import dev.tarn.connectors.gzip.InflatingStream;
import dev.tarn.core.file.Compression;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.memory.Allotment;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;

/** Undoes a zip entry's method and a file's compression. Damage throws {@link ZipException}, or if it is a cut, {@link EOFException}. */
public final class Decompression {
    private static final int BUFFER_BYTES = 64 << 10;

    private Decompression() {}

    /** The stream holds the file's stored bytes, from its first. The decoders' windows come from {@code memory}. */
    public static InputStream of(InputFile file, InputStream stored, Allotment memory) throws IOException {
        var content = new PushbackInputStream(unzipped(file, stored, memory), Signatures.BYTES);
        try {
            return switch (file.seen() == null ? peek(file, content) : file.compression()) {
                case NONE, ZIP -> content;
                case GZIP -> new InflatingStream(content, Framing.gzip());
                case ZSTD -> decoded(content, Decoders::zstd, memory);
                case BZIP2 -> decoded(content, Decoders::bzip2, memory);
                case XZ -> decoded(content, Decoders::xz, memory);
            };
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(content);
            throw e;
        }
    }

    /** The file with the compression that its first bytes show. It closes the stream, which is as for {@link #of}. */
    public static InputFile examine(InputFile file, InputStream stored, Allotment memory) throws IOException {
        try (InputStream content = unzipped(file, stored, memory)) {
            return file.seenAs(Signatures.compressionOf(file.name(), content.readNBytes(Signatures.BYTES)));
        }
    }

    /** How many stored bytes {@link #examine} may need. */
    public static long bytesToExamine(InputFile file) {
        return file.entry() instanceof InputFile.InZip ? file.size() : Signatures.BYTES;
    }

    private static Compression peek(InputFile file, PushbackInputStream content) throws IOException {
        byte[] first = content.readNBytes(Signatures.BYTES);
        content.unread(first);
        return Signatures.compressionOf(file.name(), first);
    }

    private static InputStream unzipped(InputFile file, InputStream stored, Allotment memory) {
        if (!(file.entry() instanceof InputFile.InZip entry)) {
            return stored;
        }
        return entry.method() == ZipMethod.DEFLATED.getCode()
                ? new InflatingStream(stored, Framing.zipEntry(entry.crc()))
                : Decoders.of(stored, source -> checked(unzip(entry, source, memory), entry));
    }

    private static InputStream unzip(InputFile.InZip entry, InputStream source, Allotment memory) throws IOException {
        ZipMethod method = Objects.requireNonNullElse(ZipMethod.getMethodByCode(entry.method()), ZipMethod.UNKNOWN);
        return switch (method) {
            case STORED -> source;

            case ENHANCED_DEFLATED -> new Deflate64CompressorInputStream(buffered(source));
            case BZIP2 -> decoded(source, Decoders::bzip2, memory);
            case XZ -> decoded(source, Decoders::xz, memory);
            case ZSTD -> decoded(source, Decoders::zstd, memory);
            default -> throw new ZipException("Tarn does not know its zip method, " + method);
        };
    }

    private static InputStream decoded(
            InputStream source, BiFunction<Decoders, InputStream, InputStream> codec, Allotment memory)
            throws IOException {
        InputStream buffered = buffered(source);
        return Decoders.alone(memory, decoders -> codec.apply(decoders, buffered));
    }

    static InputStream buffered(InputStream source) throws IOException {
        // Its builder() is inherited, and makes a stream with no buffer.
        return new UnsynchronizedBufferedInputStream.Builder()
                .setInputStream(source)
                .setBufferSize(BUFFER_BYTES)
                .get();
    }

    private static InputStream checked(InputStream content, InputFile.InZip entry) {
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
}
