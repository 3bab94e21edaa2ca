package dev.tarn.spark.rdd;

import dev.tarn.spark.port.Cluster;
import dev.tarn.spark.port.Clusters;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Starts a Spark application for a job. What the user has set through Spark stands. */
public record SparkConnector(List<String> classPath) implements Clusters.Connector {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final String LISTENERS = "spark.extraListeners";
    private static final Pattern LOCAL = Pattern.compile("local(\\[(?<cores>\\d+|\\*)(?<failures>,\\s*\\d+)?])?");

    @Override
    public Cluster connect(Optional<String> master, Optional<Integer> au, Path spill) throws IOException {
        try {
            return TarnLoader.onSparksSide(() -> start(configure(master, au, spill), au));
        } catch (Exception e) {
            // Scala throws checked exceptions without declaring them.
            throw new IOException(e.getMessage(), e);
        }
    }

    private SparkConf configure(Optional<String> master, Optional<Integer> au, Path spill) {
        var conf = new SparkConf()
                .setIfMissing("spark.app.name", "Tarn")
                .setIfMissing("spark.local.dir", spill.toAbsolutePath().toString())

                // Tarn takes half of the heap. Spark's part holds only broadcasts and shuffle buffers.
                .setIfMissing("spark.memory.fraction", "0.35")
                // Encoded rows shrink little, and Spark's usual LZ4 would spend a fifth of the job on them.
                .setIfMissing("spark.io.compression.codec", "zstd")
                .setIfMissing("spark.io.compression.zstd.level", "-50")
                .setIfMissing("spark.executor.defaultJavaOptions", "-Xss64m -Darrow.enable_unsafe_memory_access=true");
        master.ifPresent(given -> conf.setMaster(given).setIfMissing("spark.ui.enabled", "false"));
        Matcher local = LOCAL.matcher(conf.get("spark.master"));
        if (local.matches()) {
            // With no network to cross, even the lightest codec costs more than the disk that it saves.
            conf.setIfMissing("spark.shuffle.compress", "false");
            conf.setIfMissing("spark.driver.host", "127.0.0.1").setIfMissing("spark.driver.bindAddress", "127.0.0.1");
            au.ifPresent(cores ->
                    conf.setMaster("local[" + cores + Objects.requireNonNullElse(local.group("failures"), "") + "]"));
        } else {
            conf.setIfMissing(
                    "spark.jars",
                    Submit.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toString());
            Allocation.request(conf, au);
        }
        return conf.set(LISTENERS, ExecutorCores.class.getName() + "," + conf.get(LISTENERS, ""));
    }

    private Cluster start(SparkConf conf, Optional<Integer> au) {
        var spark = new JavaSparkContext(conf);
        if (!spark.isLocal()) {
            classPath.forEach(entry -> spark.addFile(new File(entry).toURI().toString()));
        }
        Cluster.Size size = Allocation.await(spark, au, Instant.now().plus(PATIENCE));
        ExecutorCores cores = ExecutorCores.of(spark.sc());
        cores.expect(spark.isLocal() ? 0 : size.slots());
        return new SparkCluster(spark, classPath, size, cores, PATIENCE);
    }
}
