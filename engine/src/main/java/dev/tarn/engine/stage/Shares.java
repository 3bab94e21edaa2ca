package dev.tarn.engine.stage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.executor.format.Connectors;
import dev.tarn.executor.plan.Checkpoint;
import dev.tarn.executor.plan.Format;
import dev.tarn.executor.plan.InputFile;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Share;
import dev.tarn.executor.plan.TextFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Divides a stage's input among its vertices. */
final class Shares {
    /** Several for each slot, so that the slots finish close together. */
    static final int VERTICES_PER_SLOT = 8;

    static final long SMALLEST_SPLIT = 4 << 20;

    /** Opening a file takes about as long as reading this much. */
    private static final long OPENING_BYTES = 32 << 10;

    private Shares() {}

    /** Large files are split, and small ones that follow each other share a vertex. */
    static List<Share> ofFiles(
            List<InputFile> files, Format format, Map<InputFile, List<Checkpoint>> checkpoints, Capacity capacity) {
        long target = targetFor(files, capacity);
        List<Share> shares = new ArrayList<>();
        int from = 0;
        while (from < files.size()) {
            int to = from + 1;
            long work = work(files.get(from));
            while (to < files.size() && work + work(files.get(to)) <= target) {
                work += work(files.get(to++));
            }
            InputFile file = files.get(from);
            if (to - from > 1) {
                shares.add(new Share.Files(files.subList(from, to)));
            } else {
                shares.addAll(
                        checkpoints.containsKey(file)
                                ? Stretches.toRead(file, checkpoints.get(file))
                                : splits(file, format, target));
            }
            from = to;
        }
        return shares;
    }

    /** How much text each vertex should have. */
    static long targetFor(List<InputFile> files, Capacity capacity) {
        return target(files.stream().mapToLong(Shares::work).sum(), SMALLEST_SPLIT, capacity);
    }

    static long work(InputFile file) {
        return OPENING_BYTES + file.likelyContentBytes();
    }

    private static List<Share> splits(InputFile file, Format format, long target) {
        long count = file.sequential() || !splits(format) ? 1 : Math.max(1, (file.size() + target - 1) / target);
        long size = file.size() / count;
        return LongStream.range(0, count)
                .<Share>mapToObj(index -> new Share.Split(
                        file, index * size, index == count - 1 ? Long.MAX_VALUE : (index + 1) * size, index == 0))
                .toList();
    }

    static boolean splits(Format format) {
        if (format instanceof Format.Custom custom) {
            return custom.splits();
        }
        return format instanceof Format.Named named
                ? Connectors.input(named).splits()
                : ((TextFormat) format).charset().equals(UTF_8);
    }

    /** There is always a vertex, since an aggregate without keys gives a row even for no input. */
    static List<Share> ofBuckets(List<Shuffle> inputs, Capacity capacity) {
        long left = inputs.stream().mapToLong(Shuffle::totalBytes).sum();
        // What fits one partition always goes to one vertex, which a small sort relies on.
        long target = Math.max(capacity.tuning().partitionBytes(), target(left, 0, capacity));
        List<Share> ranges = new ArrayList<>();
        int from = 0;
        long bytes = 0;
        for (int bucket = 0; bucket < inputs.get(0).bucketCount(); bucket++) {
            bytes += bytes(inputs, bucket);
            if (bytes >= target && bytes < left) {
                ranges.add(new Share.BucketRange(from, bucket + 1));
                from = bucket + 1;
                left -= bytes;
                bytes = 0;
            }
        }
        ranges.add(new Share.BucketRange(from, inputs.get(0).bucketCount()));
        return ranges;
    }

    private static long target(long total, long least, Capacity capacity) {
        return Math.min(
                capacity.tuning().splitBytes(), Math.max(least, total / ((long) capacity.slots() * VERTICES_PER_SLOT)));
    }

    static long bytes(List<Shuffle> shuffles, int bucket) {
        return shuffles.stream().mapToLong(shuffle -> shuffle.bytes(bucket)).sum();
    }

    /** The shuffles of which each vertex reads only its own buckets. */
    static List<Shuffle> partitionedInputs(Plan plan, Map<Integer, Shuffle> inputs) {
        return reads(plan.source())
                .map(read -> requireNonNull(inputs.get(read.stage())))
                .toList();
    }

    static Stream<Plan.ShuffleRead> reads(Plan plan) {
        return plan.walk().filter(Plan.ShuffleRead.class::isInstance).map(Plan.ShuffleRead.class::cast);
    }
}
