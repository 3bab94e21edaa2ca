package dev.tarn.engine.stage;

import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Sink;
import java.util.List;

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
