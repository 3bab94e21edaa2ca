package dev.tarn.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "headline", description = "Runs the headline job in Tarn and in a peer, and prints the ratio.")
final class HeadlineBenchmark implements Callable<Integer> {
    @Mixin
    private Sizes sizes = new Sizes();

    @Option(names = "--parts", description = "Gzip files that hold the views.")
    private int parts = 4;

    @Option(names = "--peer", description = "${COMPLETION-CANDIDATES}.")
    private Peer peer = Peer.DUCKDB;

    @Option(names = "--tuned", description = "Gives DuckDB its best hand-tuned form of the query.")
    private boolean tuned;

    enum Peer {
        DUCKDB,
        SPARK_SQL,
        TARN_SQL
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        var query = new HeadlineQuery(ClickLog.standard(sizes.rows, parts), false);
        List<Contest.Result> results = Contest.run(List.of(
                Contest.tarn(query, sizes.memory, sizes.runs),
                switch (peer) {
                    case DUCKDB ->
                        Contest.duckDb(query, tuned ? query.tunedDuckDbSql() : query.duckDbSql(), sizes.runs);
                    case SPARK_SQL -> SparkSql.of(query, sizes.runs);
                    case TARN_SQL ->
                        new Contest.Contestant(
                                query,
                                sizes.runs,
                                folder -> Contest.runSql(folder, query.tarnSql(), "--memory", sizes.memory));
                }));
        Contest.Result tarn = results.get(0);
        Contest.Result other = results.get(1);
        System.out.printf("Equal answers: %s.%n", tarn.answer());
        System.out.printf("Tarn   %6.1f s  %5.2f GB%n", tarn.seconds(), tarn.peakBytes() / 1e9);
        System.out.printf("Peer   %6.1f s  %5.2f GB%n", other.seconds(), other.peakBytes() / 1e9);
        System.out.printf("Tarn is %.2f times as fast.%n", other.seconds() / tarn.seconds());
        return 0;
    }
}
