package dev.tarn.engine.segment;

import dev.tarn.connectors.output.Piece;
import dev.tarn.core.bytes.Bytes;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * What one attempt wrote in a row for one file.
 *
 * @param path of that file within a partitioned output, or empty
 * @param headBytes that come before its pieces
 * @param pieces their sizes and checksums, and what the file's tail must know of them
 * @param sample of its first rows, if those were asked for
 */
public record Segment(String path, FileSpan.Stored stored, int headBytes, List<Piece.Summary> pieces, Bytes sample) {
    private static final String PREFIX = ".segment-";
    private static final Pattern FILE_NAME = Pattern.compile(Pattern.quote(PREFIX) + "[-0-9a-f]+");

    /** No two attempts have a file of the same name, so one that was given up cannot spoil another's. */
    static String newFileName() {
        // Not randomUUID(), whose secure generator is slow to start.
        var random = ThreadLocalRandom.current();
        return PREFIX + new UUID(random.nextLong(), random.nextLong() ^ System.nanoTime());
    }

    static boolean isFileName(String name) {
        return FILE_NAME.matcher(name).matches();
    }

    /** Its pieces alone. */
    public FileSpan.Stored body() {
        return stored.slice(
                headBytes, pieces.stream().mapToLong(Piece.Summary::storedBytes).sum());
    }
}
