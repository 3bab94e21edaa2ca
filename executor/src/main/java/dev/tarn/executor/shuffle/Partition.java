package dev.tarn.executor.shuffle;

import dev.tarn.core.operator.Workspace;
import dev.tarn.core.spill.Buckets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Neighbouring buckets, {@code from} up to but excluding {@code to}. Rows with equal keys are never in two of them. */
public record Partition(Buckets buckets, int from, int to) {
    public long bytes() {
        return IntStream.range(from, to).mapToLong(buckets::bytes).sum();
    }

    /** Into at least one piece. Each takes at most so many bytes, unless it is one bucket. */
    public List<Partition> cut(long mostBytes) {
        List<Partition> pieces = new ArrayList<>();
        int start = from;
        long bytes = 0;
        for (int bucket = from; bucket < to; bucket++) {
            long more = buckets.bytes(bucket);
            if (bucket > start && bytes + more > mostBytes) {
                pieces.add(new Partition(buckets, start, bucket));
                start = bucket;
                bytes = 0;
            }
            bytes += more;
        }
        pieces.add(new Partition(buckets, start, to));
        return pieces;
    }

    void forEachBlock(Workspace workspace, Consumer<byte[]> action) {
        for (int bucket = from; bucket < to; bucket++) {
            buckets.forEachBlock(bucket, block -> {
                workspace.checkCancelled();
                action.accept(block);
            });
        }
    }

    public void release() {
        IntStream.range(from, to).forEach(buckets::release);
    }
}
