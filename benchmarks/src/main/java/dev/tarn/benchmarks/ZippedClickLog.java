package dev.tarn.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * A click log of any size with its views in one zip entry, as Kaggle gives them. The views of one user in 4,096 are also
 * kept in a plain file, from which the right answer for those users follows.
 */
record ZippedClickLog(long rows) {
    static final String ARCHIVE = "page_views.zip";
    static final String SAMPLE = "sampled_views.csv";
    private static final int ROWS_AT_ONCE = 100_000;

    ClickLog log() {
        return ClickLog.standard(rows, (int) Math.max(1, rows / ROWS_AT_ONCE));
    }

    /** Takes a row of the views or of the answer, which both start with the user. */
    static boolean isSampled(String row, char separator) {
        return row.startsWith("000", row.indexOf(separator) - 3);
    }

    /** Returns their folder. They are written unless an earlier call finished them. */
    Path prepare() throws IOException {
        Path folder = Benchmarks.dataFolder().resolve(rows + "-zipped");
        Path finished = folder.resolve("finished");
        if (!Files.exists(finished)) {
            Files.createDirectories(folder);
            log().writeTopicFile(folder);
            writeViews(folder);
            Files.createFile(finished);
        }
        return folder;
    }

    private void writeViews(Path folder) throws IOException {
        try (var archive = new ZipOutputStream(
                        new BufferedOutputStream(Files.newOutputStream(folder.resolve(ARCHIVE)), 1 << 20));
                Writer sample = Files.newBufferedWriter(folder.resolve(SAMPLE))) {
            // The default level would take an hour for the full size.
            archive.setLevel(Deflater.BEST_SPEED);
            archive.putNextEntry(new ZipEntry("page_views.csv"));
            archive.write(ClickLog.VIEW_HEADER.getBytes(UTF_8));
            CompletableFuture<byte[]> ahead = CompletableFuture.completedFuture(new byte[0]);
            for (int part = 0; part < log().parts(); part++) {
                byte[] ready = ahead.join();
                ahead = generate(part, sample);
                archive.write(ready);
            }
            archive.write(ahead.join());
        }
    }

    private CompletableFuture<byte[]> generate(int part, Writer sample) {
        return CompletableFuture.supplyAsync(() -> {
            var text = new StringBuilder();
            try {
                log().writeViews(part, row -> {
                    text.append(row);
                    if (isSampled(row, ',')) {
                        sample.write(row);
                    }
                });
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return text.toString().getBytes(UTF_8);
        });
    }
}
