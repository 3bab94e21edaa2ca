package dev.tarn.executor.shuffle;

import dev.tarn.core.file.VertexInput;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.spill.Buckets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Turns a vertex's buckets into partitions that fit the cache, by merging small buckets and splitting large ones on
 * further bits of the hash. Shuffles that are joined are cut alike, by the sizes of the first.
 */
public final class Partitioner {
    /** A split costs a pass over the rows, which a bucket only somewhat too large does not repay. */
    private static final int TOLERANCE = 4;

    /** Rows take about so many times more room in a hash table than in their blocks. */
    public static final int PACKING = 8;

    private static final int MOST_BITS_A_PASS = 7;

    private final List<Plan.ShuffleRead> shuffles;
    private final Workspace workspace;
    private final long targetBytes;
    private final Consumer<List<Partition>> action;

    /** The action is given one partition of each shuffle, and may read each as often as it likes. */
    public Partitioner(List<Plan.ShuffleRead> shuffles, Workspace workspace, Consumer<List<Partition>> action) {
        this.shuffles = shuffles;
        this.workspace = workspace;
        targetBytes = workspace.tuning().partitionBytes();
        this.action = action;
    }

    public void run(List<Buckets> inputs, VertexInput.BucketRange vertexInput) {
        // Buckets that no hash chose cannot be split on one.
        run(
                inputs,
                vertexInput.from(),
                vertexInput.to(),
                HashBits.SHUFFLE,
                shuffles.get(0).keyCount() == 0 ? 0 : Long.MAX_VALUE);
    }

    private void run(List<Buckets> inputs, int from, int to, HashBits bits, long parentBytes) {
        var all = new Partition(inputs.get(0), from, to);
        // What fits one partition stays one, which the planner counts on.
        boolean isHashed = all.bytes() > targetBytes && shuffles.get(0).keyCount() > 0;
        for (Partition piece : all.cut(isHashed ? targetBytes / PACKING : targetBytes)) {
            long bytes = piece.bytes();
            List<Partition> partitions = partitions(inputs, piece.from(), piece.to());
            // What the last split could not halve is mostly one key, which no split will shrink.
            if (bytes > TOLERANCE * targetBytes && bytes <= parentBytes / 2) {
                split(partitions, bits, bytes);
            } else {
                consume(partitions);
            }
        }
    }

    private void consume(List<Partition> partitions) {
        action.accept(partitions);
        if (!shuffles.get(0).shared()) {
            partitions.forEach(Partition::release);
        }
    }

    private void split(List<Partition> partitions, HashBits usedBits, long bytes) {
        int wanted = Long.SIZE - Long.numberOfLeadingZeros(bytes * PACKING / 2 / targetBytes);
        HashBits bits = usedBits.next(Math.min(MOST_BITS_A_PASS, wanted));
        try (Workspace scope = workspace.nested()) {
            List<Buckets> pieces = new ArrayList<>();
            for (int input = 0; input < shuffles.size(); input++) {
                Plan.ShuffleRead shuffle = shuffles.get(input);
                var local = new LocalShuffle(shuffle.schema(), shuffle.keyCount(), bits, scope);
                new PartitionReader(shuffle.schema(), scope, local::add).read(partitions.get(input));
                partitions.get(input).release();
                pieces.add(local.finish());
            }
            run(pieces, 0, bits.buckets(), bits, bytes);
        }
    }

    private static List<Partition> partitions(List<Buckets> inputs, int from, int to) {
        return inputs.stream().map(buckets -> new Partition(buckets, from, to)).toList();
    }
}
