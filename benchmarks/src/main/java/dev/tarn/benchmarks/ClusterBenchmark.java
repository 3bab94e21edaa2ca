package dev.tarn.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "cluster", description = "Runs the headline job with its join shuffled, on two workers or on Spark.")
final class ClusterBenchmark implements Callable<Integer> {
    @Mixin
    private Sizes sizes = new Sizes();

    @Option(names = "--parts", description = "Gzip files that hold the views.")
    private int parts = 4;

    @Option(
            names = "--spark",
            description = "Compares Tarn on Spark with Spark SQL, in place of two workers with one process.")
    private boolean spark;

    @Override
    public Integer call() throws IOException, InterruptedException {
        var query = new HeadlineQuery(ClickLog.standard(sizes.rows, parts), false);
        var shuffled = new HeadlineVariant(query, HeadlineVariant.Change.SHUFFLED_JOIN);
        if (spark) {
            compare(
                    "Tarn on Spark",
                    Contest.tarn(shuffled, sizes.memory, sizes.runs, "--on", "local[*]"),
                    "Spark SQL",
                    SparkSql.of(query, sizes.runs));
            return 0;
        }
        Path root = shuffled.prepare();
        try (var service =
                new ServedTarn(root.resolve("home"), "--root", root.toString(), "--slots", "0", "--memory", "512m")) {
            service.addWorker(sizes.memory);
            service.addWorker(sizes.memory);
            Contest.Result onWorkers = compare(
                    "Two workers",
                    service.contestant(shuffled, sizes.runs),
                    "One process",
                    Contest.tarn(shuffled, sizes.memory, sizes.runs, "--au", "2"));
            System.out.printf(
                    "In the last run the coordinator read and wrote %,d bytes, which is %.2f%% of the output's %,d.%n",
                    service.bytesMovedForLastJob(),
                    100.0 * service.bytesMovedForLastJob() / onWorkers.outputBytes(),
                    onWorkers.outputBytes());
        }
        return 0;
    }

    /** Returns the result of the first. */
    private static Contest.Result compare(
            String name, Contest.Contestant one, String otherName, Contest.Contestant other)
            throws IOException, InterruptedException {
        List<Contest.Result> results = Contest.run(List.of(one, other));
        double seconds = results.get(0).seconds();
        double otherSeconds = results.get(1).seconds();
        System.out.printf(
                "Equal answers: %s.%n%s: %.1f s. %s: %.1f s. Ratio: %.2f.%n",
                results.get(0).answer(), name, seconds, otherName, otherSeconds, seconds / otherSeconds);
        return results.get(0);
    }
}
