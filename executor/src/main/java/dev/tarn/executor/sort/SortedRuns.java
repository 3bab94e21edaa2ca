package dev.tarn.executor.sort;

import dev.tarn.core.bytes.ByteStrings;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.operator.BatchBuilder;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.RowCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The runs of a sort that has outgrown its memory, as records of an encoded key and row. */
final class SortedRuns {
    private static final int MERGE_WIDTH = 32;
    private static final int CURSOR_BYTES = 300 << 10;

    private final Plan.Sort plan;
    private final SortKeyEncoder keyEncoder;
    private final RowCodec codec;
    private final BatchBuilder builder;
    private final Workspace workspace;
    private final List<SortedRun> runs = new ArrayList<>();
    private @Nullable SortedRun open;
    private long position;
    private int largestRecord;

    SortedRuns(Plan.Sort plan, Workspace workspace, Consumer<Batch> output) {
        this.plan = plan;
        keyEncoder = new SortKeyEncoder(plan.keys());
        codec = RowCodec.ofRange(plan.schema(), 0, plan.width());
        builder = new BatchBuilder(plan.schema(), workspace, output);
        this.workspace = workspace;
    }

    boolean isEmpty() {
        return runs.isEmpty();
    }

    /** Takes the next rows of a run. */
    void add(Batch batch) {
        workspace.checkCancelled();
        if (open == null) {
            open = new SortedRun(workspace);
        }
        ByteStrings rows = codec.encodeAll(batch, new ByteStrings());
        var key = new Bytes();
        for (int row = 0; row < batch.rows(); row++) {
            keyEncoder.append(batch, row, key.clear());
            largestRecord = Math.max(largestRecord, key.length() + rows.length(row));
            open.accept(key.array(), 0, key.length(), rows.array(), rows.start(row), rows.length(row));
        }
    }

    void endRun() {
        if (open != null) {
            runs.add(open.finish());
            open = null;
        }
    }

    /** Gives the rows that the plan wants of all runs, and frees them. */
    void merge(Reservation reservation) {
        // The cursor on a run holds a record twice: as it was read from disk, and as a block.
        long cursorBytes = CURSOR_BYTES + 2L * largestRecord;
        int width = (int) Math.max(2, Math.min(MERGE_WIDTH, workspace.tuning().operatorBytes() / cursorBytes));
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
        builder.flush();
    }

    private void emit(byte[] key, int keyStart, int keyLength, byte[] row, int rowStart, int rowLength) {
        if (++position > plan.start() && position <= plan.end()) {
            codec.decode(row, rowStart, builder.batch(), builder.row());
            builder.endRow(rowLength);
        }
    }
}
