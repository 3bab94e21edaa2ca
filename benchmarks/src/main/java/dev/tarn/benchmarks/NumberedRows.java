package dev.tarn.benchmarks;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Rows for which any answer has a closed form. {@code id} counts from 0, {@code k} has the same numbers out of order,
 * {@code one} is 1, and {@code text} repeats the ten digits of {@code k}, so it sorts as {@code k} does.
 */
record NumberedRows(long count, int textLength) {
    static final String EXTRACT =
            "EXTRACT id long, k long, one long, text string FROM \"rows/{*}.csv.zst\" USING Extractors.Csv()";

    static final int FILES = 8;

    private static final int DIGITS = 10;

    /** A prime above any count, so that its multiples visit every remainder. */
    private static final long STRIDE = 2_654_435_761L;

    /** Their texts alone take the bytes. The count is a multiple of 1,000. */
    static NumberedRows of(long bytes, int textLength) {
        int length = Math.max(1, textLength / DIGITS) * DIGITS;
        return new NumberedRows((bytes / length / 1000 + 1) * 1000, length);
    }

    long sumOfKeys() {
        return count * (count - 1) / 2;
    }

    String textOf(long key) {
        String digits = Long.toString(key);
        return ("0".repeat(DIGITS - digits.length()) + digits).repeat(textLength / DIGITS);
    }

    /** Returns the root that holds them. */
    Path prepare() throws IOException {
        Path root = Benchmarks.dataFolder().resolve("numbered-" + count + "-" + textLength);
        if (!Files.exists(root.resolve("rows"))) {
            Path unfinished = Files.createDirectories(root.resolve("unfinished"));
            for (int file = 0; file < FILES; file++) {
                write(unfinished.resolve(file + ".csv.zst"), count * file / FILES, count * (file + 1) / FILES);
            }
            Files.move(unfinished, root.resolve("rows"));
        }
        return root;
    }

    private void write(Path file, long from, long to) throws IOException {
        try (OutputStream out =
                new BufferedOutputStream(new ZstdOutputStream(Files.newOutputStream(file), 1), 1 << 20)) {
            for (long id = from; id < to; id++) {
                long key = id * STRIDE % count;
                out.write((id + "," + key + ",1," + textOf(key) + "\n").getBytes(US_ASCII));
            }
        }
    }
}
