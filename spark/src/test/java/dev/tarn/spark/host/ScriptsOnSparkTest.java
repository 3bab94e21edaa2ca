package dev.tarn.spark.host;

import dev.tarn.engine.Engine;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.ScriptFilesTest;
import dev.tarn.engine.SplitFramesTest;
import dev.tarn.engine.stores.StoresJob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("spark")
class ScriptsOnSparkTest {
    @TempDir
    static Path folder;

    private static SparkEngine spark;

    @BeforeAll
    static void start() throws Exception {
        spark = LocalSpark.start(folder, RunMode.OVER_THE_WIRE.tuning());
    }

    @TestFactory
    List<DynamicTest> scripts() throws IOException {
        return ScriptFilesTest.replayedOn(spark::engine, spark.au(), folder);
    }

    @TestFactory
    @EnabledIfSystemProperty(named = "tarn.mono", matches = "true")
    List<DynamicTest> scriptsWithCSharp() throws IOException {
        return ScriptFilesTest.csharpReplayedOn(spark::engine, spark.au(), folder);
    }

    @Test
    void executorsReadStoresAndDatabases(@TempDir Path own) throws Exception {
        var sandbox = new Sandbox(own);
        var settings = new SparkEngine.SettingsFiles(
                sandbox.home().toString(), sandbox.root().toString(), null);
        try (var job = new StoresJob(sandbox)) {
            job.assertSucceedsOn(
                    new SparkEngine(spark.cluster(), spark.size(), settings, spark.tuning()).engine(), spark.au());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"in.zst", "in.bz2", "in.xz"})
    void executorsShareAFileOfSeveralFrames(String name, @TempDir Path own) throws IOException {
        var sandbox = new Sandbox(own);
        sandbox.write(name, SplitFramesTest.packed(name, 3));
        var settings = new SparkEngine.SettingsFiles(folder.toString(), folder.toString(), null);
        Engine engine = new SparkEngine(spark.cluster(), spark.size(), settings, SplitFramesTest.TUNING).engine();
        SplitFramesTest.assertSplit(sandbox, sandbox.run(engine, spark.au(), SplitFramesTest.COPY.formatted(name)));
    }

    @AfterAll
    static void stop() {
        spark.close();
    }
}
