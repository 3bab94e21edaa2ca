package dev.tarn.executor.shuffle;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.type.Limits;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.BlockEncoder;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.CountingSort;
import dev.tarn.core.vector.RowStore;
import java.util.ArrayList;
import java.util.List;

/** Rows that wait with their buckets, and the buffers in which they become blocks. */
final class BucketedRows {
    private final List<Type> schema;
    private final RowStore rows;
    private final BlockEncoder encoder = new BlockEncoder(BlockEncoder.MOST_ROWS);
    private final List<Bytes> blocks = new ArrayList<>();
    private int[] bucketOfRow = new int[0];
    private int[] byBucket = new int[0];
    private int[] blockEnds = new int[0];

    BucketedRows(List<Type> schema) {
        this.schema = schema;
        rows = new RowStore(schema, 0);
    }

    List<Type> schema() {
        return schema;
    }

    long liveBytes() {
        return rows.liveBytes() + 2L * Integer.BYTES * rows.size();
    }

    /** What the encoder picks from at one time. */
    long bytesOfLargestColumn() {
        return Math.max(rows.bytesOfLargestColumn(), (long) Long.BYTES * rows.size());
    }

    void append(Column[] columns, int[] buckets, int count) {
        bucketOfRow = Capacities.atLeast(bucketOfRow, rows.size() + count);
        System.arraycopy(buckets, 0, bucketOfRow, rows.size(), count);
        rows.append(columns, count);
    }

    /** A bucket's rows keep their order. */
    void drain(int buckets, BlockSink sink) {
        int[] bucketEnds = new int[buckets];
        byBucket = Capacities.atLeast(byBucket, rows.size());
        CountingSort.positionsByGroup(bucketOfRow, rows.size(), buckets, byBucket, bucketEnds);
        int count = cutIntoBlocks(bucketEnds);
        while (blocks.size() < count) {
            blocks.add(new Bytes());
        }
        encoder.encodeEach(rows, byBucket, blockEnds, blocks.subList(0, count));
        for (int index = 0; index < count; index++) {
            Bytes block = blocks.get(index);
            sink.write(bucketOfRow[byBucket[blockEnds[index] - 1]], block.array(), block.length());
        }
        // Were each to keep the most room that it has needed, skew could make all of them large.
        if (blocks.stream().mapToLong(block -> block.array().length).sum() > 2 * liveBytes()) {
            blocks.clear();
        }
        rows.clear();
    }

    /** Sets the {@link #blockEnds}, and returns how many there are. */
    private int cutIntoBlocks(int[] bucketEnds) {
        int count = 0;
        int from = 0;
        for (int end : bucketEnds) {
            while (from < end) {
                from = rows.endWithin(
                        Limits.PIECE_BYTES, byBucket, from, Math.min(end, from + BlockEncoder.MOST_ROWS), 0);
                blockEnds = Capacities.atLeast(blockEnds, count + 1);
                blockEnds[count++] = from;
            }
        }
        return count;
    }
}
