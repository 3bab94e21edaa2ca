package dev.tarn.benchmarks.jmh;

import dev.tarn.benchmarks.Benchmarks;
import dev.tarn.benchmarks.ClickLog;
import dev.tarn.benchmarks.HeadlineQuery;
import dev.tarn.engine.Engine;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.config.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The headline job in a warm JVM, on all cores. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 1)
@Measurement(iterations = 3)
@Fork(
        value = 1,
        jvmArgsAppend = {"-XX:+UseSerialGC", "-Xmx896m", "-Xmn32m"})
public class WholeJob {
    @Param("20000000")
    public long rows;

    @Param("4")
    public int parts;

    private Path folder = Benchmarks.dataFolder();

    @Setup
    public void generate() throws IOException {
        folder = ClickLog.standard(rows, parts).writeUnder(Benchmarks.dataFolder());
    }

    @Benchmark
    public JobReport run() {
        var options = new JobOptions(
                folder, Settings.DEFAULT, Map.of(), Runtime.getRuntime().availableProcessors(), folder, folder);
        String script = new HeadlineQuery(ClickLog.standard(rows, parts), false).usql();
        JobReport report = new Engine(Runtime.getRuntime().maxMemory())
                .newJob("headline", script, options)
                .run();
        if (report.result() != JobReport.Result.SUCCEEDED) {
            throw new IllegalStateException(report.diagnostics().toString());
        }
        return report;
    }
}
