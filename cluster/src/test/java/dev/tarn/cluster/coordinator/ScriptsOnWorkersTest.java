package dev.tarn.cluster.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.ScriptFilesTest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ScriptsOnWorkersTest {
    @TempDir
    static Path folder;

    private static TestCluster cluster;

    @BeforeAll
    static void start() {
        cluster = new TestCluster(folder, 0, Duration.ofSeconds(60), RunMode.OVER_THE_WIRE.tuning());
        IntStream.of(1, 1, 2).forEach(cluster::addWorker);
    }

    @TestFactory
    List<DynamicTest> scripts() throws IOException {
        return ScriptFilesTest.replayedOn(() -> cluster.coordinator.engineFor(4), 4, folder);
    }

    @TestFactory
    @EnabledIfSystemProperty(named = "tarn.mono", matches = "true")
    List<DynamicTest> scriptsWithCSharp() throws IOException {
        return ScriptFilesTest.csharpReplayedOn(() -> cluster.coordinator.engineFor(4), 4, folder);
    }

    @AfterAll
    static void stop() throws IOException {
        cluster.close();
        assertThat(Sandbox.filesUnder(folder.resolve("nodes"))).isEmpty();
    }
}
