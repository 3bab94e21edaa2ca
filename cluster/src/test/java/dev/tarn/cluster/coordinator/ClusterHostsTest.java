package dev.tarn.cluster.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Job;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.SplitFramesTest;
import dev.tarn.engine.stores.StoresJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterHostsTest {
    private final Sandbox sandbox;

    ClusterHostsTest(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private TestCluster cluster(int ownSlots) {
        return new TestCluster(sandbox.folder(), ownSlots, Duration.ofSeconds(60), RunMode.OVER_THE_WIRE.tuning());
    }

    @Test
    void workersReadStoresAndDatabases() throws Exception {
        try (var job = new StoresJob(sandbox);
                var cluster = cluster(0)) {
            cluster.addWorker(1);
            cluster.addWorker(1);
            job.assertSucceedsOn(cluster.coordinator.engineFor(2), 2);
        }
    }

    @Test
    void aWorkerThatLacksASourceIsNamed() throws Exception {
        try (var job = new StoresJob(sandbox);
                var cluster = cluster(0)) {
            String settings = Files.readString(sandbox.root().resolve("tarn.toml"));
            sandbox.write("tarn.toml", settings.replace("sources.shop", "sources.other"));
            cluster.addWorker(2);
            sandbox.write("tarn.toml", settings);
            assertThat(Sandbox.messages(
                            job.run(cluster.coordinator.engineFor(2), 2).diagnostics()))
                    .contains("The worker on 127.0.0.1", "has no source 'shop'", "[sources.shop]")
                    .doesNotContain("bad.csv");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"in.zst", "in.bz2", "in.xz"})
    void workersShareAFileOfSeveralFrames(String name) throws IOException {
        sandbox.write(name, SplitFramesTest.packed(name, 3));
        try (var cluster = new TestCluster(sandbox.folder(), 0, Duration.ofSeconds(60), SplitFramesTest.TUNING)) {
            cluster.addWorker(1);
            cluster.addWorker(1);
            SplitFramesTest.assertSplit(
                    sandbox, sandbox.run(cluster.coordinator.engineFor(2), 2, SplitFramesTest.COPY.formatted(name)));
        }
    }

    /** Two AUs survey a gzip file only where neither can inflate for the other. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theKeptPlanHasTheStagesThatRan(boolean onWorker) throws IOException {
        sandbox.write(
                "in.csv.gz", new Random(1).ints(5000).mapToObj(String::valueOf).collect(Collectors.joining("\n")));
        try (var cluster = cluster(onWorker ? 0 : 2)) {
            if (onWorker) {
                cluster.addWorker(2);
            }
            Job job = sandbox.job(cluster.coordinator.engineFor(2), 2, sandbox.settings(), """
                    OUTPUT (EXTRACT n int FROM "in.csv.gz" USING Extractors.Csv()) TO "out.csv" USING Outputters.Csv();""");
            job.keepDetails();
            JobReport report = job.run();
            assertThat(report.remote()).isEqualTo(onWorker);
            assertThat(report.stages()).hasSize(onWorker ? 2 : 1);
            assertThat(job.plan())
                    .contains(report.stages().stream()
                            .map(JobReport.StageReport::name)
                            .toList());
        }
    }
}
