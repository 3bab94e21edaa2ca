package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.spill.BucketStore;
import dev.tarn.core.type.Limits;
import dev.tarn.core.vector.Column;
import java.util.Arrays;

/** QUANTILES for the few groups whose values outgrow memory. Their states are stored as they come. It only merges and finishes. */
final class SpillingQuantiles implements Accumulator {
    private final Workspace workspace;
    private final QuantileWriter results;
    private final BucketStore store;
    private final BucketStore.Writer writer;
    private final Bytes block = new Bytes();
    private long[] counts = new long[0];
    private long[] ranks = new long[0];

    SpillingQuantiles(AggregateCall call, Workspace workspace) {
        this.workspace = workspace;
        results = new QuantileWriter(call);
        store = workspace.newBuckets(1);
        writer = store.newWriter();
    }

    @Override
    public void grow(int groups) {
        counts = Capacities.atLeast(counts, groups);
    }

    @Override
    public void add(Column raw, int[] groups, long[] weights, int rows) {
        throw new IllegalStateException("spilled groups hold states");
    }

    /** A block has a group's number, and then its states. */
    @Override
    public void merge(Column states, int[] groups, int rows) {
        for (int row = 0; row < rows; ) {
            int group = groups[row];
            block.clear().appendWord(group, Integer.BYTES);
            for (; row < rows && groups[row] == group && block.length() < Limits.PIECE_BYTES; row++) {
                states.appendTo(block, row);
                counts[group] += states.length(row) / Long.BYTES;
            }
            writer.write(0, block.array(), block.length());
        }
    }

    @Override
    public void seal() {
        writer.accept();
    }

    @Override
    public void writeState(int group, Column target, int row) {
        throw new IllegalStateException("the values are too many to be a state");
    }

    @Override
    public void writeResult(int group, Column target, int row) {
        results.write(action -> read(group, action), counts[group], target, row);
    }

    private void read(int group, RadixSelect.Run action) {
        store.forEachBlock(0, stored -> {
            workspace.checkCancelled();
            if (Words.getInt(stored, 0) == group) {
                int length = stored.length - Words.SLACK - Integer.BYTES;
                ranks = Capacities.atLeast(ranks, length / Long.BYTES);
                action.accept(ranks, 0, QuantileValues.readState(stored, Integer.BYTES, length, ranks, 0));
            }
        });
    }

    @Override
    public long liveBytes() {
        return RadixSelect.BYTES;
    }

    @Override
    public void clear() {
        store.release(0);
        Arrays.fill(counts, 0);
    }
}
