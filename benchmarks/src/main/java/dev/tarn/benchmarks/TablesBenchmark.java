package dev.tarn.benchmarks;

import dev.tarn.engine.Engine;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "tables",
        description =
                "Times a COPY INTO that finds one new file among many, and a MERGE into one partition of a large table.")
final class TablesBenchmark implements Callable<Integer> {
    private static final int PARTITIONS = 100;
    private static final int MERGED_ROWS = 10_000;
    private static final String LOAD = "COPY INTO events FROM 'landing/*.csv'";

    @Option(names = "--files", description = "Files that are loaded already.")
    private int files = 10_000;

    @Option(names = "--rows", description = "Rows of the table that is merged into.")
    private long rows = 100_000_000;

    @Option(names = "--runs", description = "Runs of the COPY INTO, each with a new file. The median counts.")
    private int runs = 5;

    private final Path folder = Benchmarks.dataFolder().resolve("tables");
    private final Engine engine = new Engine(512 << 20);

    @Override
    public Integer call() throws IOException, InterruptedException {
        FileUtils.deleteDirectory(folder.toFile());
        Files.createDirectories(folder.resolve("landing"));
        load();
        merge();
        FileUtils.deleteDirectory(folder.toFile());
        return 0;
    }

    private JobReport run(String sql) {
        JobReport report =
                engine.newJob("job.sql", sql, JobOptions.under(folder)).run();
        if (report.result() != JobReport.Result.SUCCEEDED) {
            throw new IllegalStateException(report.diagnostics().toString());
        }
        return report;
    }

    private void land(int file) throws IOException {
        Files.writeString(folder.resolve("landing/" + file + ".csv"), "id,note\n" + file + ",landed\n");
    }

    /** Each run is a process of its own, as a scheduler would start it. */
    private void load() throws IOException, InterruptedException {
        for (int file = 0; file < files; file++) {
            land(file);
        }
        run("CREATE TABLE events (id BIGINT, note VARCHAR); " + LOAD);
        List<Measurement> loads = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            land(files + run);
            loads.add(Measurement.of(
                    folder, List.of(Benchmarks.checkout().resolve("tarn").toString(), "sql", LOAD)));
        }
        run("ASSERT (SELECT count(*) = %1$d AND count(DISTINCT id) = %1$d FROM events)".formatted(files + runs));
        Measurement median = Measurement.median(loads);
        System.out.printf(
                "COPY INTO, %,d files loaded and one new: %.2f s, %.2f CPU s%n",
                files, median.seconds(), median.cpuSeconds());
    }

    /** Half of the merged rows are new. Only the source says which partition they are in. */
    private void merge() {
        long tableBytes = bytesWritten(run("""
                CREATE TABLE sales (id BIGINT NOT NULL, day DATE, amount BIGINT) PARTITIONED BY (day);
                INSERT INTO sales SELECT i, DATE '2024-01-01' + (i %% %d)::INTEGER, i * 7919 %% 100003 FROM range(%d) r(i);
                COPY (SELECT (CASE WHEN i %% 2 = 0 THEN i ELSE -i END) * %1$d AS id, DATE '2024-01-01' AS day, -1 AS amount
                      FROM range(%d) r(i)) TO 'changes.parquet'""".formatted(PARTITIONS, rows, MERGED_ROWS)));
        JobReport merge = run("""
                MERGE INTO sales USING 'changes.parquet' AS new ON sales.id = new.id AND sales.day = new.day
                WHEN MATCHED THEN UPDATE SET amount = new.amount WHEN NOT MATCHED THEN INSERT BY NAME""");
        run("ASSERT (SELECT count(*) FROM sales WHERE amount = -1) = %d AND (SELECT count(*) FROM sales) = %d"
                .formatted(MERGED_ROWS, rows + MERGED_ROWS / 2));
        System.out.printf(
                "MERGE of %,d rows into %,d (%,d MB): %.2f s, %d files opened, %.1f%% of the table's bytes read and %.1f%% written%n",
                MERGED_ROWS,
                rows,
                tableBytes >> 20,
                merge.seconds(),
                merge.filesRead(),
                100.0 * merge.bytesRead() / tableBytes,
                100.0 * bytesWritten(merge) / tableBytes);
    }

    private static long bytesWritten(JobReport report) {
        return report.outputs().stream().mapToLong(JobReport.Output::bytes).sum();
    }
}
