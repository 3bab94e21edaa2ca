package dev.tarn.engine.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FaultsTest {
    private final List<Process> started = new ArrayList<>();

    @TempDir
    Path folder;

    @TempDir
    Path logs;

    /** {@code -Dtarn.faults=100000} fails every step, and {@code -Dtarn.trials=REGEX} chooses among the trials. */
    @Test
    void everyFaultGivesTheRightAnswerOrACleanError() throws Exception {
        String summary = outputOf(
                start(Sweep.class, System.getProperty("tarn.faults", "12"), System.getProperty("tarn.trials", ".*")));
        System.out.print(summary);
        assertThat(summary).contains("failed jobs");
    }

    @Test
    void aCrashAtAnyStepLeavesAllOldOrAllNew() throws Exception {
        assertThat(outputOf(start(Crashes.class))).contains("after the commit");
    }

    @Test
    void commitsFromTwoHomesTakeTurns() throws Exception {
        Path log = Files.createFile(folder.resolve("log"));
        Process one = start(Rival.class, "a");
        Process other = start(Rival.class, "b");
        // One that fails would keep the other waiting.
        outputOf((Process) CompletableFuture.anyOf(one.onExit(), other.onExit()).get());
        outputOf(one);
        outputOf(other);
        assertThat(Files.readString(log).replace(".", "")).isEqualTo("aaaabbbb");
        new Sandbox(folder).assertTidy();
    }

    private Process start(Class<?> main, String... arguments) throws IOException {
        var builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + logs,
                "-Djava.nio.file.spi.DefaultFileSystemProvider=" + WatchedFiles.class.getName(),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName(),
                folder.toString());
        builder.command().addAll(List.of(arguments));
        started.add(builder.redirectErrorStream(true)
                .redirectOutput(logOf(started.size()).toFile())
                .start());
        return started.get(started.size() - 1);
    }

    private Path logOf(int process) {
        return logs.resolve(process + ".log");
    }

    private String outputOf(Process process) throws IOException, InterruptedException {
        int status = process.waitFor();
        String output = Files.readString(logOf(started.indexOf(process)));
        assertThat(status).as(output).isZero();
        return output;
    }

    @AfterEach
    void stopAll() throws InterruptedException {
        for (Process process : started) {
            process.destroyForcibly().waitFor();
        }
    }
}
