package dev.tarn.executor.shuffle;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.type.Limits;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.BlockEncoder;
import dev.tarn.core.vector.RowStore;
import java.util.Arrays;
import java.util.List;

/** Collects rows, and whenever it has enough for blocks of a fair size, sorts them by their buckets and writes those. */
public final class BucketWriter {
    /** Rows are picked from all over them, so they should stay in the cache. */
    private static final int MOST_BYTES = 3 << 19;

    private static final int BYTES_PER_BUCKET = 32 << 10;
    private static final int BLOCK_ROWS = BlockEncoder.MOST_ROWS;

    private final List<Integer> columns;
    private final BlockSink sink;
    private final RowStore rows;
    private final BlockEncoder encoder = new BlockEncoder(BLOCK_ROWS);
    private final Reservation reservation;
    private final long limit;
    private final int[] bucketEnds;
    private final int[] blockRows = new int[BLOCK_ROWS];
    private int[] bucketOfRow = new int[0];
    private int[] byBucket = new int[0];

    public BucketWriter(List<Type> schema, int buckets, Workspace workspace, BlockSink sink) {
        columns = Plan.leading(schema.size());
        this.sink = sink;
        rows = new RowStore(schema, 0);
        reservation = workspace.newReservation();
        limit = Math.min(
                Math.min(MOST_BYTES, (long) buckets * BYTES_PER_BUCKET),
                workspace.tuning().operatorBytes());
        bucketEnds = new int[buckets];
    }

    public void append(Batch batch, int[] buckets) {
        bucketOfRow = Capacities.atLeast(bucketOfRow, rows.size() + batch.rows());
        System.arraycopy(buckets, 0, bucketOfRow, rows.size(), batch.rows());
        rows.append(batch.columns(columns), batch.rows());
        long bytes = rows.liveBytes() + 2L * Integer.BYTES * rows.size();
        reservation.coverGrowing(bytes);
        if (bytes >= limit) {
            flush();
        }
    }

    public void flush() {
        sortByBucket();
        for (int bucket = 0, from = 0; bucket < bucketEnds.length; bucket++) {
            while (from < bucketEnds[bucket]) {
                int to = rows.endWithin(
                        Limits.PIECE_BYTES, byBucket, from, Math.min(bucketEnds[bucket], from + BLOCK_ROWS), 0);
                System.arraycopy(byBucket, from, blockRows, 0, to - from);
                Bytes block = encoder.encode(rows.columns(), blockRows, to - from);
                sink.write(bucket, block.array(), block.length());
                from = to;
            }
        }
        rows.clear();
    }

    /** A counting sort, in which a bucket's rows keep their order. */
    private void sortByBucket() {
        int count = rows.size();
        int[] buckets = bucketOfRow;
        int[] places = bucketEnds;
        int[] sorted = Capacities.atLeast(byBucket, count);
        Arrays.fill(places, 0);
        for (int row = 0; row < count; row++) {
            places[buckets[row]]++;
        }
        for (int bucket = 0, start = 0; bucket < places.length; bucket++) {
            int size = places[bucket];
            places[bucket] = start;
            start += size;
        }
        for (int row = 0; row < count; row++) {
            sorted[places[buckets[row]]++] = row;
        }
        byBucket = sorted;
    }
}
