package dev.tarn.benchmarks;

import com.google.common.collect.ImmutableSortedSet;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Spark SQL as a contestant. Its time is its whole process. */
final class SparkSql {
    private static final String PARTS = "spark-output";

    private SparkSql() {}

    static Contest.Contestant of(HeadlineQuery query, int runs) {
        return new Contest.Contestant(
                query,
                runs,
                folder -> run(
                        folder,
                        "12g",
                        Stream.of(
                                csvView("views", ClickLog.VIEW_COLUMNS, "page_views.part*.csv.gz"),
                                csvView(
                                        "topics",
                                        "document_id int, topics_id int, confidence_level float",
                                        query.data().topicFile())),
                        "sep '\t'",
                        "SELECT uuid, array_join(collect_set(topics_id), ',') FROM views JOIN topics USING (document_id) GROUP BY uuid",
                        folder.resolve(query.output())));
    }

    private static String csvView(String name, String columns, String files) {
        return "CREATE TEMPORARY VIEW %s (%s) USING csv OPTIONS (path '%s')".formatted(name, columns, files);
    }

    /** Each table is a file of that name in the folder. */
    static Measurement ofParquet(Path folder, List<String> tables, String query, String heap, Path output)
            throws IOException, InterruptedException {
        return run(
                folder,
                heap,
                tables.stream()
                        .map("CREATE TEMPORARY VIEW %1$s USING parquet OPTIONS (path '%1$s.parquet')"::formatted),
                "ignoreLeadingWhiteSpace false, ignoreTrailingWhiteSpace false",
                query,
                output);
    }

    private static Measurement run(
            Path folder, String heap, Stream<String> views, String csvOptions, String query, Path output)
            throws IOException, InterruptedException {
        String home = Measurement.of(
                        folder,
                        List.of(Benchmarks.checkout()
                                .resolve("spark/runtime/home")
                                .toString()))
                .lastLine();
        List<String> command = new ArrayList<>(List.of(
                Measurement.java(),
                "-Xmx" + heap,
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
                "-cp",
                Benchmarks.checkout().resolve("benchmarks/target/launcher/benchmarks.jar") + File.pathSeparator + home
                        + "/jars/*",
                "dev.tarn.benchmarks.SparkSqlRunner"));
        views.forEach(command::add);
        command.add("INSERT OVERWRITE DIRECTORY '%s' USING csv OPTIONS (%s)\n%s".formatted(PARTS, csvOptions, query));
        Measurement measured = Measurement.of(folder, command);
        joinParts(folder.resolve(PARTS), output);
        return measured;
    }

    private static void joinParts(Path folder, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file);
                DirectoryStream<Path> parts = Files.newDirectoryStream(folder, "part-*")) {
            for (Path part : ImmutableSortedSet.copyOf(parts)) {
                Files.copy(part, out);
            }
        }
        PathUtils.deleteDirectory(folder);
    }
}
