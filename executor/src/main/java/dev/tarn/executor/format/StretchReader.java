package dev.tarn.executor.format;

import dev.tarn.executor.gzip.InflatingStream;
import dev.tarn.executor.plan.Checksums;
import dev.tarn.executor.plan.Stretch;
import dev.tarn.executor.store.Decompression;
import java.io.IOException;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Inflates a split's stretch of a file, and sees to it that all of that is summed, however little of it has rows. */
public final class StretchReader {
    private final Stretch stretch;
    private @Nullable InflatingStream opened;

    public StretchReader(Stretch stretch) {
        this.stretch = stretch;
    }

    InflatingStream open(FileSource source, long offset) throws IOException {
        var content = new InflatingStream(
                source.openStored(stretch.firstByte()),
                Decompression.framingOf(source.file()).orElseThrow(),
                stretch);
        opened = content;
        try {
            IOUtils.skip(content, offset - stretch.from().offset(), () -> new byte[FileSource.Seekable.BUFFER_BYTES]);
            return content;
        } catch (IOException e) {
            IOUtils.closeQuietly(content);
            throw e;
        }
    }

    public Checksums checksums(FileSource source) throws IOException {
        if (opened != null && opened.checksums().isPresent()) {
            return opened.checksums().orElseThrow();
        }
        try (InflatingStream content = open(source, stretch.from().offset())) {
            byte[] unused = new byte[FileSource.Seekable.BUFFER_BYTES];
            while (content.checksums().isEmpty() && content.read(unused) >= 0) {
                source.workspace().checkCancelled();
            }
            return content.checksums().orElseThrow();
        }
    }
}
