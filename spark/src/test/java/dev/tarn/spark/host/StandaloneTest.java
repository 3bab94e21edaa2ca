package dev.tarn.spark.host;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.stores.FaultProxy;
import dev.tarn.engine.stores.GoogleFake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The launcher and {@code spark-submit}, against a cluster whose executors are processes. */
@Tag("spark")
@Timeout(600)
class StandaloneTest {
    private static final int ROWS = 600_000;
    private static final int KEYS = 200_000;
    private static final String SETTINGS =
            "-Dspark.executor.cores=1 -Dspark.executor.memory=600m -Dspark.driver.host=127.0.0.1"
                    + " -Dspark.shuffle.io.maxRetries=0 -Dspark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:TieredStopAtLevel=1 ";
    /** A job starts with the executors that it has, and on a busy machine one may come late. */
    private static final String AWAIT_BOTH = "-Dspark.scheduler.minRegisteredResourcesRatio=1"
            + " -Dspark.scheduler.maxRegisteredResourcesWaitingTime=300s ";

    private static final String LAUNCHER = Path.of("../tarn").toAbsolutePath().toString();
    private static final String INPUT =
            "@rows = EXTRACT key int, amount long FROM \"in.csv\" USING Extractors.Csv(rejects:\"bad.csv\");\n";

    private static StandaloneCluster cluster;

    private final Path folder;

    @BeforeAll
    static void start(@TempDir Path daemons) throws Exception {
        cluster = new StandaloneCluster(daemons);
        // It builds the jars.
        assertThat(cluster.start(List.of(LAUNCHER, "--version"), daemons.resolve("build.log"), Map.of())
                        .waitFor())
                .isZero();
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    StandaloneTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        Files.write(
                folder.resolve("in.csv"),
                IntStream.range(0, ROWS)
                        .mapToObj(row -> line(row) + (row == 5 ? "\nbad,row" : ""))
                        .toList());
        Files.writeString(folder.resolve("job.usql.java"), """
                public class Fault {
                    public static long haltOnce(String mark, long value) throws Exception {
                        if (value % 1000 == 0 && new java.io.File(mark).createNewFile()) Runtime.getRuntime().halt(1);
                        return value;
                    }
                    public static long stallOnce(String mark, long value) throws Exception {
                        if (value == 590_000 && new java.io.File(mark).createNewFile()) Thread.sleep(600_000);
                        return value;
                    }
                }""");
    }

    private static String line(int row) {
        return row % KEYS + "," + row;
    }

    private static List<String> lines() {
        return IntStream.range(0, ROWS).mapToObj(StandaloneTest::line).toList();
    }

