package dev.tarn.connectors.file;

import dev.tarn.connectors.compression.RangeContent;
import dev.tarn.connectors.compression.SplittableCodec;
import dev.tarn.core.file.CompressedRange;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.result.Checksums;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;

/** Decodes a split's compressed range of a file, and sees to it that all of that is checked, however little of it has rows. */
public final class CompressedRangeReader {
    private final CompressedRange compressedRange;
    private final long contentBytes;
    private Supplier<Optional<Checksums>> checksums = Optional::empty;

    /** A split ends one byte after its range's content. */
    public CompressedRangeReader(CompressedRange compressedRange, long splitEnd) {
        this.compressedRange = compressedRange;
        contentBytes = splitEnd - 1 - compressedRange.from().offset();
    }

    InputStream open(StoredSource source, long offset) throws IOException {
        RangeContent content =
                SplittableCodec.of(source.file()).open(source.storedBytes(), compressedRange, contentBytes);
        checksums = content.checksums();
        try {
            IOUtils.skip(
                    content.stream(),
                    offset - compressedRange.from().offset(),
                    () -> new byte[FileSource.Seekable.BUFFER_BYTES]);
            return content.stream();
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(content.stream());
            throw e;
        }
    }

    public Checksums checksums(StoredSource source) throws IOException {
        if (checksums.get().isEmpty()) {
            try (InputStream content = open(source, compressedRange.from().offset())) {
                byte[] unused = new byte[FileSource.Seekable.BUFFER_BYTES];
                while (checksums.get().isEmpty() && content.read(unused) >= 0) {
                    source.workspace().checkCancelled();
                }
            }
        }
        return checksums.get().orElseThrow();
    }
}
