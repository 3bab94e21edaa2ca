package dev.tarn.spark.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import org.apache.commons.io.function.Uncheck;

/** The Spark that the launcher would use. */
final class SparkHome {
    private static final Path HOME = Uncheck.get(() -> Path.of(
            new ProcessBuilder("runtime/home").start().inputReader(UTF_8).readLine()));

    private SparkHome() {}

    static Path find() {
        return HOME;
    }
}
