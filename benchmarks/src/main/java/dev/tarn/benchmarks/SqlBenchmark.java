package dev.tarn.benchmarks;

import com.google.common.collect.Maps;
import dev.tarn.benchmarks.sql.ClickBenchSuite;
import dev.tarn.benchmarks.sql.Comparison;
import dev.tarn.benchmarks.sql.Suite;
import dev.tarn.benchmarks.sql.TpcdsSuite;
import dev.tarn.benchmarks.sql.TpchSuite;
import dev.tarn.engine.Engine;
import dev.tarn.engine.JobOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sql",
        description = "Runs a suite's SQL, unchanged, in Tarn and in DuckDB, from Parquet, and compares the answers.")
final class SqlBenchmark implements Callable<Integer> {
    enum Name {
        TPCH,
        TPCDS,
        CLICKBENCH
    }

    @Option(names = "--suite", description = "One of ${COMPLETION-CANDIDATES}.")
    private Name name = Name.TPCH;

    @Option(names = "--scale", description = "TPC's scale factor, or ClickBench's rows in millions.")
    private double scale = 1;

    @Option(names = "--clickbench", description = "A checkout of ClickHouse/ClickBench.")
    private Path clickBench = Path.of("../ClickBench");

    @Option(
            names = "--memory",
            description = "Runs each query in a new process with this budget, and not inside this JVM.")
    private String memory = "";

    @Option(names = "--runs", description = "Runs of each query. The best of each engine counts.")
    private int runs = 1;

    @Parameters(paramLabel = "QUERY", description = "Their names, such as q14a.")
    private List<String> names = List.of();

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        Suite suite = switch (name) {
            case TPCH -> new TpchSuite(scale);
            case TPCDS -> new TpcdsSuite(scale);
            case CLICKBENCH -> new ClickBenchSuite(clickBench, Math.round(scale * 1e6));
        };
        Path folder = suite.prepare(
                Benchmarks.dataFolder().resolve("sql-" + name.name().toLowerCase(Locale.ROOT) + "-" + scale));
        var comparison = new Comparison(suite, folder, runnerIn(folder));
        var logRatios = new DoubleSummaryStatistics();
        int failures = 0;
        System.out.println("query  Tarn s  DuckDB s  ratio    rows");
        for (Map.Entry<String, String> query : Maps.filterKeys(
                        suite.queries(), key -> names.isEmpty() || names.contains(key))
                .entrySet()) {
            try {
                Comparison.Result best = best(comparison, query.getValue());
                double ratio = best.tarnSeconds() / best.duckDbSeconds();
                logRatios.accept(Math.log(ratio));
                System.out.printf(
                        "%5s %7.2f %9.2f %6.2f %7d%n",
                        query.getKey(), best.tarnSeconds(), best.duckDbSeconds(), ratio, best.rows());
            } catch (IllegalStateException | IOException e) {
                failures++;
                System.out.printf("%5s fails: %s%n", query.getKey(), e.getMessage());
            }
        }
        System.out.printf(
                "%d have DuckDB's answer, and %d fail. Tarn takes %.2f times as long by the geometric mean, and at worst %.2f times.%n",
                logRatios.getCount(), failures, Math.exp(logRatios.getAverage()), Math.exp(logRatios.getMax()));
        return Integer.signum(failures);
    }

    private Comparison.Result best(Comparison comparison, String query)
            throws IOException, SQLException, InterruptedException {
        Comparison.Result best = comparison.of(query);
        for (int run = 1; run < runs; run++) {
            Comparison.Result next = comparison.of(query);
            best = new Comparison.Result(
                    Math.min(best.tarnSeconds(), next.tarnSeconds()),
                    Math.min(best.duckDbSeconds(), next.duckDbSeconds()),
                    next.rows());
        }
        return best;
    }

    private Comparison.Runner runnerIn(Path folder) {
        return memory.isEmpty()
                ? Comparison.inProcess(new Engine(Runtime.getRuntime().maxMemory()), JobOptions.under(folder))
                : script -> Contest.runSql(folder, script, memory);
    }
}
