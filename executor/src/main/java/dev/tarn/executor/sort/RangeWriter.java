package dev.tarn.executor.sort;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.executor.shuffle.BucketWriter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Spreads rows over buckets so that every row of a bucket sorts before those of the next. */
public final class RangeWriter implements Operator {
    private final SortKeyEncoder encoder;
    private final byte[][] boundaries;
    /** The {@link Words#prefix} of each, which settles most comparisons. */
    private final long[] prefixes;

    private final BucketWriter writer;
    private final Bytes key = new Bytes();
    private final int[] bucketOfRow;

    public RangeWriter(List<Type> schema, Sink.Range sink, Workspace workspace, BlockSink blocks) {
        encoder = new SortKeyEncoder(sink.keys());
        boundaries = sink.boundaries().stream().map(HexFormat.of()::parseHex).toArray(byte[][]::new);
        prefixes = Stream.of(boundaries)
                .mapToLong(boundary -> Words.prefix(Arrays.copyOf(boundary, Long.BYTES), 0, Long.BYTES))
                .toArray();
        writer = new BucketWriter(schema, boundaries.length + 1, workspace, blocks);
        bucketOfRow = new int[workspace.batchRows()];
    }

    @Override
    public void accept(Batch batch) {
        for (int row = 0; row < batch.rows(); row++) {
            encoder.append(batch, row, key.clear());
            bucketOfRow[row] = boundariesReached();
        }
        writer.append(batch, bucketOfRow);
    }

    private int boundariesReached() {
        long prefix = Words.prefix(key.array(), 0, key.length());
        int below = prefixesBelow(prefix);
        return below < prefixes.length && prefixes[below] == prefix ? reachedFrom(below) : below;
    }

    /** A binary search with no branch to mispredict. */
    private int prefixesBelow(long prefix) {
        int low = 0;
        for (int left = prefixes.length; left > 0; left >>>= 1) {
            int half = left >>> 1;
            low += (left - half) & -Words.isLess(prefixes[low + half], prefix);
        }
        return low;
    }

    private int reachedFrom(int first) {
        int low = first;
        int high = boundaries.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Arrays.compareUnsigned(boundaries[middle], 0, boundaries[middle].length, key.array(), 0, key.length())
                    <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    @Override
    public void finish() {
        writer.finish();
    }
}
