package dev.tarn.benchmarks;

import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "tpch", description = "Runs TPC-H's queries in Tarn and in DuckDB.")
final class TpchBenchmark implements Callable<Integer> {
    @Option(names = "--scale", description = "TPC-H's scale factor.")
    private double scale = 2;

    @Option(names = "--parquet", description = "Reads Parquet inside this JVM, in place of .csv.gz in new processes.")
    private boolean parquet;

    @Option(names = "--runs", description = "Runs of each contestant, in turn. The median counts.")
    private int runs = 3;

    @Parameters(paramLabel = "QUERY", description = "Their numbers.")
    private List<Integer> numbers =
            IntStream.rangeClosed(1, TpchQuery.COUNT).boxed().toList();

    @Override
    public Integer call() throws IOException, InterruptedException {
        System.out.println("query  Tarn s  DuckDB s  ratio  answer");
        var logRatios = new DoubleSummaryStatistics();
        for (int number : numbers) {
            var query = new TpchQuery(new TpchData(scale, parquet), number);
            List<Contest.Result> results = Contest.run(
                    parquet
                            ? List.of(WarmContestants.tarn(query, runs), WarmContestants.duckDb(query, runs))
                            : List.of(Contest.tarn(query, "1g", runs), Contest.duckDb(query, runs)));
            double ratio = results.get(0).seconds() / results.get(1).seconds();
            logRatios.accept(Math.log(ratio));
            System.out.printf(
                    "%5d %7.2f %9.2f %6.2f  %s%n",
                    number,
                    results.get(0).seconds(),
                    results.get(1).seconds(),
                    ratio,
                    results.get(0).answer());
        }
        System.out.printf(
                "Tarn takes %.2f times as long by the geometric mean, and at worst %.2f times.%n",
                Math.exp(logRatios.getAverage()), Math.exp(logRatios.getMax()));
        return 0;
    }
}
