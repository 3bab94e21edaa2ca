package dev.tarn.connectors.compression;

import dev.tarn.connectors.gzip.Crcs;
import dev.tarn.connectors.gzip.Survey;
import dev.tarn.core.file.Checkpoint;
import dev.tarn.core.file.CompressedRange;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.result.Checksums;
import java.io.EOFException;
import java.io.IOException;
import java.util.zip.ZipException;

/**
 * Finds the places where a compressed file can be entered, and decodes from them. Places are bits of the stored file. Damage
 * throws {@link ZipException}, or if it is a cut, {@link EOFException}.
 */
public interface SplittableCodec {
    /** Of a compressed file. */
    static SplittableCodec of(InputFile file) {
        return switch (file.compression()) {
            case ZSTD -> new SplittableZstd();
            case BZIP2 -> new SplittableBzip2();
            case XZ -> new SplittableXz();
            case GZIP, ZIP, NONE -> new SplittableDeflate();
        };
    }

    /** Estimates {@link InputFile#frames}, from little of the file. */
    int countFrames(StoredBytes stored) throws IOException;

    /** The first likely place from a bit on. If there is none before {@code endBit}, it may be {@link Checkpoint#NONE}. */
    long guessStart(StoredBytes stored, long fromBit, long endBit) throws IOException;

    /** Measures the content between a place, or the file's start, and the first place from {@code endBit} on. */
    Survey survey(StoredBytes stored, long fromBit, long endBit) throws IOException;

    /** The content from the range's start to the file's end. {@code contentBytes} of it are the range's own. */
    RangeContent open(StoredBytes stored, CompressedRange range, long contentBytes) throws IOException;

    /** Takes the sum of the member that is open before a range, and returns that of the one that is open after it. */
    default Checksums.Sum follow(Checksums.Sum open, Checksums range) throws ZipException {
        return Crcs.follow(open, range);
    }
}
