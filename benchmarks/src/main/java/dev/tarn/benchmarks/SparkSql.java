package dev.tarn.benchmarks;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/** Spark SQL as a contestant in the headline job. Its time is its whole process. */
final class SparkSql {
    private static final String PARTS = "spark-output";

    private SparkSql() {}

    static Contest.Contestant of(HeadlineQuery query, int runs) {
        return new Contest.Contestant(query, runs, folder -> {
            String home = Measurement.of(
                            folder,
                            List.of(Benchmarks.checkout()
                                    .resolve("spark/runtime/home")
                                    .toString()))
                    .lastLine();
            Measurement measured = Measurement.of(
                    folder,
                    List.of(
                            Measurement.java(),
                            "-Xmx12g",
                            "--add-opens=java.base/java.nio=ALL-UNNAMED",
                            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                            "-cp",
                            Benchmarks.checkout().resolve("benchmarks/target/launcher/benchmarks.jar")
                                    + File.pathSeparator + home + "/jars/*",
                            "dev.tarn.benchmarks.SparkSqlRunner",
                            view("views", ClickLog.VIEW_COLUMNS, "page_views.part*.csv.gz"),
                            view(
                                    "topics",
                                    "document_id int, topics_id int, confidence_level float",
                                    query.data().topicFile()),
                            """
                    INSERT OVERWRITE DIRECTORY '%s' USING csv OPTIONS (sep '\t')
                    SELECT uuid, array_join(collect_set(topics_id), ',') FROM views JOIN topics USING (document_id) GROUP BY uuid
                    """.formatted(PARTS)));
            joinParts(folder.resolve(PARTS), folder.resolve(query.output()));
            return measured;
        });
    }

    private static String view(String name, String columns, String files) {
        return "CREATE TEMPORARY VIEW %s (%s) USING csv OPTIONS (path '%s')".formatted(name, columns, files);
    }

    private static void joinParts(Path folder, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file);
                DirectoryStream<Path> parts = Files.newDirectoryStream(folder, "part-*")) {
            for (Path part : parts) {
                Files.copy(part, out);
            }
        }
        PathUtils.deleteDirectory(folder);
    }
}
