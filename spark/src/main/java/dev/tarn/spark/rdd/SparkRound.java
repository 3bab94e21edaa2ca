package dev.tarn.spark.rdd;

import dev.tarn.spark.port.Round;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.serializer.KryoSerializer;
import scala.Function1;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** One shuffle, and the Spark jobs that read it for the driver. */
final class SparkRound implements Round {
    private static final ClassTag<Integer> KEYS = ClassTag.apply(Integer.class);
    private static final ClassTag<byte[]> RECORDS = ClassTag.apply(byte[].class);

    private final JavaSparkContext spark;
    private final TaskRdd tasks;
    private final RDD<Tuple2<Integer, byte[]>> shuffled;
    private int hintsTaken;

    SparkRound(JavaSparkContext spark, TaskRdd tasks, int partitions) {
        this.spark = spark;
        this.tasks = tasks;
        // A small integer is its own hash. With Kryo, Spark sorts records without reading them back.
        shuffled = new ShuffledRDD<Integer, byte[], byte[]>(
                        tasks, new HashPartitioner(partitions), KEYS, RECORDS, RECORDS)
                .setSerializer(new KryoSerializer(spark.getConf()));
    }

    RDD<Tuple2<Integer, byte[]>> shuffled() {
        return shuffled;
    }

    @Override
    public long number() {
        return tasks.id();
    }

    @Override
    public CompletableFuture<List<byte[][]>> start(int partition) {
        return submit(Long.toString(number()), new int[] {partition}, Set.of());
    }

    @Override
    public List<byte[]> takeHints() {
        List<byte[]> all = tasks.hints.value();
        List<byte[]> fresh = all.subList(hintsTaken, all.size());
        hintsTaken = all.size();
        return fresh;
    }

    @Override
    public CompletableFuture<List<byte[][]>> collect(int[] partitions, Set<Long> tags) {
        return submit("", partitions, Set.copyOf(tags));
    }

    /** Spark keeps a job's group and properties with the thread that starts it. */
    private CompletableFuture<List<byte[][]>> submit(String startedRound, int[] partitions, Set<Long> tags) {
        String group = UUID.randomUUID().toString();
        CompletableFuture<List<byte[][]>> records = CompletableFuture.supplyAsync(
                () -> {
                    spark.setJobGroup(group, "Tarn");
                    spark.setLocalProperty(TaskRdd.ROUND_PROPERTY, startedRound);
                    return gather(partitions, tags);
                },
                SparkRound::onNewThread);
        var unused = records.whenComplete((result, failure) -> {
            if (records.isCancelled()) {
                spark.sc().cancelJobGroupAndFutureJobs(group);
            }
        });
        return records;
    }

    /** A broadcast has hundreds of small partitions, and a task for each would cost far more than their records. */
    private List<byte[][]> gather(int[] partitions, Set<Long> tags) {
        Set<Integer> wanted = IntStream.of(partitions).boxed().collect(Collectors.toSet());
        var isWanted = (Function1<Object, Object> & Serializable) partition -> wanted.contains((Integer) partition);
        Map<Integer, List<byte[]>> records = JavaPairRDD.fromRDD(
                        PartitionPruningRDD.create(shuffled, isWanted), KEYS, RECORDS)
                .filter(record -> tags.isEmpty() || tags.contains(Round.tagOf(record._2())))
                .coalesce(Math.max(1, Math.min(partitions.length, spark.defaultParallelism())))
                .collect()
                .stream()
                .collect(Collectors.groupingBy(Tuple2::_1, Collectors.mapping(Tuple2::_2, Collectors.toList())));
        return IntStream.of(partitions)
                .mapToObj(
                        partition -> records.getOrDefault(partition, List.of()).toArray(byte[][]::new))
                .toList();
    }

    private static void onNewThread(Runnable work) {
        var thread = new Thread(work, "tarn-spark-job");
        thread.setContextClassLoader(SparkRound.class.getClassLoader());
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void free() {
        if (!spark.sc().isStopped()) {
            int shuffle = ((ShuffleDependency<?, ?, ?>) shuffled.dependencies().head()).shuffleId();
            // Not cleanShuffleDependencies, which would also free inputs that other stages have yet to read.
            spark.sc().cleaner().foreach(cleaner -> {
                cleaner.doCleanupShuffle(shuffle, false);
                return cleaner;
            });
        }
    }
}
