package dev.tarn.engine.stage;

import dev.tarn.engine.algebra.Operation;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Sink;
import java.util.List;
import java.util.stream.Stream;

/** Plans what needs rows in order: sorted outputs, OFFSET and FETCH, and windows. */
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
        Shuffle output = stages.output(stored);
        long partitionBytes = stages.capacity().tuning().partitionBytes();
        if (output.totalBytes() <= partitionBytes) {
            return stored;
        }
        int ranges = (int) Math.min(Sink.Shuffle.BUCKETS, output.totalBytes() / partitionBytes + 1);
        return stages.store(new Fragment(stored), new Sink.Range(keys, output.boundaries(ranges)));
    }

    /** Each vertex keeps only its own first rows, so that little is left for the one that chooses among them. */
    Fragment limit(Fragment rows, Operation.Limit limit) {
        int width = rows.plan().schema().size();
        Fragment candidates = limit.end() == Long.MAX_VALUE
                ? rows
                : rows.with(new Plan.Sort(rows.plan(), limit.order(), width, 0, limit.end()));
        return new Fragment(
                new Plan.Sort(stages.exchange(candidates, 0), limit.order(), width, limit.start(), limit.end()));
    }

    Fragment window(Fragment rows, Operation.Window window) {
        int keyCount = window.partitionBy().size();
        var keyed = KeyedFragment.of(rows, Plan.select(rows.columns(), window.partitionBy()));
        Plan received = new Fragment(stages.exchange(keyed.fragment(), keyCount))
                .pick(keyed.positions())
                .plan();
        List<Plan.SortKey> keys = Stream.concat(
                        window.partitionBy().stream().map(column -> new Plan.SortKey(column, false)),
                        window.order().stream())
                .toList();
        Plan sorted = keys.isEmpty()
                ? received
                : new Plan.Sort(received, keys, received.schema().size());
        return new Fragment(new Plan.Window(
                sorted,
                window.partitionBy(),
                window.order().stream().map(Plan.SortKey::column).toList(),
                window.calls()));
    }
}
