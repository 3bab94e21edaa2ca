package dev.tarn.benchmarks;

import com.google.common.collect.Maps;
import dev.tarn.benchmarks.sql.CsvAnswer;
import dev.tarn.benchmarks.sql.Storage;
import dev.tarn.benchmarks.sql.TpchSuite;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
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

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        var suite = new TpchSuite(scale);
        Path folder = suite.prepare(Benchmarks.dataFolder().resolve("sql-tpch-" + scale));
        var logRatios = new DoubleSummaryStatistics();
        double allOfTarn = 0;
        double allOfSpark = 0;
        System.out.println(
                "Each time is that of a whole process, which starts Spark.\nquery  Tarn s  Spark SQL s  ratio");
        for (Map.Entry<String, String> entry : Maps.filterKeys(
                        suite.queries(), key -> names.isEmpty() || names.contains(key))
                .entrySet()) {
            String query = entry.getValue().strip().replaceFirst(";$", "");
            Path output = folder.resolve("result.csv");
            double tarn = Contest.runSql(
                            folder,
                            suite.viewsFor(query, folder, Storage.PARQUET) + "COPY (" + query
                                    + "\n) TO 'result.csv' (HEADER false);",
                            "--on",
                            "local[*]",
                            "--memory",
                            memory)
                    .seconds();
            CsvAnswer ofTarn = CsvAnswer.take(output);
            double spark = SparkSql.ofParquet(folder, suite.tablesOf(query), query, memory, output)
                    .seconds();
            CsvAnswer ofSpark = CsvAnswer.take(output);
            // A query's order may leave ties.
            if (ofTarn.differenceFrom(ofSpark, "Spark SQL", SPARKS_ROUNDING).isPresent()) {
                ofTarn.sorted()
                        .differenceFrom(ofSpark.sorted(), "Spark SQL", SPARKS_ROUNDING)
                        .ifPresent(difference -> {
                            throw new IllegalStateException(entry.getKey() + ": " + difference);
                        });
            }
            System.out.printf("%5s %7.1f %12.1f %6.2f%n", entry.getKey(), tarn, spark, spark / tarn);
            logRatios.accept(Math.log(spark / tarn));
            allOfTarn += tarn;
            allOfSpark += spark;
        }
        System.out.printf(
                "All %d answers are equal. Tarn is %.2f times as fast in all, %.2f times by the geometric mean, and at worst %.2f times.%n",
                logRatios.getCount(),
                allOfSpark / allOfTarn,
                Math.exp(logRatios.getAverage()),
                Math.exp(logRatios.getMin()));
        return 0;
    }
}
