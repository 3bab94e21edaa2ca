package dev.tarn.connectors.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.executor.bytes.Bytes;
import dev.tarn.executor.bytes.Words;
import dev.tarn.executor.format.FileSource;
import dev.tarn.executor.format.UnreadableFile;
import dev.tarn.executor.plan.InputFile;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.util.Map;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** The metadata at a file's end. */
final class Footer {
    static final String MAGIC = "PAR1";

    private static final String MAGIC_IF_ENCRYPTED = "PARE";

    /** The metadata's length, and the magic again. */
    private static final int TRAILER_BYTES = Integer.BYTES + 4;

    /** Each split of a file needs its footer, and decoding one can take longer than reading the split. */
    private static volatile SoftReference<Map.Entry<InputFile, FileMetaData>> remembered = new SoftReference<>(null);

    private Footer() {}

    /** Callers share the result, and must not change it. */
    static FileMetaData of(InputFile file, FileSource.Seekable content) throws IOException {
        Map.Entry<InputFile, FileMetaData> latest = remembered.get();
        if (latest == null || !latest.getKey().equals(file)) {
            latest = Map.entry(file, read(content));
            remembered = new SoftReference<>(latest);
        }
        return latest.getValue();
    }

    static FileMetaData read(FileSource.Seekable content) throws IOException {
        long trailerStart = Math.max(0, content.length() - TRAILER_BYTES);
        byte[] trailer = content.range(trailerStart, content.length()).readAllBytes();
        String end = new String(trailer, ISO_8859_1);
        if (end.endsWith(MAGIC_IF_ENCRYPTED)) {
            throw new UnreadableFile("it is encrypted", "Write a copy without encryption.");
        }
        if (trailer.length < TRAILER_BYTES || !end.endsWith(MAGIC)) {
            boolean startsWell = MAGIC.startsWith(new String(
                    content.range(0, Math.min(MAGIC.length(), content.length())).readAllBytes(), ISO_8859_1));
            throw startsWell
                    ? new EOFException()
                    : new UnreadableFile(
                            "it is not a Parquet file",
                            "Name it for what it is, and tarn peek will print its EXTRACT.");
        }
        int length = Words.getInt(trailer, 0);
        if (length < 0 || length > trailerStart - MAGIC.length()) {
            throw UnreadableFile.damaged("its footer is longer than the file");
        }
        byte[] metadata = new byte[length];
        content.read(trailerStart - length, metadata, 0, length);
        try {
            return decode(metadata, length);
        } catch (IOException e) {
            throw UnreadableFile.damaged("its footer cannot be read");
        }
    }

    static FileMetaData decode(byte[] metadata, int length) throws IOException {
        return Util.readFileMetaData(new ByteArrayInputStream(metadata, 0, length));
    }

    static Bytes encode(FileMetaData metadata) {
        var bytes = new Bytes();
        try {
            Util.writeFileMetaData(metadata, bytes.asStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes;
    }

    static Bytes withTrailer(Bytes metadata) {
        return metadata.appendWord(metadata.length(), Integer.BYTES).append(MAGIC);
    }

    /** Some writers give 0 for the offset of a dictionary that is not there. */
    static long startOf(ColumnMetaData chunk) {
        return chunk.getDictionary_page_offset() > 0
                ? Math.min(chunk.getDictionary_page_offset(), chunk.getData_page_offset())
                : chunk.getData_page_offset();
    }
}
