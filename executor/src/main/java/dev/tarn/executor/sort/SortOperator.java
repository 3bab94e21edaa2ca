package dev.tarn.executor.sort;

import dev.tarn.core.bytes.ByteStringSort;
import dev.tarn.core.bytes.ByteStrings;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.operator.BatchBuilder;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.RowCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sorts what fits in memory into a run, and merges the runs at the end. Under a limit it drops rows as soon as it can. */
public final class SortOperator implements Operator {
    private static final int MERGE_WIDTH = 32;
    private static final int CURSOR_BYTES = 300 << 10;
    private static final int ORDERING_BYTES_PER_ROW = Long.BYTES + Integer.BYTES;

    private final Plan.Sort plan;
    private final SortKeyEncoder keyEncoder;
    private final @Nullable Threshold threshold;
    private final RowCodec codec;
    private final BatchBuilder builder;
    private final Workspace workspace;
    private final Reservation reservation;

    private ByteStrings keys = new ByteStrings();
    private ByteStrings rows = new ByteStrings();
    private final List<SortedRun> runs = new ArrayList<>();
    private long position;
    private int largestRecord;

    public SortOperator(Plan.Sort plan, Workspace workspace, Consumer<Batch> output) {
        this.plan = plan;
        keyEncoder = new SortKeyEncoder(plan.keys());
        threshold = plan.end() == Long.MAX_VALUE || plan.keys().isEmpty() ? null : new Threshold(plan, workspace);
        codec = RowCodec.ofRange(plan.schema(), 0, plan.width());
        builder = new BatchBuilder(plan.schema(), workspace, output);
        this.workspace = workspace;
        reservation = workspace.newReservation();
    }

    @Override
    public void accept(Batch batch) {
        Batch wanted = threshold == null ? withAllKeys(batch) : threshold.admit(batch, keys);
        if (wanted.rows() == 0) {
            return;
        }
        codec.encodeAll(wanted, rows);
        if ((rows.size() - workspace.batchRows()) / 2 > plan.end()) {
            dropPastLimit();
        }
        long bytes = keys.liveBytes() + rows.liveBytes() + (long) rows.size() * ORDERING_BYTES_PER_ROW;
        reservation.coverGrowing(bytes);
        if (bytes > workspace.tuning().operatorBytes()) {
            writeRun();
        }
    }

    private Batch withAllKeys(Batch batch) {
        for (int row = 0; row < batch.rows(); row++) {
            keyEncoder.append(batch, row, keys.bytes());
            keys.end();
        }
        return batch;
    }

    private void dropPastLimit() {
        var keptKeys = new ByteStrings();
        var keptRows = new ByteStrings();
        drainInOrder((key, keyStart, keyLength, row, rowStart, rowLength) -> {
            keptKeys.add(key, keyStart, keyLength);
            keptRows.add(row, rowStart, rowLength);
        });
        keys = keptKeys;
        rows = keptRows;
    }

    @Override
    public void endPartition() {
        if (plan.sortsEachPartition()) {
            finish();
        }
    }

    @Override
    public void finish() {
        if (runs.isEmpty()) {
            drainInOrder(this::emit);
        } else {
            writeRun();
            // The cursor on a run holds a record twice: as it was read from disk, and as a block.
            long cursorBytes = CURSOR_BYTES + 2L * largestRecord;
            int width =
                    (int) Math.max(2, Math.min(MERGE_WIDTH, workspace.tuning().operatorBytes() / cursorBytes));
            keys = new ByteStrings();
            rows = new ByteStrings();
            reservation.growTo(width * cursorBytes);
            // Only neighbours are merged, so that ties keep their order.
            for (int first = 0; runs.size() > width; first = first + 2 < runs.size() ? first + 1 : 0) {
                List<SortedRun> neighbours =
                        runs.subList(first, Math.min(runs.size(), first + Math.min(width, runs.size() - width + 1)));
                var merged = new SortedRun(workspace);
                SortedRun.merge(neighbours, merged, workspace);
                neighbours.clear();
                runs.add(first, merged.finish());
            }
            SortedRun.merge(List.copyOf(runs), this::emit, workspace);
            runs.clear();
        }
        builder.flush();
    }

    private void writeRun() {
        var run = new SortedRun(workspace);
        drainInOrder(run);
        runs.add(run.finish());
    }

    private void drainInOrder(RecordSink sink) {
        int[] order = ByteStringSort.order(keys);
        if (threshold != null && plan.end() > 0 && plan.end() <= order.length) {
            threshold.lowerTo(keys, order[(int) plan.end() - 1]);
        }
        for (int index = 0; index < Math.min(order.length, plan.end()); index++) {
            int row = order[index];
            largestRecord = Math.max(largestRecord, keys.length(row) + rows.length(row));
            sink.accept(
                    keys.array(), keys.start(row), keys.length(row), rows.array(), rows.start(row), rows.length(row));
        }
        keys.clear();
        rows.clear();
    }

    private void emit(byte[] key, int keyStart, int keyLength, byte[] row, int rowStart, int rowLength) {
        if (++position > plan.start() && position <= plan.end()) {
            codec.decode(row, rowStart, builder.batch(), builder.row());
            builder.endRow(rowLength);
        }
    }
}
