package dev.tarn.cluster.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cluster.TestService;
import dev.tarn.core.plan.Tuning;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A job whose only worker is a process that can be stopped in mid-write. Once that has been given up, another worker takes
 * over.
 */
final class WriterTrial implements AutoCloseable {
    static final int ROWS = 40_000;
    static final int DAYS = 4;

    /** A bad row follows one good one in so many. */
    private static final int BAD_EVERY = 2000;

    /** It holds the process up well into its second vertex, so that one has counted and one has written half. */
    private static final String GATE = """
            import java.nio.file.*;
            public class Gate {
                public static int pass(String folder, int id) throws Exception {
                    if (id == %d && Boolean.getBoolean("%s")) {
                        Files.writeString(Path.of(folder, "reached"), "");
                        while (!Files.exists(Path.of(folder, "open"))) Thread.sleep(10);
                    }
                    return id;
                }
            }""".formatted(ROWS * 2 / 5, TestCluster.OWN_PROCESS);

    final Sandbox sandbox;
    final TestCluster cluster;
    final Tripwire tripwire;
    final Process victim;
    private final Path folder;
    private Job job;
    private CompletableFuture<JobReport> report;

    /** The input has 20 MB, which is three parts of an upload and four splits. */
    WriterTrial(Path folder, String settings) throws IOException {
        this.folder = folder;
        sandbox = new Sandbox(Files.createDirectory(folder.resolve("job")));
        sandbox.write("tarn.toml", settings);
        Files.writeString(Files.createDirectory(folder.resolve("root")).resolve("tarn.toml"), settings);
        sandbox.write("job.usql.java", GATE);
        sandbox.write(
                "in.csv",
                IntStream.range(0, ROWS)
                        .mapToObj(id -> line(id) + (id % BAD_EVERY == 0 ? "\nbad" : ""))
                        .collect(Collectors.joining("\n")));
        cluster = new TestCluster(
                folder, 0, Duration.ofSeconds(5), new Tuning(256, 64 << 10, 5 << 20, 1 << 20, 64 << 20, true));
        tripwire = new Tripwire(cluster.coordinator.invite().port());
        victim = cluster.addWorkerProcess(tripwire.port());
    }

    static String line(int id) {
        return id + "," + id % DAYS + "," + Integer.toString(id % 10).repeat(500);
    }

    static List<String> lines() {
        return IntStream.range(0, ROWS).mapToObj(WriterTrial::line).toList();
    }

    /** As the files of a day have them. */
    static List<String> linesOf(int day) {
        return lines().stream()
                .filter(line -> line.split(",", -1)[1].equals(Integer.toString(day)))
                .map(line -> line.replaceFirst(",\\d", ""))
                .toList();
    }

    static void assertAreTheRejects(List<String> lines) {
        assertThat(lines.stream().skip(1).map(line -> Integer.parseInt(line.split(",", -1)[1])))
                .isEqualTo(IntStream.range(0, ROWS / BAD_EVERY)
                        .mapToObj(bad -> (BAD_EVERY + 1) * bad + 2)
                        .toList());
    }

    /** The statements find the input in {@code @rows}, and the same behind the gate in {@code @gated}. */
    void start(String extractorArgument, String statements) throws IOException {
        job = sandbox.job(
                cluster.coordinator.engineFor(1),
                1,
                sandbox.settings(),
                """
                @rows = EXTRACT id int, day int, text string FROM "in.csv" USING Extractors.Csv(%s);
                @gated = SELECT Gate.pass(@"%s", id) AS id, day, text FROM @rows;
                """.formatted(extractorArgument, folder) + statements);
        report = CompletableFuture.supplyAsync(job::run, work -> new Thread(work).start());
    }

    void awaitGate() {
        await(() -> Files.exists(folder.resolve("reached")));
    }

    void openGate() throws IOException {
        Files.createFile(folder.resolve("open"));
    }

    void await(BooleanSupplier condition) {
        TestService.await(() -> condition.getAsBoolean() || report.isDone());
        assertThat(report.isDone() ? Sandbox.messages(report.join().diagnostics()) + "It has ended." : "")
                .isEmpty();
    }

    void kill() {
        victim.destroyForcibly().onExit().join();
    }

    JobReport cancel() {
        job.cancel();
        return awaitEnd();
    }

    JobReport awaitEnd() {
        TestService.await(report::isDone);
        return report.join();
    }

    JobReport finishOnAnotherWorker() {
        cluster.awaitSlots(0);
        cluster.addWorker(1);
        JobReport ended = awaitEnd();
        assertThat(ended.result()).as(Sandbox.messages(ended.diagnostics())).isEqualTo(JobReport.Result.SUCCEEDED);
        assertThat(Sandbox.messages(ended.diagnostics()))
                .contains("The job lost the worker")
                .doesNotContain("started over");
        return ended;
    }

    @Override
    public void close() throws IOException {
        job.cancel();
        tripwire.close();
        cluster.close();
    }
}
