package dev.tarn.spark.rdd;

import dev.tarn.spark.port.Cluster;
import dev.tarn.spark.port.Round;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** A running Spark application. */
record SparkCluster(JavaSparkContext spark, List<String> classPath, boolean shipped) implements Cluster {
    private record Broadcasted(Broadcast<byte[][][]> value) implements Copy {
        @Override
        public void release() {
            // Not Spark's destroy, after which it could not run a lost task again.
            value.unpersist();
        }
    }

    /** Spark lists the driver among them. */
    static int executorsOf(JavaSparkContext spark) {
        return spark.sc().getExecutorMemoryStatus().size() - 1;
    }

    @Override
    public Size size() {
        if (spark.isLocal()) {
            return new Size(
                    spark.defaultParallelism(),
                    spark.defaultParallelism(),
                    Runtime.getRuntime().maxMemory());
        }
        SparkConf conf = spark.getConf();
        int executors = Math.max(1, executorsOf(spark));
        // Spark's default parallelism is the executors' cores, but at least 2.
        int slots = Math.min(spark.defaultParallelism(), conf.getInt("spark.cores.max", Integer.MAX_VALUE));
        int perExecutor = conf.getInt("spark.executor.cores", (slots + executors - 1) / executors);
        return new Size(
                Math.min(slots, executors * perExecutor),
                perExecutor,
                conf.getSizeAsMb("spark.executor.memory", "1g") << 20);
    }

    @Override
    public Copy broadcast(byte[][][] value) {
        return TarnLoader.onSparksSide(() -> new Broadcasted(spark.broadcast(value)));
    }

    @Override
    public Round map(List<byte[]> descriptions, int partitions, List<Copy> copies, List<Round> inputs) {
        return TarnLoader.onSparksSide(() -> new SparkRound(
                spark,
                new TaskRdd(
                        spark.sc(),
                        descriptions,
                        copies.stream()
                                .map(copy -> ((Broadcasted) copy).value())
                                .toList(),
                        inputs.stream()
                                .map(input -> ((SparkRound) input).shuffled())
                                .toList(),
                        classPath,
                        shipped),
                partitions));
    }

    @Override
    public void close() {
        spark.stop();
    }
}
