package dev.tarn.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "convert",
        description = "Copies CSV to Parquet in Tarn and in DuckDB, and measures what rejects costs.")
final class ConvertBenchmark implements Callable<Integer> {
    private static final int SMALL_FILES = 6200;
    private static final int PARTS = 4;

    @Mixin
    private Sizes sizes = new Sizes();

    @Override
    public Integer call() throws IOException, InterruptedException {
        var large = new Conversion(ClickLog.standard(sizes.rows, PARTS), true, "");
        System.out.println("input               Tarn s  peak GB  written MB  DuckDB s  peak GB  written MB");
        print(SMALL_FILES + " .csv.gz", new Conversion(ClickLog.standard(sizes.rows, SMALL_FILES), false, ""));
        print("one .csv", large);
        List<Contest.Result> results = Contest.run(List.of(
                Contest.tarn(large, sizes.memory, sizes.runs),
                Contest.tarn(new Conversion(large.data(), true, "rejects:\"bad.csv\""), sizes.memory, sizes.runs)));
        System.out.printf(
                "rejects takes %.2f times as long.%n",
                results.get(1).seconds() / results.get(0).seconds());
        return 0;
    }

    private void print(String name, Workload workload) throws IOException, InterruptedException {
        System.out.printf("%-16s", name);
        for (Contest.Result result : Contest.run(
                List.of(Contest.tarn(workload, sizes.memory, sizes.runs), Contest.duckDb(workload, sizes.runs)))) {
            System.out.printf(
                    " %9.1f %8.2f %11.0f", result.seconds(), result.peakBytes() / 1e9, result.outputBytes() / 1e6);
        }
        System.out.println();
    }
}
