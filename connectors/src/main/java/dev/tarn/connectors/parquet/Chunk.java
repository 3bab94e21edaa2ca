package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.StoredDecimals;
import java.io.IOException;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * What a footer says of one column of one row group. The numbers are those of the fields of {@code ColumnChunk} and its parts in
 * parquet.thrift.
 */
final class Chunk {
    /** Stands for a count that the writer left out. */
    static final long UNKNOWN = -1;

    boolean isInOtherFile;
    /** If so, nothing else may be known of it. */
    boolean isEncrypted = true;

    CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
    long entries = UNKNOWN;
    long contentBytes;
    long storedBytes;
    /** See {@link StoredDecimals#SCALE_NOTE}. */
    @Nullable
    String scaleNote;

    long nulls = UNKNOWN;
    long distinctValues = UNKNOWN;
    byte @Nullable [] least;
    byte @Nullable [] greatest;
    // Older writers' extremes, in a signed order that is right only for some types.
    byte @Nullable [] signedLeast;
    byte @Nullable [] signedGreatest;

    private long dataStart = UNKNOWN;
    private long dictionaryStart;

    Chunk(CompactStruct chunk) throws IOException {
        while (chunk.next()) {
            switch (chunk.id()) {
                case 1 -> isInOtherFile = chunk.readBytes().length > 0;
                case 3 -> readMetadata(chunk.readStruct());
                default -> {
                    isEncrypted |= chunk.id() == 8;
                    chunk.skip();
                }
            }
        }
    }

    private void readMetadata(CompactStruct part) throws IOException {
        isEncrypted = false;
        while (part.next()) {
            switch (part.id()) {
                case 4 -> codec = part.readEnum(CompressionCodec::findByValue);
                case 5 -> entries = part.readLong();
                case 6 -> contentBytes = part.readLong();
                case 7 -> storedBytes = part.readLong();
                case 8 -> {
                    for (int left = part.readList(); left > 0; left--) {
                        readNote(part.element());
                    }
                }
                case 9 -> dataStart = part.readLong();
                case 11 -> dictionaryStart = part.readLong();
                case 12 -> readStatistics(part.readStruct());
                default -> part.skip();
            }
        }
        part.require(entries >= 0 && dataStart >= 0);
    }

    private void readNote(CompactStruct note) throws IOException {
        String key = "";
        while (note.next()) {
            if (note.id() == 1) {
                key = note.readText();
            } else if (note.id() == 2 && key.equals(StoredDecimals.SCALE_NOTE)) {
                scaleNote = note.readText();
            } else {
                note.skip();
            }
        }
    }

    private void readStatistics(CompactStruct part) throws IOException {
        while (part.next()) {
            switch (part.id()) {
                case 1 -> signedGreatest = part.readBytes();
                case 2 -> signedLeast = part.readBytes();
                case 3 -> nulls = part.readLong();
                case 4 -> distinctValues = part.readLong();
                case 5 -> greatest = part.readBytes();
                case 6 -> least = part.readBytes();
                default -> part.skip();
            }
        }
    }

    /** Some writers give 0 for the offset of a dictionary that is not there, or for that of data where there is none. */
    long start() {
        return dictionaryStart > 0 ? Math.min(dictionaryStart, dataStart) : dataStart;
    }
}
