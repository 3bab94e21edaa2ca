package dev.tarn.spark.rdd;

import dev.tarn.spark.port.Cluster;
import dev.tarn.spark.port.Round;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/**
 * A running Spark application.
 *
 * @param patience for its first executor
 */
record SparkCluster(JavaSparkContext spark, List<String> classPath, Size size, ExecutorCores cores, Duration patience)
        implements Cluster {
    private record Broadcasted(Broadcast<byte[][][]> value) implements Copy {
        @Override
        public void release() {
            // Not Spark's destroy, after which it could not run a lost task again.
            value.unpersist();
        }
    }

    @Override
    public double slotSecondsMissed() {
        return cores.secondsMissed();
    }

    @Override
    public boolean isStarved(Instant waitingSince) {
        return !cores.hasHeldAny() && Instant.now().isAfter(waitingSince.plus(patience));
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
                        !spark.isLocal()),
                partitions));
    }

    @Override
    public void close() {
        spark.stop();
    }
}
