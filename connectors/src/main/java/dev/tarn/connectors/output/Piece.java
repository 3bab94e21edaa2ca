package dev.tarn.connectors.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.connectors.gzip.Crcs;
import dev.tarn.core.bytes.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;

/**
 * A block that a vertex wrote for an output: the bytes for the file, and then what the host must know about them.
 *
 * @param block starts with the bytes for the file
 * @param path of the file within a partitioned output, or empty
 * @param sample what a {@link RowSampler} has taken since the piece before
 */
public record Piece(
        @SuppressWarnings("ArrayRecordComponent") byte[] block, String path, Summary summary, Bytes sample) {
    private static final int NUMBERS = 5 * Integer.BYTES;

    /** All that a {@link FileFrame} needs. The content is what the stored bytes were before compression. */
    public record Summary(int storedBytes, int contentBytes, int contentCrc, Bytes note) {
        /** One that stands for both, unless the next needs a place of its own in the tail, or they are too long. */
        public Optional<Summary> followedBy(Summary next) {
            long longest = Math.max((long) storedBytes + next.storedBytes, (long) contentBytes + next.contentBytes);
            return next.note.length() > 0 || longest > Integer.MAX_VALUE
                    ? Optional.empty()
                    : Optional.of(new Summary(
                            storedBytes + next.storedBytes,
                            contentBytes + next.contentBytes,
                            Crcs.concatenate(contentCrc, next.contentCrc, next.contentBytes),
                            note));
        }
    }

    /** Makes a block of the stored bytes. */
    static void appendTrailer(Bytes stored, String path, Summary summary, Bytes sample) {
        stored.append(summary.note())
                .append(sample)
                .append(path)
                .appendWord(summary.storedBytes(), Integer.BYTES)
                .appendWord(summary.contentBytes(), Integer.BYTES)
                .appendWord(summary.contentCrc(), Integer.BYTES)
                .appendWord(summary.note().length(), Integer.BYTES)
                .appendWord(sample.length(), Integer.BYTES);
    }

    public static Piece of(byte[] block, int length) {
        ByteBuffer numbers = ByteBuffer.wrap(block, length - NUMBERS, NUMBERS).order(ByteOrder.LITTLE_ENDIAN);
        int storedBytes = numbers.getInt();
        int contentBytes = numbers.getInt();
        int contentCrc = numbers.getInt();
        int noteBytes = numbers.getInt();
        int sampleBytes = numbers.getInt();
        int path = storedBytes + noteBytes + sampleBytes;
        return new Piece(
                block,
                new String(block, path, length - NUMBERS - path, UTF_8),
                new Summary(
                        storedBytes,
                        contentBytes,
                        contentCrc,
                        new Bytes(noteBytes).append(block, storedBytes, noteBytes)),
                new Bytes(sampleBytes).append(block, storedBytes + noteBytes, sampleBytes));
    }
}
