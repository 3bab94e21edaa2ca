package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.config.UserFolders;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code tarn worker}, in a process of its own, with a {@code tarn serve} that has no slots. */
@Timeout(120)
@Tag("slow")
class WorkerCommandTest {
    @TempDir
    Path root;

    private static Map.Entry<Integer, String> tarn(String... arguments) {
        var output = new StringWriter();
        return Map.entry(Main.execute(new PrintWriter(output), new PrintWriter(output), arguments), output.toString());
    }

    @Test
    void aJobWaitsForAWorkerAndOutlivesItsCoordinator() throws Exception {
        FileUtils.deleteDirectory(UserFolders.home().resolve("service").toFile());
        Files.writeString(root.resolve("tarn.toml"), "[service]\nallow = [\"user_code\"]");
        Files.writeString(root.resolve("in.csv"), "1\n2\n1\n");
        Files.writeString(root.resolve("job.usql.java"), """
                import java.nio.file.*;
                public class Gate {
                    public static int pass(String folder, int n) throws Exception {
                        Files.writeString(Path.of(folder, "reached"), "");
                        while (!Files.exists(Path.of(folder, "open"))) Thread.sleep(10);
                        return n;
                    }
                }""");
        Path script = Files.writeString(root.resolve("job.usql"), """
                @rows = EXTRACT n int FROM "in.csv" USING Extractors.Csv();
                @counts = SELECT n, COUNT(*) AS times FROM @rows GROUP BY n;
                OUTPUT (SELECT Gate.pass(@"%s", n) AS n, times FROM @counts) TO "out.csv" ORDER BY n USING Outputters.Csv();""".formatted(root));
        Process worker = null;
        String job;
        String port;
        try {
            try (var service = new ServiceProcess(root, "0", 0)) {
                port = service.port();
                job = tarn("job", "submit", script.toString(), "--on", service.url)
                        .getValue()
                        .strip();
                assertThat(tarn("job", "show", job, "--on", service.url).getValue())
                        .contains("Join a worker");
                worker = ServiceProcess.tarn(
                                "worker",
                                "--join",
                                service.url,
                                "--slots",
                                "2",
                                "--spill",
                                root.resolve("spill").toString())
                        .redirectOutput(root.resolve("worker.log").toFile())
                        .start();
                while (!Files.exists(root.resolve("reached"))) {
                    Thread.sleep(10);
                }
            }
            Files.createFile(root.resolve("open"));
            try (var service = new ServiceProcess(root, port, 0)) {
                Map.Entry<Integer, String> ended = tarn("job", "wait", job, "--on", service.url);
                assertThat(ended.getKey()).as(ended.getValue()).isZero();
                assertThat(ended.getValue()).contains("2 AUs");
            }
        } finally {
            Optional.ofNullable(worker).ifPresent(Process::destroyForcibly);
        }
        assertThat(root.resolve("out.csv")).hasContent("1,2\n2,1");
        assertThat(root.resolve("worker.log"))
                .content()
                .containsSubsequence("Joined", "The service was lost", "Joined");
    }

    @Test
    void aWorkerOfAServiceWithTlsNeedsACertificate() {
        assertThat(tarn("worker", "--join", "https://127.0.0.1:1")).satisfies(refused -> {
            assertThat(refused.getKey()).isEqualTo(2);
            assertThat(refused.getValue()).contains("--tls-cert");
        });
    }
}
