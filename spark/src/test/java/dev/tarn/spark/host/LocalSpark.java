package dev.tarn.spark.host;

import dev.tarn.core.plan.Tuning;
import dev.tarn.engine.Sandbox;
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

/** Spark on two threads. It is in a class loader of its own, and loads a second Tarn for its executor. */
final class LocalSpark {
    private LocalSpark() {}

    static SparkEngine start(Path folder, Tuning tuning) throws IOException, ReflectiveOperationException {
        List<URL> classPath = new ArrayList<>(
                List.of(SparkEngine.class.getProtectionDomain().getCodeSource().getLocation()));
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
        return new SparkEngine(
                cluster,
                cluster.size(),
                new SparkEngine.SettingsFiles(folder.toString(), folder.toString(), null),
                tuning);
    }
}
