package dev.tarn.cluster.service;

import dev.tarn.cluster.job.Refusal;
import dev.tarn.engine.CsvRows;
import dev.tarn.engine.Preview;
import dev.tarn.engine.QueryResult;
import dev.tarn.engine.ResultFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The rows of one query, which the service keeps while the job is in its history and there is room. */
public record KeptResult(QueryResult result, ResultFormat format, Path file) {
    public InputStream open() throws IOException {
        try {
            return Files.newInputStream(file);
        } catch (NoSuchFileException e) {
            throw new Refusal(
                    Refusal.Reason.NOT_FOUND,
                    "The rows of that query have been deleted, to make room for those of later jobs.");
        }
    }

    /** Long values are cut. */
    public Preview rows(int skip, int top) throws IOException {
        if (format != ResultFormat.CSV) {
            throw new Refusal(
                    Refusal.Reason.NOT_FOUND,
                    "These rows are kept as " + format.title() + ", which has no preview. Download them.");
        }
        try (var csv = new CsvRows(this::open)) {
            for (long row = 0; row < Math.min(skip, result.rows()); row++) {
                csv.next();
            }
            return Preview.read(result.columns(), csv, top);
        }
    }
}
