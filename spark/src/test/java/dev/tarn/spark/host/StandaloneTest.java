package dev.tarn.spark.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The launcher, against a master and a worker that starts two executors. */
@Tag("spark")
@Timeout(600)
class StandaloneTest {
    private static final int ROWS = 600_000;
    private static final int KEYS = 200_000;

    private final List<Process> daemons = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        for (Process daemon : daemons) {
            daemon.descendants().forEach(ProcessHandle::destroyForcibly);
            daemon.destroyForcibly().onExit().join();
        }
    }

    private ProcessBuilder onLoopback(String log, List<String> command) {
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(log).toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        SparkHome.find().toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_IP",
                        "127.0.0.1"));
        return builder;
    }

    private void startDaemon(String log, String mainClass, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dspark.master.rest.enabled=false",
                "-cp",
                SparkHome.find() + "/jars/*",
                mainClass,
                "--host",
                "127.0.0.1",
                "--webui-port",
                "0"));
        command.addAll(List.of(arguments));
        daemons.add(onLoopback(log, command).start());
    }

    private String awaitInLog(String log, String pattern) throws IOException, InterruptedException {
        while (true) {
            Matcher found = Pattern.compile(pattern).matcher(Files.readString(folder.resolve(log)));
            if (found.find()) {
                return found.group();
            }
            Thread.sleep(100);
        }
    }

    @Test
    void aJobSurvivesTheDeathOfAnExecutorThatHoldsItsRows() throws Exception {
        startDaemon("master.log", "org.apache.spark.deploy.master.Master", "--port", "0");
        String master = awaitInLog("master.log", "spark://127.0.0.1:\\d+(?=\\s)");
        startDaemon(
                "worker.log",
                "org.apache.spark.deploy.worker.Worker",
                "--cores",
                "2",
                "--memory",
                "2g",
                "--work-dir",
                folder.resolve("work").toString(),
                master);
        awaitInLog("worker.log", "Successfully registered");
        Files.write(
                folder.resolve("in.csv"),
                IntStream.range(0, ROWS)
                        .mapToObj(row -> row % KEYS + "," + row + (row == 5 ? "\nbad,row" : ""))
                        .toList());
        Files.writeString(folder.resolve("job.usql.java"), """
                public class Fault {
                    public static long haltOnce(String mark, long value) throws Exception {
                        if (value % 1000 == 0 && new java.io.File(mark).createNewFile()) Runtime.getRuntime().halt(1);
                        return value;
                    }
                }""");
        Files.writeString(folder.resolve("job.usql"), """
                @rows = EXTRACT key int, amount long FROM "in.csv" USING Extractors.Csv(rejects:"bad.csv");
                @sums = SELECT key, SUM(amount) AS total FROM @rows GROUP BY key;
                OUTPUT (SELECT key, Fault.haltOnce(@"%s", (long) total) AS total FROM @sums) TO "out.csv" USING Outputters.Csv();""".formatted(folder.resolve("halted")));

        ProcessBuilder tarn = onLoopback(
                "tarn.log",
                List.of(
                        Path.of("../tarn").toAbsolutePath().toString(),
                        "run",
                        "job.usql",
                        "--on",
                        master,
                        "--au",
                        "2",
                        "--memory",
                        "1g",
                        "--spill",
                        "spill",
                        "--report",
                        "report.json"));
        tarn.environment()
                .put(
                        "TARN_JAVA_OPTIONS",
                        "-Dspark.executor.cores=1 -Dspark.executor.memory=600m -Dspark.driver.host=127.0.0.1 -Dspark.shuffle.io.maxRetries=0");
        daemons.add(tarn.start());

        assertThat(daemons.get(2).waitFor())
                .as(Files.readString(folder.resolve("tarn.log")))
                .isZero();
        assertThat(folder.resolve("halted")).exists();
        assertThat(folder.resolve("worker.log")).content().contains("exitStatus 1");
        assertThat(Files.readAllLines(folder.resolve("out.csv")).stream()
                        .sorted()
                        .toList())
                .isEqualTo(IntStream.range(0, KEYS)
                        .mapToObj(key -> key + "," + (3L * key + 3L * KEYS))
                        .sorted()
                        .toList());
        assertThat(folder.resolve("bad.csv")).content().hasLineCount(2);
        assertThat(folder.resolve("report.json"))
                .content()
                .containsPattern("\"au\" ?: 2,")
                .containsPattern("\"rowsRead\" ?: " + ROWS + ",");
    }
}
