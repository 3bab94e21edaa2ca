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
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Starts a Spark application for a job. What the user has set through Spark stands. */
public record SparkConnector(List<String> classPath) implements Clusters.Connector {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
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
            au.ifPresent(cores -> conf.setIfMissing("spark.cores.max", cores.toString()));
        }
        return conf;
    }

    private Cluster start(SparkConf conf, Optional<Integer> au) {
        var spark = new JavaSparkContext(conf);
        boolean shipped = !spark.isLocal();
        if (shipped) {
            classPath.forEach(entry -> spark.addFile(new File(entry).toURI().toString()));
            awaitExecutors(spark, au.orElse(1));
        }
        return new SparkCluster(spark, classPath, shipped);
    }

    /** A job is billed for the cores that it has when it starts, so it waits until no more have come for a while. */
    private static void awaitExecutors(JavaSparkContext spark, int wanted) {
        Instant start = Instant.now();
        Instant changed = start;
        int known = 0;
        while (known == 0
                || (Instant.now().isBefore(changed.plusSeconds(3))
                        && (wanted == 1 || spark.defaultParallelism() < wanted))) {
            if (spark.sc().isStopped() || Instant.now().isAfter(start.plus(PATIENCE))) {
                spark.stop();
                throw new IllegalStateException("it gave the job no executor");
            }
            LockSupport.parkNanos(100_000_000);
            int executors = SparkCluster.executorsOf(spark);
            changed = executors == known ? changed : Instant.now();
            known = executors;
        }
    }
}
