package dev.tarn.benchmarks.sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Some queries, and their tables as Parquet files. */
public interface Suite {
    /** By their names, in order. */
    Map<String, String> queries() throws IOException;

    List<String> tables();

    /** Writes {@code TABLE.parquet} for each. */
    void write(Path folder) throws IOException, SQLException;

    /** Writes them unless an earlier call has finished that. */
    default Path prepare(Path folder) throws IOException, SQLException {
        Path finished = folder.resolve("finished");
        if (!Files.exists(finished)) {
            write(Files.createDirectories(folder));
            Files.createFile(finished);
        }
        return folder;
    }

    /** The statements that make a view of each table that the query names. */
    default String viewsFor(String query, Path folder) {
        return tables().stream()
                .filter(table -> Pattern.compile("(?i)\\b" + table + "\\b")
                        .matcher(query)
                        .find())
                .map(table -> "CREATE TEMP VIEW " + table + " AS FROM "
                        + DuckDb.quoted(folder.resolve(table + ".parquet")) + ";\n")
                .collect(Collectors.joining());
    }
}
