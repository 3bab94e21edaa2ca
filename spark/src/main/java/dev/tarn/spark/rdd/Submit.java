package dev.tarn.spark.rdd;

import dev.tarn.spark.port.Clusters;
import java.io.File;
import java.util.Arrays;
import java.util.List;

/** The main class for {@code spark-submit}. Its arguments are Tarn's class path, and then those of {@code tarn}. */
public final class Submit {
    private Submit() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        if (arguments.length == 0) {
            System.err.println("Usage: spark-submit tarn-spark.jar tarn.jar run SCRIPT --on spark");
            System.exit(2);
        }
        List<String> classPath = List.of(arguments[0].split(File.pathSeparator, -1));
        Clusters.provide(new SparkConnector(classPath));
        ClassLoader tarn = TarnLoader.of(classPath);
        Thread.currentThread().setContextClassLoader(tarn);
        tarn.loadClass("dev.tarn.cli.Main").getMethod("main", String[].class).invoke(null, (Object)
                Arrays.copyOfRange(arguments, 1, arguments.length));
    }
}