    private JsonNode launch(String settings, String statements) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("job.usql"), INPUT + statements);
        Process tarn = cluster.start(
                List.of(
                        LAUNCHER,
                        "run",
                        "job.usql",
                        "--on",
                        cluster.master,
                        "--au",
                        "2",
                        "--memory",
                        "1g",
                        "--spill",
                        "spill",
                        "--report",
                        "report.json"),
                folder.resolve("tarn.log"),
                Map.of("TARN_JAVA_OPTIONS", SETTINGS + settings));
        assertThat(tarn.waitFor())
                .as(Files.readString(folder.resolve("tarn.log")))
                .isZero();
        return reportOfTidyJob();
    }

    private JsonNode reportOfTidyJob() throws IOException {
        assertThat(Sandbox.filesUnder(folder)).noneMatch(file -> file.contains(".tarn-"));
        assertThat(folder.resolve("bad.csv")).content().hasLineCount(2);
        JsonNode report =
                new ObjectMapper().readTree(folder.resolve("report.json").toFile());
        assertThat(report.get("au").asInt()).isEqualTo(2);
        assertThat(report.get("rowsRead").asInt()).isEqualTo(ROWS);
        return report;
    }

    @Test
    void aJobSurvivesTheDeathOfAnExecutorThatHoldsItsRows() throws Exception {
        JsonNode report = launch(AWAIT_BOTH, """
                @sums = SELECT key, SUM(amount) AS total FROM @rows GROUP BY key;
                OUTPUT (SELECT key, Fault.haltOnce(@"%s", (long) total) AS total FROM @sums) TO "out.csv" USING Outputters.Csv();""".formatted(folder.resolve("halted")));
        assertThat(folder.resolve("halted")).exists();
        assertThat(Files.readAllLines(folder.resolve("out.csv")).stream()
                        .sorted()
                        .toList())
                .isEqualTo(IntStream.range(0, KEYS)
                        .mapToObj(key -> key + "," + (3L * key + 3L * KEYS))
                        .sorted()
                        .toList());
        assertThat(secondsMissed(report)).isPositive();
    }

    private static double secondsMissed(JsonNode report) {
        return report.get("auSecondsMissed").asDouble();
    }

    /** The first attempt has written most of its segment when it stalls, for longer than the test may take. */
    @Test
    void aSpeculativeAttemptTakesThePlaceOfOneThatStalls() throws Exception {
        launch(
                AWAIT_BOTH
                        + "-Dspark.speculation=true -Dspark.speculation.quantile=0.5 -Dspark.speculation.multiplier=1"
                        + " -Dspark.speculation.efficiency.enabled=false",
                """
                OUTPUT (SELECT key, Fault.stallOnce(@"%s", amount) AS amount FROM @rows) TO "out.csv" USING Outputters.Csv();""".formatted(folder.resolve("stalled")));
        assertThat(folder.resolve("stalled")).exists();
        assertThat(Files.readAllLines(folder.resolve("out.csv"))).isEqualTo(lines());
    }

    /** All executors are killed as one uploads, so the segments in their shuffle files are lost too. */
    @Test
    void dynamicAllocationStartsWithNoExecutorAndReplacesThoseThatDie() throws Exception {
        try (var bucket = new GoogleFake("b");
                var proxy = new FaultProxy(bucket.port())) {
            Files.writeString(
                    folder.resolve("tarn.toml"),
                    "stores.'gs://b' = {endpoint = '%s', anonymous = true}".formatted(proxy.url()));
            var killed = new AtomicInteger();
            proxy.inject(request -> {
                if (request.sendsPart() && killed.get() == 0) {
                    killed.set(cluster.killExecutors());
                }
                return FaultProxy.Fault.NONE;
            });
            JsonNode report = launch(
                    "-Dspark.dynamicAllocation.enabled=true",
                    "OUTPUT @rows TO \"gs://b/out.csv\" USING Outputters.Csv();");
            assertThat(killed).hasPositiveValue();
            assertThat(bucket.objects).containsOnlyKeys("out.csv");
            assertThat(bucket.objects
                            .get("out.csv")
                            .content()
                            .toString()
                            .lines()
                            .toList())
                    .isEqualTo(lines());
            assertThat(bucket.uploads).isEmpty();
            // Spark waits a second before it asks for the first executor.
            assertThat(secondsMissed(report))
                    .isBetween(2.0, 2 * report.get("seconds").asDouble());
        }
    }

    @Test
    void theDriverMayRunOnAWorker() throws Exception {
        Path script = Files.writeString(
                folder.resolve("job.usql"), INPUT + "OUTPUT @rows TO \"out.csv\" USING Outputters.Csv();");
        Process submit = cluster.start(
                StandaloneCluster.java(
                        "org.apache.spark.deploy.SparkSubmit",
                        "--master",
                        cluster.master,
                        "--deploy-mode",
                        "cluster",
                        "--driver-memory",
                        "800m",
                        "--driver-java-options",
                        "-XX:TieredStopAtLevel=1",
                        "--executor-memory",
                        "600m",
                        "--executor-cores",
                        "1",
                        "--conf",
                        "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1",
                        "--conf",
                        "spark.master.rest.enabled=false",
                        "--conf",
                        "spark.ui.enabled=false",
                        "--conf",
                        "spark.scheduler.minRegisteredResourcesRatio=1",
                        "--conf",
                        "spark.scheduler.maxRegisteredResourcesWaitingTime=300s",
                        "--conf",
                        "spark.standalone.submit.waitAppCompletion=true",
                        "--class",
                        "dev.tarn.spark.rdd.Submit",
                        Path.of("target/launcher/tarn-spark.jar")
                                .toAbsolutePath()
                                .toString(),
                        Path.of("../cli/target/launcher/tarn.jar")
                                .toAbsolutePath()
                                .toString(),
                        "run",
                        script.toString(),
                        "--on",
                        "spark",
                        "--au",
                        "2",
                        "--root",
                        folder.toString(),
                        "--report",
                        folder.resolve("report.json").toString()),
                folder.resolve("submit.log"),
                Map.of());
        submit.waitFor();
        assertThat(folder.resolve("submit.log"))
                .content()
                .as(cluster.driverLogs())
                .contains("is FINISHED");
        reportOfTidyJob();
        assertThat(Files.readAllLines(folder.resolve("out.csv"))).isEqualTo(lines());
    }
}
