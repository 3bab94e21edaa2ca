package dev.tarn.benchmarks.sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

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

    /** Those that the query names. */
    default List<String> tablesOf(String query) {
        return tables().stream()
                .filter(table -> Pattern.compile("(?i)\\b" + table + "\\b")
                        .matcher(query)
                        .find())
                .toList();
    }

    /** The statements that make a view of each of them. */
    default String viewsFor(String query, Path folder, Storage storage) throws IOException, SQLException {
        var views = new StringBuilder();
        for (String table : tablesOf(query)) {
            views.append("CREATE TEMP VIEW %s AS FROM %s;\n"
                    .formatted(table, DuckDb.quoted(storage.prepare(table, folder))));
        }
        return views.toString();
    }
}
