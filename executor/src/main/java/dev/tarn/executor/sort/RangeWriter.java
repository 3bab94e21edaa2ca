package dev.tarn.executor.sort;

import dev.tarn.core.bytes.Bytes;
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

/** Spreads rows over buckets so that every row of a bucket sorts before those of the next. */
public final class RangeWriter implements Operator {
    private final SortKeyEncoder encoder;
    private final byte[][] boundaries;
    private final BucketWriter writer;
    private final Bytes key = new Bytes();
    private final int[] bucketOfRow;

    public RangeWriter(List<Type> schema, Sink.Range sink, Workspace workspace, BlockSink blocks) {
        encoder = new SortKeyEncoder(sink.keys());
        boundaries = sink.boundaries().stream().map(HexFormat.of()::parseHex).toArray(byte[][]::new);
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
        int low = 0;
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
        writer.flush();
    }
}
