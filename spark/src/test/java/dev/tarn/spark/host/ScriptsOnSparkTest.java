package dev.tarn.spark.host;

import dev.tarn.engine.Engine;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.ScriptFilesTest;
import dev.tarn.engine.SplitFramesTest;
import dev.tarn.engine.stores.StoresJob;
import dev.tarn.spark.port.Cluster;
import dev.tarn.spark.port.Clusters;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

/** Spark is in a class loader of its own here, and loads a second Tarn for its executor. */
@Tag("spark")
class ScriptsOnSparkTest {
    @TempDir
    static Path folder;

    private static SparkEngine spark;

    @BeforeAll
    static void start() throws Exception {
        List<URL> classPath =
                new ArrayList<>(List.of(Path.of("target/classes").toUri().toURL()));
        for (String jar : Sandbox.filesUnder(SparkHome.find().resolve("jars"))) {
            classPath.add(SparkHome.find().resolve("jars").resolve(jar).toUri().toURL());
        }
        var sparksLoader = new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                return name.startsWith(Cluster.class.getPackageName())
                        ? Class.forName(name)
                        : super.loadClass(name, resolve);
            }
        };
        var connector = (Clusters.Connector) sparksLoader
                .loadClass("dev.tarn.spark.rdd.SparkConnector")
                .getConstructor(List.class)
                .newInstance(List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)));
        Cluster cluster = connector.connect(Optional.of("local[2]"), Optional.empty(), folder.resolve("spark"));
        spark = new SparkEngine(
                cluster,
                cluster.size(),
                new SparkEngine.SettingsFiles(folder.toString(), folder.toString(), null),
                RunMode.OVER_THE_WIRE.tuning());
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
