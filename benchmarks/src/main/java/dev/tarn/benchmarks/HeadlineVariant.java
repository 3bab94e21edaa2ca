package dev.tarn.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The headline job with one thing changed in how it is read or written. Its answer stays the same. */
record HeadlineVariant(HeadlineQuery query, Change change) implements Workload {
    enum Change {
        ONE_GZIP,
        ONE_ZIP,
        ORDERED,
        SHUFFLED_JOIN
    }

    private String wholeFile() {
        return change == Change.ONE_ZIP ? "page_views.zip" : "page_views.csv.gz";
    }

    @Override
    public Path prepare() throws IOException {
        Path folder = query.prepare();
        if ((change == Change.ONE_GZIP || change == Change.ONE_ZIP) && !Files.exists(folder.resolve(wholeFile()))) {
            Path unfinished = folder.resolve(wholeFile() + ".unfinished");
            try (OutputStream out = pack(new BufferedOutputStream(Files.newOutputStream(unfinished)))) {
                out.write(ClickLog.VIEW_HEADER.getBytes(UTF_8));
                query.data().unpackViews(folder, out);
            }
            Files.move(unfinished, folder.resolve(wholeFile()));
        }
        return folder;
    }

    private OutputStream pack(OutputStream file) throws IOException {
        if (change == Change.ONE_GZIP) {
            return new GZIPOutputStream(file);
        }
        var archive = new ZipOutputStream(file);
        archive.putNextEntry(new ZipEntry("page_views.csv"));
        return archive;
    }

    @Override
    public String usql() {
        String target = '"' + output() + '"';
        return switch (change) {
            case ORDERED -> query.usql(query.viewFiles("\""), "", target + " ORDER BY uuid");
            case SHUFFLED_JOIN -> query.usql().replace(" JOIN ", " INNER PAIR JOIN ");
            case ONE_GZIP, ONE_ZIP -> query.usql('"' + wholeFile() + '"', "header:true", target);
        };
    }

    @Override
    public String duckDbSql() {
        return query.duckDbSql();
    }

    @Override
    public String output() {
        return query.output();
    }

    @Override
    public String answerIn(Path output) throws IOException {
        return query.answerIn(output);
    }
}
