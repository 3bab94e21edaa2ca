package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.commit.OwnedFile;
import dev.tarn.engine.config.UserFolders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code tarn job} and {@code tarn run --on}, against a real {@code tarn serve}. */
@Timeout(120)
@Tag("slow")
class ServiceCommandsTest {
    private static final String SERIAL_TIME = ",\\s+\"serial\" : \\{[^}]+\"cpuSeconds\"[^}]+}";
    /** Notes each run in the file NAME.runs, and then waits for the file NAME.go. */
    private static final String GATE = """
            import java.nio.file.*;
            public class Gate {
                public static int pass(String name, int n) throws Exception {
                    Files.writeString(Path.of(name + ".runs"), "run\\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                    while (!Files.exists(Path.of(name + ".go"))) Thread.sleep(10);
                    return n;
                }
            }""";

    private final Path root;
    private ServiceProcess service;

    private record Outcome(int status, String out, String err) {}

    ServiceCommandsTest(@TempDir Path root) throws IOException {
        this.root = root;
        FileUtils.deleteDirectory(UserFolders.home().resolve("service").toFile());
        Files.writeString(root.resolve("tarn.toml"), "[service]\nallow = [\"user_code\"]");
        Files.writeString(root.resolve("in.csv"), "1\n");
        service = new ServiceProcess(root, "0", 3);
    }

    @AfterEach
    void stop() {
        service.close();
    }

