package dev.tarn.executor.sort;

import dev.tarn.core.memory.Reservation;
import dev.tarn.core.operator.Bound;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.RowOrder;
import dev.tarn.core.vector.RowStore;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sorts what fits in memory into a run, and merges the runs at the end. Under a limit it drops rows as soon as it can. */
public final class SortOperator implements Operator {
    /** So many rows beyond twice the limit make it worth sorting to drop some. */
    private static final int SURPLUS_ROWS = 128;

    private final Plan.Sort plan;
    private final List<Integer> columns;
    private final RowOrder order;
    private final @Nullable Threshold threshold;
    private final Workspace workspace;
    private final Reservation reservation;
    private final Consumer<Batch> output;
    private final Batch sorted;
    private final int[] sortedRows;
    private RowStore rows;
    private @Nullable SortedRuns runs;

    public SortOperator(Plan.Sort plan, SharedThreshold shared, Workspace workspace, Consumer<Batch> output) {
        this.plan = plan;
        List<Type> schema = plan.input().schema();
        columns = Plan.leading(schema.size());
        order = new RowOrder(plan.keys());
        threshold = plan.end() == Long.MAX_VALUE || plan.keys().isEmpty()
                ? null
                : new Threshold(plan, order, shared, workspace);
        this.workspace = workspace;
        reservation = workspace.newReservation();
        this.output = output;
        sorted = workspace.newBatch(schema);
        sortedRows = new int[workspace.batchRows()];
        rows = new RowStore(schema, 0);
    }

    @Override
    public List<Bound> bounds() {
        return threshold == null ? List.of() : threshold.bounds();
    }

    @Override
    public void accept(Batch batch) {
        Batch wanted = threshold == null ? batch : threshold.admit(batch);
        if (wanted.rows() == 0) {
            return;
        }
        rows.append(wanted.columns(columns), wanted.rows());
        if ((rows.size() - SURPLUS_ROWS) / 2 > plan.end()) {
            var kept = new RowStore(plan.input().schema(), 0);
            kept.append(rows.columns(), sort(), (int) plan.end());
            rows = kept;
        }
        long bytes = rows.liveBytes() + (long) rows.size() * RowOrder.BYTES_PER_ROW;
        reservation.coverGrowing(bytes);
        if (bytes > workspace.tuning().operatorBytes()) {
            writeRun();
        }
    }

    private int[] sort() {
        int[] inOrder = order.sort(rows.columns(), rows.size());
        if (threshold != null && plan.end() > 0 && plan.end() <= rows.size()) {
            threshold.lowerTo(rows.columns(), inOrder[(int) plan.end() - 1]);
        }
        return inOrder;
    }

    private void writeRun() {
        if (runs == null) {
            runs = new SortedRuns(plan, workspace, output);
        }
        drainInOrder(0, runs::add);
        runs.endRun();
    }

    @Override
    public void endPartition() {
        if (plan.sortsEachPartition()) {
            finish();
        }
    }

    @Override
    public void finish() {
        if (runs == null || runs.isEmpty()) {
            var picked = new Batch(
                    Plan.leading(plan.width()).stream().map(sorted::unfilled).toArray(Column[]::new));
            drainInOrder(plan.start(), batch -> output.accept(picked.seal(batch.rows())));
        } else {
            writeRun();
            rows = new RowStore(plan.input().schema(), 0);
            runs.merge(reservation);
        }
    }

    private void drainInOrder(long start, Consumer<Batch> sink) {
        int[] inOrder = sort();
        int end = (int) Math.min(rows.size(), plan.end());
        for (int from = (int) Math.min(start, end), to; from < end; from = to) {
            to = rows.batchEnd(inOrder, from, Math.min(end, from + sortedRows.length), 0);
            System.arraycopy(inOrder, from, sortedRows, 0, to - from);
            for (int column : columns) {
                sorted.unfilled(column).defer(rows.source(column), sortedRows, to - from);
            }
            sink.accept(sorted.seal(to - from));
        }
        rows.clear();
    }
}
