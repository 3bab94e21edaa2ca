package dev.tarn.benchmarks.sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** The form in which a suite's tables are read. */
public enum Storage {
    PARQUET(".parquet"),
    CSV(".csv"),
    CSV_GZ(".csv.gz");

    private final String extension;

    Storage(String extension) {
        this.extension = extension;
    }

    Path fileOf(String table, Path folder) {
        return folder.resolve(table + extension);
    }

    /** Makes the table's file from its Parquet, unless it is there. */
    Path prepare(String table, Path folder) throws IOException, SQLException {
        Path file = fileOf(table, folder);
        if (!Files.exists(file)) {
            Path unfinished = fileOf("unfinished", folder);
            DuckDb.run("COPY (FROM %s) TO %s"
                    .formatted(DuckDb.quoted(PARQUET.fileOf(table, folder)), DuckDb.quoted(unfinished)));
            Files.move(unfinished, file);
        }
        return file;
    }
}
