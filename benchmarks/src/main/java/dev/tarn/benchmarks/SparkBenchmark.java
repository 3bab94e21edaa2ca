package dev.tarn.benchmarks;

import com.google.common.collect.Maps;
import dev.tarn.benchmarks.sql.CsvAnswer;
import dev.tarn.benchmarks.sql.Storage;
import dev.tarn.benchmarks.sql.Suite;
import dev.tarn.benchmarks.sql.TpchSuite;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "spark",
        description = "Runs TPC-H on Tarn's Spark host and in Spark SQL, each on all cores, and compares the answers.")
final class SparkBenchmark implements Callable<Integer> {
    /** Spark rounds the quotients and averages of decimals to six places. */
    private static final double SPARKS_ROUNDING = 1e-6;

    @Option(names = "--scale", description = "TPC-H's scale factor.")
    private double scale = 1;

    @Option(names = "--memory", description = "The heap of either process.")
    private String memory = "8g";

    @Parameters(paramLabel = "QUERY", description = "Their names, such as q14.")
    private List<String> names = List.of();

    private record Times(double tarn, double sparkSql, Optional<String> difference) {
        double ratio() {
            return sparkSql / tarn;
        }

        void print(String name) {
            System.out.printf(
                    "%5s %7.1f %12.1f %6.2f  %s%n", name, tarn, sparkSql, ratio(), difference.orElse("equal"));
        }
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        var suite = new TpchSuite(scale);
        Path folder = suite.prepare(Benchmarks.dataFolder().resolve("sql-tpch-" + scale));
        System.out.println("Each time is that of a whole process. The first row is for SELECT 1, and is in no total.");
        System.out.println("query  Tarn s  Spark SQL s  ratio  answers");
        compare(suite, folder, "SELECT 1 AS one").print("start");
        List<Times> all = new ArrayList<>();
        for (Map.Entry<String, String> query : Maps.filterKeys(
                        suite.queries(), key -> names.isEmpty() || names.contains(key))
                .entrySet()) {
            Times times = compare(suite, folder, query.getValue().strip().replaceFirst(";$", ""));
            times.print(query.getKey());
            all.add(times);
        }
        DoubleSummaryStatistics logRatios =
                all.stream().mapToDouble(times -> Math.log(times.ratio())).summaryStatistics();
        long different =
                all.stream().filter(times -> times.difference().isPresent()).count();
        System.out.printf(
                "%d answers are equal, and %d differ. Tarn is %.2f times as fast in all, %.2f times by the geometric mean, and at worst %.2f times.%n",
                all.size() - different,
                different,
                all.stream().mapToDouble(Times::sparkSql).sum()
                        / all.stream().mapToDouble(Times::tarn).sum(),
                Math.exp(logRatios.getAverage()),
                Math.exp(logRatios.getMin()));
        return Long.signum(different);
    }

    /** The order of rows does not count, since a query may leave ties. */
    private Times compare(Suite suite, Path folder, String query)
            throws IOException, SQLException, InterruptedException {
        Path output = folder.resolve("result.csv");
        String script = suite.viewsFor(query, folder, Storage.PARQUET) + "COPY (" + query
                + "\n) TO 'result.csv' (HEADER false);";
        double tarn = Contest.runSql(folder, script, "--on", "local[*]", "--memory", memory)
                .seconds();
        CsvAnswer ofTarn = CsvAnswer.take(output).sorted();
        double sparkSql = SparkSql.ofParquet(folder, suite.tablesOf(query), query, memory, output)
                .seconds();
        return new Times(
                tarn, sparkSql, ofTarn.differenceFrom(CsvAnswer.take(output).sorted(), "Spark SQL", SPARKS_ROUNDING));
    }
}
