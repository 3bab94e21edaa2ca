package dev.tarn.benchmarks;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.benchmarks.sql.Storage;
import dev.tarn.benchmarks.sql.Suite;
import dev.tarn.benchmarks.sql.TpchSuite;
import dev.tarn.engine.Engine;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.advice.SerialTime;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serial", description = "Tells in how much of a job on 16 AUs only one thread could work.")
final class SerialBenchmark implements Callable<Integer> {
    private static final int AUS = 16;
    private static final int SLOWEST = 5;
    private static final String SCRIPT = "job.sql";

    private record Run(String name, double seconds, SerialTime serial) {}

    @Mixin
    private Sizes sizes = new Sizes();

    @Option(names = "--parts", description = "Gzip files that hold the headline job's views.")
    private int parts = 4;

    @Option(names = "--scale", description = "TPC-H's scale factor.")
    private double scale = 1;

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        System.out.println("     job  planning  last vertices  locks  pauses  commit   CPU s  share");
        print("headline", ofHeadline());
        var suite = new TpchSuite(scale);
        Path folder = suite.prepare(Benchmarks.dataFolder().resolve("sql-tpch-" + scale));
        var engine = new Engine(Runtime.getRuntime().maxMemory());
        List<Run> runs = new ArrayList<>();
        for (String name : suite.queries().keySet()) {
            runs.add(run(name, engine, suite, folder));
        }
        runs.sort(Comparator.comparingDouble(Run::seconds).reversed());
        for (Run slow : runs.subList(0, SLOWEST)) {
            print(slow.name(), run(slow.name(), engine, suite, folder).serial());
        }
        return 0;
    }

    private SerialTime ofHeadline() throws IOException, InterruptedException {
        Path report = Benchmarks.dataFolder().resolve("report.json");
        var query = new HeadlineQuery(ClickLog.standard(sizes.rows, parts), false);
        Contest.run(List.of(
                Contest.tarn(query, sizes.memory, 1, "--au", String.valueOf(AUS), "--report", report.toString())));
        var json = new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
        return json.treeToValue(json.readTree(report.toFile()).get("serial"), SerialTime.class);
    }

    private static Run run(String name, Engine engine, Suite suite, Path folder) throws IOException, SQLException {
        String query = requireNonNull(suite.queries().get(name)).strip().replaceFirst(";$", "");
        String script = suite.viewsFor(query, folder, Storage.PARQUET) + "COPY (" + query + "\n) TO 'result.csv';";
        JobOptions options = JobOptions.under(folder).withAu(AUS);
        var stopwatch = new SerialTime.Stopwatch();
        JobReport report = engine.newJob(
                        SCRIPT, script, options.withSettings(options.settings().withShellPaths()))
                .run();
        checkState(report.result() == JobReport.Result.SUCCEEDED, report.diagnostics());
        return new Run(name, report.seconds(), stopwatch.of(report));
    }

    private static void print(String name, SerialTime time) {
        System.out.printf(
                "%8s %9.3f %14.3f %6.3f %7.3f %7.3f %7.1f %5.1f%%%n",
                name,
                time.planning(),
                time.lastVertices(),
                time.locks(),
                time.pauses(),
                time.commit(),
                time.cpuSeconds(),
                100 * time.seconds() / time.cpuSeconds());
    }
}
