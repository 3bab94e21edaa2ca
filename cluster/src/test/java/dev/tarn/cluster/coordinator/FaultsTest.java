package dev.tarn.cluster.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.plan.Tuning;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.host.SlotLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test has a worker in a process of its own meet a fault, at a chosen frame. */
@Timeout(120)
@Tag("slow")
class FaultsTest {
    private static final int ROWS = 30_000;
    private static final int KEYS = 2_000;
    private static final int GROUPS = 700;
    private static final Tuning SMALL = new Tuning(256, 4096, 8 << 10, 1 << 10, 1 << 20, true);

    private static final String INPUTS = """
            @facts = EXTRACT key int, amount long FROM "facts.csv.gz" USING Extractors.Csv(rejects:"bad.csv");
            @keys = EXTRACT key int, grouping int FROM "keys.csv" USING Extractors.Csv();
            """;

    /** A survey, two extracts, the join, and the output. */
    private static final String SUMS = INPUTS + """
            @sums = SELECT grouping, SUM(amount * grouping) AS total FROM @facts AS f INNER PAIR JOIN @keys AS k ON f.key == k.key GROUP BY grouping;
            OUTPUT @sums TO "out.csv" USING Outputters.Csv();""";

    private final Sandbox sandbox;
    private final TestCluster cluster;
    private final Tripwire tripwire;
    private final Process victim;

    FaultsTest(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(Files.createDirectory(folder.resolve("job")));
        sandbox.write(
                "facts.csv.gz", lines(ROWS, row -> row % KEYS + "," + row + (row % 1000 == 0 ? "\nbad,row" : "")));
        sandbox.write("keys.csv", lines(KEYS, key -> key + "," + key % GROUPS + " ".repeat(20)));
        cluster = new TestCluster(folder, 1, Duration.ofSeconds(5), SMALL);
        tripwire = new Tripwire(cluster.coordinator.invite().port());
        cluster.addWorker(1);
        victim = cluster.addWorkerProcess(tripwire.port());
    }

    @AfterEach
    void stop() throws IOException {
        tripwire.close();
        cluster.close();
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
    }

    private JobReport run(String script) throws IOException {
        JobReport report = sandbox.run(cluster.coordinator.engineFor(3), 3, script);
        assertThat(report.result()).as(Sandbox.messages(report.diagnostics())).isEqualTo(JobReport.Result.SUCCEEDED);
        assertThat(tripwire.hasTripped()).as("the fault fired").isTrue();
        assertThat(report.rowsRejected()).isEqualTo(ROWS / 1000);
        assertThat(sandbox.lines("bad.csv").stream().skip(1).map(line -> line.split(",", -1)[1]))
                .containsExactlyElementsOf(IntStream.range(0, ROWS / 1000)
                        .mapToObj(bad -> Integer.toString(1001 * bad + 2))
                        .toList());
        return report;
    }

    private JobReport runSums() throws IOException {
        JobReport report = run(SUMS);
        long[] sums = new long[GROUPS];
        IntStream.range(0, ROWS).forEach(row -> sums[row % KEYS % GROUPS] += (long) row * (row % KEYS % GROUPS));
        assertThat(sandbox.lines("out.csv"))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, GROUPS)
                        .mapToObj(group -> group + "," + sums[group])
                        .toList());
        assertThat(report.rowsRead()).isEqualTo(ROWS + KEYS);
        return report;
    }

    private void killAtStageWith(String word) {
        tripwire.setAtStageWith(word, frame -> victim.destroyForcibly().onExit().join());
    }

    @ParameterizedTest
    @ValueSource(strings = {"grouping", "ShuffleJoin", "out.csv"})
    void aKilledWorkersVerticesAndRowsAreMadeAgain(String word) throws IOException {
        killAtStageWith(word);
        JobReport report = runSums();
        assertThat(report.stages()).hasSize(5);
        assertThat(Sandbox.messages(report.diagnostics()))
                .contains("the worker at 127.0.0.1")
                .doesNotContain("started over");
        assertThat(report.auSecondsBilled()).isLessThan(3 * report.seconds());
    }

    /** While another stage runs, the worker may be too busy to be given any vertex of these. */
    @ParameterizedTest
    @ValueSource(strings = {"Survey", "amount"})
    void aSplitGzipFileOutlivesAKilledWorker(String word) throws IOException {
        killAtStageWith(word);
        run(INPUTS + "OUTPUT (SELECT SUM(amount) AS total FROM @facts) TO \"out.csv\" USING Outputters.Csv();");
        assertThat(sandbox.lines("out.csv")).containsExactly(Long.toString((long) ROWS * (ROWS - 1) / 2));
    }

    @Test
    void aFrozenWorkerIsGivenUpAndJoinsAgainWhenItWakes() throws IOException {
        tripwire.setAtStageWith("ShuffleJoin", frame -> TestCluster.signal(victim, "STOP"));
        runSums();
        assertThat(cluster.log).anyMatch(line -> line.contains("fell silent"));
        TestCluster.signal(victim, "CONT");
        cluster.awaitSlots(3);
        assertThat(Sandbox.messages(runSums().diagnostics())).doesNotContain("worker");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Chunk", "Run"})
    void aCorruptFrameIsNeverBelieved(String type) throws IOException {
        tripwire.set(type, frame -> frame[frame.length - 8] ^= 1);
        assertThat(runSums().stages().stream().flatMap(stage -> stage.vertexTimes().stream()))
                .anyMatch(time -> time.state() == SlotLog.State.FAILED);
    }

    @Test
    void randomValuesOfAScanAreTheSameWhenItRunsAgain() throws IOException {
        killAtStageWith("out.csv");
        JobReport report = run(INPUTS + """
                @tagged = SELECT Guid.NewGuid() AS id, amount FROM @facts;
                OUTPUT (SELECT MAX(amount) AS amount FROM @tagged GROUP BY id) TO "out.csv" USING Outputters.Csv();""");
        assertThat(sandbox.lines("out.csv").stream().map(Integer::valueOf).sorted())
                .isEqualTo(IntStream.range(0, ROWS).boxed().toList());
        assertThat(Sandbox.messages(report.diagnostics())).doesNotContain("started over");
    }

    @Test
    void randomValuesThatDependOnArrivalOrderStartTheJobOver() throws IOException {
        killAtStageWith("out.csv");
        JobReport report = run(INPUTS + """
                @once = SELECT DISTINCT amount FROM @facts;
                @tagged = SELECT Guid.NewGuid() AS id, amount FROM @once;
                OUTPUT (SELECT MAX(amount) AS amount FROM @tagged GROUP BY id) TO "out.csv" USING Outputters.Csv();""");
        assertThat(sandbox.lines("out.csv").stream().map(Integer::valueOf).sorted())
                .isEqualTo(IntStream.range(0, ROWS).boxed().toList());
        assertThat(Sandbox.messages(report.diagnostics())).contains("started over");
        assertThat(report.rowsRead()).isEqualTo(ROWS);
    }

    @Test
    void aWorkerThatCannotSeeAFileSaysSo() throws IOException {
        tripwire.set("OpenJob", frame -> Files.delete(sandbox.root().resolve("facts.csv.gz")));
        JobReport report = sandbox.run(cluster.coordinator.engineFor(3), 3, SUMS);
        assertThat(Sandbox.messages(report.diagnostics()))
                .contains(" cannot see " + sandbox.root().resolve("facts.csv.gz"));
    }
}
