package dev.tarn.engine.stage;

import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Sink;
import java.util.List;
import java.util.stream.Stream;

/** Plans a sort of all rows, in which each vertex has a range of the keys. */
record SortPlanner(Stages stages) {
    private static final int SAMPLES = 16 * Sink.Shuffle.BUCKETS;

    /** Stores the rows, with samples of their keys. */
    Plan.ShuffleRead sample(Fragment rows, List<Plan.SortKey> keys, boolean measuresDigits) {
        return stages.store(
                rows,
                vertices -> new Sink.Keep(keys, keys.isEmpty() ? 0 : Math.max(4, SAMPLES / vertices), measuresDigits));
    }

    /** Cuts sampled rows into ranges that are sorted on their own. */
    Fragment sort(Plan.ShuffleRead sampled, List<Plan.SortKey> keys, int width) {
        return new Fragment(new Plan.Sort(inRanges(sampled, keys), keys, width));
    }

    /** Sorts a shuffle's rows into groups of equal keys, and within each group by the order. */
    static Plan eachPartition(Plan rows, List<Integer> groupBy, List<Plan.SortKey> order) {
        List<Plan.SortKey> keys = Stream.concat(
                        groupBy.stream().map(column -> new Plan.SortKey(column, false)), order.stream())
                .toList();
        return keys.isEmpty() ? rows : new Plan.Sort(rows, keys, rows.schema().size());
    }

    private Plan inRanges(Plan.ShuffleRead stored, List<Plan.SortKey> keys) {
        if (stages.fitsOnePartition(stored)) {
            return stored;
        }
        Shuffle output = stages.output(stored);
        long partitionBytes = stages.capacity().tuning().partitionBytes();
        int ranges = (int) Math.min(Sink.Shuffle.BUCKETS, output.totalBytes() / partitionBytes + 1);
        return stages.store(new Fragment(stored), new Sink.Range(keys, output.boundaries(ranges)));
    }
}
