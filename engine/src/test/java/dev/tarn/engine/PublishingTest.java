package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assumptions.assumeThatCode;

import dev.tarn.core.plan.Tuning;
import dev.tarn.core.result.VertexResult;
import dev.tarn.engine.host.MemoryBudget;
import dev.tarn.executor.vertex.VertexRunner;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PublishingTest {
    private static final String COPY = """
            @r = EXTRACT id int FROM "in.csv.gz" USING Extractors.Csv();
            OUTPUT @r TO "out.csv" USING Outputters.Csv();""";

    private final Sandbox sandbox;

    PublishingTest(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        sandbox.write("in.csv.gz", "1\n2\n");
        sandbox.write("out.csv", "old\n");
    }

    @ParameterizedTest
    @EnumSource(names = {"ONE_AU", "SEVERAL_AUS"})
    void aTruncatedInputIsNamedAndPublishesNothing(RunMode mode) throws IOException {
        Path input = sandbox.write(
                "in.csv.gz",
                IntStream.range(0, 200_000).mapToObj(id -> id + "\n").collect(Collectors.joining()));
        byte[] whole = Files.readAllBytes(input);
        for (int length : List.of(0, 5, whole.length / 2, whole.length - 1)) {
            Files.write(input, Arrays.copyOf(whole, length));
            assertThat(Sandbox.messages(sandbox.run(mode, COPY).diagnostics())).contains("in.csv.gz", "truncated");
            assertThat(sandbox.lines("out.csv")).containsExactly("old");
        }
    }

    @Test
    void tooManyRejectsPublishOnlyTheRejectsFile() throws IOException {
        sandbox.write("in.csv.gz", "1\nx\ny\nz\n");
        JobReport report = sandbox.run(
                RunMode.SEVERAL_AUS,
                COPY.replace("Extractors.Csv(", "Extractors.Csv(rejects:\"bad.csv\", maxRejects:1"));
        assertThat(Sandbox.messages(report.diagnostics())).contains("3 bad rows were rejected, but maxRejects is 1.");
        assertThat(report.result()).isEqualTo(JobReport.Result.FAILED);
        assertThat(sandbox.lines("out.csv")).containsExactly("old");
        assertThat(sandbox.lines("bad.csv")).hasSize(4).last().asString().startsWith("\"in.csv.gz\",4,");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, COUNT(*) AS n FROM @r GROUP BY id",
                "SELECT a.id FROM @r AS a JOIN (SELECT id + 1 AS id FROM @r) AS b ON a.id == b.id",
                "SELECT id FROM @r UNION ALL SELECT id FROM (VALUES (1)) AS v(id)"
            })
    void tooManyRejectsLeaveNothingInThePool(String query) throws IOException {
        sandbox.write("in.csv.gz", "1\nx\ny\n2\n");
        Engine engine = RunMode.SEVERAL_AUS.newEngine();
        JobReport report = sandbox.job(engine, 2, """
                @r = EXTRACT id int FROM "in.csv.gz" USING Extractors.Csv(rejects:"bad.csv", maxRejects:1);
                OUTPUT (%s) TO "out.csv" USING Outputters.Csv();""".formatted(query)).run();
        assertThat(Sandbox.messages(report.diagnostics())).contains("maxRejects is 1");
        assertThat(engine.pool().used()).isZero();
    }

    @Test
    void aCancelledJobPublishesNothing() throws IOException {
        var job = new AtomicReference<Job>();
        var engine = new Engine(new MemoryBudget(1 << 28), Tuning.DEFAULT, (vertex, context) -> {
            job.get().cancel();
            return VertexRunner.run(vertex, context);
        });
        job.set(sandbox.job(engine, 2, COPY));
        assertThat(job.get().run().result()).isEqualTo(JobReport.Result.CANCELLED);
        assertThat(sandbox.lines("out.csv")).containsExactly("old");
        sandbox.assertTidy();
    }

    @Test
    void anAbandonedJobTidiesUpWithoutItsThreads() throws IOException, InterruptedException {
        var stuck = new CountDownLatch(1);
        var released = new CompletableFuture<Boolean>();
        var engine = new Engine(new MemoryBudget(1 << 28), Tuning.DEFAULT, (vertex, context) -> {
            stuck.countDown();
            released.join();
            return VertexRunner.run(vertex, context);
        });
        Job job = sandbox.job(engine, 1, "CREATE TABLE T(id int); " + COPY + "INSERT T SELECT * FROM @r;");
        CompletableFuture<JobReport> report = CompletableFuture.supplyAsync(job::run);
        stuck.await();
        try {
            job.abandon();
            assertThat(report.join().result()).isEqualTo(JobReport.Result.CANCELLED);
            assertThat(sandbox.lines("out.csv")).containsExactly("old");
            sandbox.assertTidy();
        } finally {
            released.complete(true);
        }
    }

    @Test
    void anInputThatChangesInMidJobFailsIt() throws IOException {
        var engine = new Engine(new MemoryBudget(1 << 28), Tuning.DEFAULT, (vertex, context) -> {
            assertThatCode(() -> sandbox.write("in.csv.gz", "1\n2\n3\n4\n")).doesNotThrowAnyException();
            return VertexRunner.run(vertex, context);
        });
        assertThat(Sandbox.messages(sandbox.run(engine, 1, COPY).diagnostics())).contains("changed while the job ran");
    }

    @Test
    void aReplacedFileKeepsItsPermissionsAndItsLinks() throws IOException {
        Path real = Files.move(sandbox.root().resolve("out.csv"), sandbox.root().resolve("real.csv"));
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
        Files.createSymbolicLink(sandbox.root().resolve("out.csv"), real);
        sandbox.run(RunMode.ONE_AU, COPY);
        assertThat(sandbox.lines("real.csv")).containsExactly("1", "2");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-------");
    }

    @Test
    void aNewFileHasTheJobsPermissionsWhateverTheUmaskOfItsVertex() throws IOException {
        List<File> changed = new CopyOnWriteArrayList<>();
        var engine = new Engine(new MemoryBudget(128 << 20), Tuning.DEFAULT, (vertex, context) -> {
            VertexResult result = VertexRunner.run(vertex, context);
            FileUtils.listFiles(sandbox.folder().toFile(), null, true).stream()
                    .filter(file -> file.getName().startsWith(".segment-") && file.setExecutable(true, false))
                    .forEach(changed::add);
            return result;
        });
        assertThat(sandbox.run(engine, 1, COPY.replace("out.csv", "parts/p{*}.csv"))
                        .diagnostics())
                .isEmpty();
        assertThat(changed).hasSize(1);
        assertThat(Files.getPosixFilePermissions(sandbox.root().resolve("parts/p0000000.csv")))
                .isEqualTo(Files.getPosixFilePermissions(sandbox.root().resolve("in.csv.gz")));
    }

    @Test
    void aPartitionsFileHasTheGroupThatItsFolderHandsDown() throws IOException {
        Path team = Files.createDirectories(sandbox.root().resolve("out/2"));
        int group = (int) Files.getAttribute(team, "unix:gid") + 1;
        assumeThatCode(() -> Files.setAttribute(team, "unix:gid", group)).doesNotThrowAnyException();
        Files.setAttribute(team, "unix:mode", Integer.parseInt("2770", 8));
        sandbox.succeed(
                RunMode.ONE_AU,
                COPY.replace("@r TO \"out.csv\"", "(SELECT id, id * 10 AS ten FROM @r) TO \"out/{id}/rows.csv\""));
        assertThat(sandbox.lines("out/2/rows.csv")).containsExactly("20");
        assertThat(Files.getAttribute(team.resolve("rows.csv"), "unix:gid")).isEqualTo(group);
    }

    @ParameterizedTest
    @CsvSource({"'commit\n', new", "'', old", "comm, old"})
    void theNextRunCompletesARecordedCommitAndRemovesAllElse(String lastLine, String expected) throws IOException {
        String job = UUID.randomUUID().toString();
        Path alreadyRenamed = sandbox.root().resolve(".tarn-" + job + "-0");
        Path staged = sandbox.write(".tarn-" + job + "-1", "new\n");
        sandbox.write(".tarn-" + job + "-1.4", "a losing attempt\n");
        Path target = sandbox.write("a b.csv", "old\n");
        Files.writeString(
                Files.createDirectories(sandbox.home().resolve("commits")).resolve(job + ".journal"),
                "stage %s\nrename %s %s\nrename %s %s\n%s"
                        .formatted(
                                sandbox.root().toUri(),
                                alreadyRenamed.toUri(),
                                sandbox.root().resolve("first.csv").toUri(),
                                staged.toUri(),
                                target.toUri(),
                                lastLine));
        Files.writeString(
                Files.createDirectories(sandbox.spill().resolve("tarn-" + job)).resolve("1.blocks"), "left over");
        Files.createFile(sandbox.spill().resolve("tarn-" + job + ".lock"));

        sandbox.run(RunMode.ONE_AU, """
                OUTPUT (EXTRACT s string FROM "a%20b.csv" USING Extractors.Csv()) TO "out.csv" USING Outputters.Csv(quoting:false);""");
        assertThat(sandbox.lines("out.csv")).containsExactly(expected);
    }

    @Test
    void aRunningJobsFilesAreLeftAloneAndPrivate() throws IOException {
        var inner = new AtomicReference<JobReport>();
        var engine = new Engine(new MemoryBudget(1 << 28), Tuning.DEFAULT, (vertex, context) -> {
            assertThatCode(() -> {
                        inner.set(sandbox.job(RunMode.ONE_AU.newEngine(), 1, COPY.replace("out.csv", "other.csv"))
                                .run());
                        Path scratch = sandbox.spill()
                                .resolve(Sandbox.filesUnder(sandbox.spill()).get(0));
                        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(scratch)))
                                .isEqualTo("rwx------");
                    })
                    .doesNotThrowAnyException();
            return VertexRunner.run(vertex, context);
        });
        sandbox.run(engine, 1, COPY);
        assertThat(inner.get().result()).isEqualTo(JobReport.Result.SUCCEEDED);
        assertThat(sandbox.lines("out.csv")).containsExactly("1", "2");
    }
}
