package dev.tarn.spark.rdd;

import dev.tarn.spark.port.Cluster;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** How many cores an application has: those that it was given at its start, or the most that Spark may give it later. */
final class Allocation {
    private static final String EXECUTOR_CORES = "spark.executor.cores";
    private static final String MOST_CORES = "spark.cores.max";
    private static final String MOST_EXECUTORS = "spark.dynamicAllocation.maxExecutors";

    /** Spark's own default has no limit, but a job is planned, and its bill capped, for a number of AUs. */
    private static final int DEFAULT_DYNAMIC_CORES = 64;

    private Allocation() {}

    private static boolean isDynamic(SparkConf conf) {
        return conf.getBoolean("spark.dynamicAllocation.enabled", false);
    }

    static void request(SparkConf conf, Optional<Integer> au) {
        au.ifPresent(cores -> conf.setIfMissing(MOST_CORES, cores.toString()));
        if (isDynamic(conf)) {
            // Otherwise a standalone executor takes all the cores of its machine, which are not known in advance.
            conf.setIfMissing(EXECUTOR_CORES, "1");
            int executors = conf.getInt(MOST_CORES, DEFAULT_DYNAMIC_CORES) / conf.getInt(EXECUTOR_CORES, 1);
            conf.setIfMissing(MOST_EXECUTORS, Integer.toString(Math.max(1, executors)));
        }
    }

    /** Throws if the deadline passes with no executor. Dynamic allocation gives none until there are tasks. */
    static Cluster.Size await(JavaSparkContext spark, Optional<Integer> au, Instant deadline) {
        if (spark.isLocal()) {
            return new Cluster.Size(
                    spark.defaultParallelism(),
                    spark.defaultParallelism(),
                    Runtime.getRuntime().maxMemory());
        }
        SparkConf conf = spark.getConf();
        long heapBytes = conf.getSizeAsMb("spark.executor.memory", "1g") << 20;
        if (isDynamic(conf)) {
            int perExecutor = conf.getInt(EXECUTOR_CORES, 1);
            int allowed = conf.getInt(MOST_CORES, Integer.MAX_VALUE) / perExecutor;
            int executors = Math.max(1, Math.min(conf.getInt(MOST_EXECUTORS, 1), allowed));
            return new Cluster.Size(executors * perExecutor, perExecutor, heapBytes);
        }
        int executors = awaitExecutors(spark, au.orElse(1), deadline);
        // Spark's default parallelism is the executors' cores, but at least 2.
        int slots = Math.min(spark.defaultParallelism(), conf.getInt(MOST_CORES, Integer.MAX_VALUE));
        int perExecutor = conf.getInt(EXECUTOR_CORES, (slots + executors - 1) / executors);
        return new Cluster.Size(Math.min(slots, executors * perExecutor), perExecutor, heapBytes);
    }

    /** A job is planned for the cores that it has when it starts, so it waits until no more have come for a while. */
    private static int awaitExecutors(JavaSparkContext spark, int wanted, Instant deadline) {
        Instant changed = Instant.now();
        int known = 0;
        while (known == 0
                || (Instant.now().isBefore(changed.plusSeconds(3))
                        && (wanted == 1 || spark.defaultParallelism() < wanted))) {
            if (spark.sc().isStopped() || Instant.now().isAfter(deadline)) {
                spark.stop();
                throw new IllegalStateException("it gave the job no executor");
            }
            LockSupport.parkNanos(100_000_000);
            // Spark lists the driver among them.
            int executors = spark.sc().getExecutorMemoryStatus().size() - 1;
            changed = executors == known ? changed : Instant.now();
            known = executors;
        }
        return known;
    }
}
