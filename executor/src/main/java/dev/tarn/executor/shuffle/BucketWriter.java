package dev.tarn.executor.shuffle;

import dev.tarn.core.memory.Reservation;
import dev.tarn.core.memory.Spares;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import java.util.List;

/** Collects rows, and whenever it has enough for blocks of a fair size, sorts them by their buckets and writes those. */
public final class BucketWriter {
    /** Values are picked from all over a column, so it should stay in the cache. */
    private static final int MOST_COLUMN_BYTES = 5 << 18;

    private static final int MOST_BYTES = 6 << 20;
    private static final int BYTES_PER_BUCKET = 32 << 10;

    /** Arrays double, and the rows are held once more as blocks. */
    private static final int ROOM_PER_BYTE = 3;

    private static final Spares<BucketedRows> SPARES = new Spares<>();

    private final List<Integer> columns;
    private final int buckets;
    private final BlockSink sink;
    private final BucketedRows rows;
    private final Reservation reservation;
    private final long limit;
    private long mostBytes;

    public BucketWriter(List<Type> schema, int buckets, Workspace workspace, BlockSink sink) {
        columns = Plan.leading(schema.size());
        this.buckets = buckets;
        this.sink = sink;
        rows = SPARES.take().filter(spare -> spare.schema().equals(schema)).orElseGet(() -> new BucketedRows(schema));
        reservation = workspace.newReservation();
        limit = Math.min(
                Math.min(MOST_BYTES, (long) buckets * BYTES_PER_BUCKET),
                workspace.tuning().operatorBytes() / ROOM_PER_BYTE);
    }

    public void append(Batch batch, int[] bucketOfRow) {
        rows.append(batch.columns(columns), bucketOfRow, batch.rows());
        long bytes = rows.liveBytes();
        mostBytes = Math.max(mostBytes, bytes);
        reservation.growTo(ROOM_PER_BYTE * bytes);
        if (bytes >= limit || rows.bytesOfLargestColumn() >= MOST_COLUMN_BYTES) {
            rows.drain(buckets, sink);
        }
    }

    /** No rows may follow. */
    public void finish() {
        rows.drain(buckets, sink);
        if (mostBytes <= 2 * MOST_BYTES) {
            SPARES.leave(rows);
        }
    }
}