    private static Outcome tarn(Object... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new StringWriter();
        int status = Main.execute(
                out,
                new PrintWriter(out, true, UTF_8),
                new PrintWriter(err),
                Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Outcome(status, out.toString(UTF_8), err.toString());
    }

    private Outcome job(String command, Object... arguments) {
        return tarn(Stream.concat(Stream.of("job", command, "--on", service.url), Stream.of(arguments))
                .toArray());
    }

    private String submitGated(String name) throws IOException {
        Files.writeString(root.resolve(name + ".usql.java"), GATE);
        Path script = Files.writeString(root.resolve(name + ".usql"), """
                @rows = EXTRACT n int FROM "in.csv" USING Extractors.Csv();
                OUTPUT (SELECT Gate.pass("%s", n) AS n FROM @rows) TO "%s.csv" USING Outputters.Csv();""".formatted(root.resolve(name), name));
        return job("submit", script, "--au", 1, "--name", name).out().strip();
    }

    private void awaitFile(String name) throws InterruptedException {
        while (!Files.exists(root.resolve(name))) {
            Thread.sleep(10);
        }
    }

    @Test
    void theRowsOfQueriesComeBackFromTheService() throws IOException {
        Outcome both = tarn(
                "sql",
                "SELECT $n::INTEGER AS n; SELECT NULL::VARCHAR AS m",
                "--param",
                "n=7",
                "--on",
                service.url,
                "--format",
                "markdown");
        assertThat(both.out().replace(" ", "")).as(both.err()).isEqualTo("|n|\n|--:|\n|7|\n\n|m|\n|----|\n|NULL|\n");
        String id = job("submit", Files.writeString(root.resolve("a.sql"), "SELECT 1 AS n"), "--format", "json")
                .out()
                .strip();
        assertThat(job("wait", id).out()).isEqualTo("{\"n\":1}\n");
        assertThat(job("wait", id, "--format", "table").err()).contains("keeps its rows as json");
    }

    @Test
    void aFailedJobThatIsSentAgainIsCalledTheEarlierOne() throws IOException {
        Path script = Files.writeString(root.resolve("a.usql"), """
                OUTPUT (EXTRACT n int FROM "late.csv" USING Extractors.Csv()) TO "out.csv" USING Outputters.Csv();""");
        UUID id = UUID.randomUUID();
        assertThat(tarn("run", script, "--on", service.url, "--id", id).err())
                .contains("Failed")
                .doesNotContain("earlier job");

        Files.writeString(root.resolve("late.csv"), "1\n");
        Outcome again = tarn("run", script, "--on", service.url, "--id", id);
        assertThat(again.status()).isEqualTo(Main.FAILED);
        assertThat(again.err()).contains("This is the earlier job with that id", "and failed.", "a new --id");
        Outcome submitted = job("submit", script, "--id", id);
        assertThat(submitted.out().strip()).isEqualTo(id.toString());
        assertThat(submitted.err()).contains("earlier job");
    }

    @Test
    void aJobThatWaitsForAFolderSaysSoAndCanBeCancelledWhileOthersRun() throws Exception {
        String copy =
                "OUTPUT (EXTRACT n int FROM \"in.csv\" USING Extractors.Csv()) TO \"%s/a.csv\" USING Outputters.Csv();";
        Path held = Files.writeString(root.resolve("held.usql"), copy.formatted("locked"));
        Path free = Files.writeString(root.resolve("free.usql"), copy.formatted("free"));
        Path locked = Files.createDirectory(root.toRealPath().resolve("locked"));
        try (var unused = OwnedFile.create(locked.resolve(".tarn-other.lock"))) {
            String id = job("submit", held, "--au", 1).out().strip();
            while (!job("show", id).out().contains("It waits for the folder " + locked)) {
                Thread.sleep(10);
            }
            assertThat(tarn("run", free, "--on", service.url, "--au", 1).status())
                    .isEqualTo(Main.DONE);
            job("cancel", id);
            assertThat(job("wait", id).err()).contains("Cancelled");
        }
        assertThat(locked.resolve("a.csv")).doesNotExist();
    }

    @Test
    void afterAKillUnfinishedJobsRunAgainButNotOneThatCommitted() throws Exception {
        String committed = submitGated("committed");
        String interrupted = submitGated("interrupted");
        String cancelled = submitGated("cancelled");
        for (String name : List.of("committed", "interrupted", "cancelled")) {
            awaitFile(name + ".runs");
        }
        String queued = submitGated("queued");
        assertThat(job("show", queued).out()).contains("Queued", "running jobs leave 0 free");
        assertThat(job("cancel", cancelled).err()).contains("has not yet");
        CompletableFuture<Outcome> waiting = CompletableFuture.supplyAsync(() -> job("wait", interrupted));

        // With the history locked, a job can publish its output but the service cannot record that it did.
        try (Connection history =
                DriverManager.getConnection("jdbc:sqlite:" + UserFolders.home().resolve("service/jobs.db"))) {
            history.createStatement().execute("BEGIN IMMEDIATE");
            Files.createFile(root.resolve("committed.go"));
            awaitFile("committed.csv");
            assertThat(job("show", committed).out()).contains("Running");
            service.close();
        }
        for (String name : List.of("interrupted", "cancelled", "queued")) {
            Files.createFile(root.resolve(name + ".go"));
        }
        String token = service.token;
        service = new ServiceProcess(root, service.port(), 3);

        assertThat(service.token).isEqualTo(token);
        assertThat(waiting.get().status()).isZero();
        assertThat(waiting.get().err()).contains("Waiting for it to come back");
        assertThat(job("wait", committed).err()).contains("Done in", "committed.csv");
        assertThat(job("wait", queued).status()).isZero();
        assertThat(job("wait", cancelled).status()).isEqualTo(1);
        assertThat(root.resolve("cancelled.csv")).doesNotExist();
        Map.of("committed", 1, "interrupted", 2, "cancelled", 1, "queued", 1)
                .forEach((name, runs) ->
                        assertThat(root.resolve(name + ".runs")).content().hasLineCount(runs));
        assertThat(job("list", "--state", "ended", "--name", "ed").out()).hasLineCount(5);
        assertThat(job("list", "--top", 1).out()).hasLineCount(2).contains(queued);
    }

    @Test
    void aRunOnTheServiceEndsAsOneHereDoes() throws IOException {
        Path script = Files.writeString(root.resolve("job.usql"), """
                DECLARE EXTERNAL @by = 1;
                @rows = EXTRACT n int FROM "in.csv" USING Extractors.Csv();
                @unused = SELECT n FROM @rows;
                OUTPUT (SELECT 6 / (n * @by) AS n FROM @rows) TO "out.csv" USING Outputters.Csv();""");
        for (String parameter : List.of("by=2", "by=0", "by=x")) {
            Outcome here = tarn(
                    "run",
                    script,
                    "--param",
                    parameter,
                    "--au",
                    2,
                    "--report",
                    root.resolve("here.json"),
                    "--root",
                    root,
                    "--spill",
                    root.resolve("spill"));
            Outcome there = tarn(
                    "run",
                    script,
                    "--param",
                    parameter,
                    "--au",
                    2,
                    "--report",
                    root.resolve("there.json"),
                    "--on",
                    service.url,
                    "--profile",
                    root.resolve("job.html"));
            assertThat(there.status()).isEqualTo(here.status()).isEqualTo(parameter.equals("by=2") ? 0 : 1);
            assertThat(withoutTimes(there.err().replaceFirst("Submitted as .*\n", "")))
                    .isEqualTo(withoutTimes(here.err()));
            // Only a job that has its process to itself can tell its serial time.
            assertThat(reportWithoutTimes("here.json")).containsPattern(SERIAL_TIME);
            assertThat(reportWithoutTimes("there.json"))
                    .isEqualTo(reportWithoutTimes("here.json").replaceFirst(SERIAL_TIME, ""));
            assertThat(root.resolve("job.html")).content(UTF_8).contains("DECLARE EXTERNAL @by");
        }
        assertThat(root.resolve("out.csv")).hasContent("3");

        assertThat(PosixFilePermissions.toString(
                        Files.getPosixFilePermissions(UserFolders.home().resolve("token"))))
                .isEqualTo("rw-------");
        assertThat(job("show", UUID.randomUUID()).err()).contains("There is no job");
        assertThat(tarn("job", "list", "--on", "ftp://here").status()).isEqualTo(2);
        assertThat(tarn("serve", "--root", root, "--port", 0).err()).contains("Another service is using");
        service.close();
        assertThat(tarn("run", script, "--on", service.url).err()).contains("did not answer");
    }

    private static String withoutTimes(String text) {
        return text.replaceAll("\\d+\\.\\d+(E-\\d+)?", "#");
    }

    private String reportWithoutTimes(String file) throws IOException {
        return withoutTimes(Files.readString(root.resolve(file)));
    }
}
