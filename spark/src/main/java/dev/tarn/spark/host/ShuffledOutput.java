package dev.tarn.spark.host;

import dev.tarn.core.spill.BlockSource;
import dev.tarn.engine.host.Shuffle;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.spark.port.Round;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One stage's rows in Spark's shuffles: one, and another for each round of splits that had guessed their start wrong. */
final class ShuffledOutput extends Shuffle {
    private final long[] bucketBytes;
    private final SparkMachines machines;
    private final List<Held> rounds = new ArrayList<>();

    /** {@code rejected} has the tag of each vertex until it is accepted. */
    private record Held(Round round, int firstPartition, Set<Long> rejected) {}

    ShuffledOutput(StageLedger ledger, int buckets, SparkMachines machines) {
        super(ledger);
        this.machines = machines;
        bucketBytes = new long[buckets];
    }

    /** Returns what makes a vertex of the round count. */
    Consumer<RoundOrder.Report> add(Round round, RoundOrder order) {
        var held = new Held(
                round,
                order.partitionOfBucket(0),
                LongStream.range(0, order.vertices()).boxed().collect(Collectors.toCollection(HashSet::new)));
        rounds.add(held);
        return report -> accept(held, report);
    }

    private void accept(Held held, RoundOrder.Report report) {
        held.rejected().remove((long) report.index());
        report.buckets().forEach((bucket, bytes) -> bucketBytes[bucket] += bytes);
    }

    @Override
    public int bucketCount() {
        return bucketBytes.length;
    }

    @Override
    public long bytes(int bucket) {
        return bucketBytes[bucket];
    }

    /** Adds its rounds to a later one's inputs. */
    List<RoundOrder.Source> describe(List<Round> inputs) {
        List<RoundOrder.Source> sources = new ArrayList<>();
        for (Held held : rounds) {
            sources.add(new RoundOrder.Source(inputs.size(), held.firstPartition(), held.rejected()));
            inputs.add(held.round());
        }
        return sources;
    }

    /** Brings each bucket's blocks to the driver. */
    byte[][][] collect(Waiting waiting) {
        List<List<byte[]>> buckets = Stream.<List<byte[]>>generate(ArrayList::new)
                .limit(bucketBytes.length)
                .toList();
        int[] filled = IntStream.range(0, bucketBytes.length)
                .filter(bucket -> bucketBytes[bucket] > 0)
                .toArray();
        for (Held held : rounds) {
            List<byte[][]> partitions = waiting.await(held.round()
                    .collect(
                            IntStream.of(filled)
                                    .map(bucket -> held.firstPartition() + bucket)
                                    .toArray(),
                            Set.of()));
            for (int index = 0; index < filled.length; index++) {
                Trailers.inOrder(
                                BlockSource.of(Arrays.asList(partitions.get(index))),
                                tag -> !held.rejected().contains(tag))
                        .forEach(buckets.get(filled[index])::add);
            }
        }
        return buckets.stream().map(blocks -> blocks.toArray(byte[][]::new)).toArray(byte[][][]::new);
    }

    @Override
    protected void free() {
        rounds.forEach(held -> machines.freeUnlessItHasSegments(held.round()));
    }
}
