package dev.tarn.connectors.compression;

import dev.tarn.connectors.gzip.BlockFinder;
import dev.tarn.connectors.gzip.Framing;
import dev.tarn.connectors.gzip.InflatingStream;
import dev.tarn.connectors.gzip.Survey;
import dev.tarn.core.file.CompressedRange;
import dev.tarn.core.file.InputFile;
import java.io.IOException;
import java.io.InputStream;

/** Enters a gzip file or a zip entry at a deflate block, given the window before it. */
final class SplittableDeflate implements SplittableCodec {
    @Override
    public int countFrames(StoredBytes stored) {
        return InputFile.UNCOUNTED;
    }

    @Override
    public long guessStart(StoredBytes stored, long fromBit, long endBit) throws IOException {
        try (InputStream source = stored.from(fromBit)) {
            return BlockFinder.find(source, fromBit);
        }
    }

    @Override
    public Survey survey(StoredBytes stored, long fromBit, long endBit) throws IOException {
        try (InputStream source = stored.from(fromBit)) {
            return Survey.of(source, framingOf(stored.file()), fromBit, endBit, stored.checkCancelled());
        }
    }

    @Override
    public RangeContent open(StoredBytes stored, CompressedRange range, long contentBytes) throws IOException {
        var content = new InflatingStream(stored.from(range.from().bit()), framingOf(stored.file()), range);
        return new RangeContent(content, content::checksums);
    }

    private static Framing framingOf(InputFile file) {
        return file.entry() instanceof InputFile.InZip entry ? Framing.zipEntry(entry.crc()) : Framing.gzip();
    }
}
