package dev.tarn.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "full-size",
        description =
                "Runs the headline job once from one zip to one .zst, checks a sample of its users, and deletes the data.")
final class FullSizeBenchmark implements Callable<Integer> {
    private static final String OUTPUT = "user_topics.tsv.zst";

    @Option(names = "--rows", split = ",", description = "Page views. Each size needs 35 bytes of disk for a row.")
    private List<Long> sizes = List.of(2_000_000_000L);

    @Option(names = "--memory", description = "Tarn's budget.")
    private String memory = "4g";

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        System.out.println(
                "         rows  seconds  peak GB  input GB  further disk GB  output GB     cost  users checked");
        for (long rows : sizes) {
            run(new ZippedClickLog(rows));
        }
        return 0;
    }

    private void run(ZippedClickLog data) throws IOException, InterruptedException, SQLException {
        Path folder = data.prepare();
        var query = new HeadlineQuery(data.log(), false);
        String script = query.usql('"' + ZippedClickLog.ARCHIVE + '"', "header:true", '"' + OUTPUT + '"');
        Measurement measured =
                Contest.runTarn(folder, script, "--memory", memory, "--spill", "spill", "--report", "report.json");
        JsonNode report =
                new ObjectMapper().readTree(folder.resolve("report.json").toFile());
        System.out.printf(
                "%,13d %8.1f %8.2f %9.1f %16.1f %10.1f %8.2f",
                data.rows(),
                measured.seconds(),
                measured.peakBytes() / 1e9,
                report.get("bytesRead").asLong() / 1e9,
                measured.peakDiskBytes() / 1e9,
                Files.size(folder.resolve(OUTPUT)) / 1e9,
                report.get("cost").asDouble());
        System.out.printf(" %,14d%n", checkSample(query, folder).users());
        PathUtils.deleteDirectory(folder);
    }

    /** DuckDB works out the sampled users' topics from the views that the generator kept for them. */
    private static Answer checkSample(HeadlineQuery query, Path folder) throws IOException, SQLException {
        DuckDbRunner.secondsFor(query.duckDbSqlIn(folder, ZippedClickLog.SAMPLE));
        Answer expected = Answer.of(folder.resolve(query.output()));
        var content = new ZstdInputStreamNoFinalizer(Files.newInputStream(folder.resolve(OUTPUT)));
        try (var rows = new BufferedReader(new InputStreamReader(content, UTF_8), 1 << 16)) {
            Answer found = Answer.of(rows.lines().filter(row -> ZippedClickLog.isSampled(row, '\t')));
            if (!found.equals(expected)) {
                throw new IllegalStateException("The answers differ: " + found + " and " + expected);
            }
            return found;
        }
    }
}
