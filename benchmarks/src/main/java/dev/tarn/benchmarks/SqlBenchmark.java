package dev.tarn.benchmarks;

import com.google.common.collect.Maps;
import dev.tarn.benchmarks.sql.ClickBenchSuite;
import dev.tarn.benchmarks.sql.Comparison;
import dev.tarn.benchmarks.sql.DbBenchmarkSuite;
import dev.tarn.benchmarks.sql.Storage;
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

@Command(name = "sql", description = "Runs a suite's SQL, unchanged, in Tarn and in DuckDB, and compares the answers.")
final class SqlBenchmark implements Callable<Integer> {
    enum Name {
        TPCH,
        TPCDS,
        CLICKBENCH,
        DB_BENCHMARK
    }

    @Option(names = "--suite", description = "One of ${COMPLETION-CANDIDATES}.")
    private Name name = Name.TPCH;

    @Option(names = "--scale", description = "TPC's scale factor, or the others' rows in millions.")
    private double scale = 1;

    @Option(names = "--clickbench", description = "A checkout of ClickHouse/ClickBench.")
    private Path clickBench = Path.of("../ClickBench");

    @Option(names = "--from", description = "One of ${COMPLETION-CANDIDATES}.")
    private Storage storage = Storage.PARQUET;

    @Option(names = "--processes", description = "Runs each query in new processes, and not inside this JVM.")
    private boolean processes;

    @Option(names = "--memory", description = "The same, with this budget for Tarn.")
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
            case DB_BENCHMARK -> new DbBenchmarkSuite(Math.round(scale * 1e6));
        };
        Path folder = suite.prepare(
                Benchmarks.dataFolder().resolve("sql-" + name.name().toLowerCase(Locale.ROOT) + "-" + scale));
        var comparison = comparisonOn(suite, folder);
        var logRatios = new DoubleSummaryStatistics();
        int failures = 0;
        System.out.println("query  Tarn s  DuckDB s  ratio    rows  Tarn MB  DuckDB MB");
        for (Map.Entry<String, String> query : Maps.filterKeys(
                        suite.queries(), key -> names.isEmpty() || names.contains(key))
                .entrySet()) {
            try {
                Comparison.Result best = best(comparison, query.getValue());
                logRatios.accept(Math.log(best.ratio()));
                System.out.printf(
                        "%5s %7.3f %9.3f %6.2f %7d %8d %10d%n",
                        query.getKey(),
                        best.tarn().seconds(),
                        best.duckDb().seconds(),
                        best.ratio(),
                        best.rows(),
                        best.tarn().peakBytes() >> 20,
                        best.duckDb().peakBytes() >> 20);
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
                    best.tarn().faster(next.tarn()), best.duckDb().faster(next.duckDb()), next.rows());
        }
        return best;
    }

    private Comparison comparisonOn(Suite suite, Path folder) throws SQLException {
        if (!processes && memory.isEmpty()) {
            return Comparison.inProcess(
                    suite, folder, storage, new Engine(Runtime.getRuntime().maxMemory()), JobOptions.under(folder));
        }
        String[] options = memory.isEmpty() ? new String[0] : new String[] {"--memory", memory};
        return new Comparison(
                suite,
                folder,
                storage,
                script -> Contest.runSql(folder, script, options).peakBytes(),
                script -> Contest.runDuckDb(folder, script).peakBytes());
    }
}
