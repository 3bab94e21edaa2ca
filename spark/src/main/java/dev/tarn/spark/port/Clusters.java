package dev.tarn.spark.port;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** How Tarn's command line gets at Spark, if the process was started with it. */
public final class Clusters {
    private static volatile Optional<Connector> connector = Optional.empty();

    private Clusters() {}

    public interface Connector {
        /**
         * Throws an {@link IOException} if Spark gives it no executor.
         *
         * @param master or empty for the one that {@code spark-submit} was given
         * @param spill the driver's folder for temporary files
         */
        Cluster connect(Optional<String> master, Optional<Integer> au, Path spill) throws IOException;
    }

    public static void provide(Connector provided) {
        connector = Optional.of(provided);
    }

    public static Optional<Connector> connector() {
        return connector;
    }
}
