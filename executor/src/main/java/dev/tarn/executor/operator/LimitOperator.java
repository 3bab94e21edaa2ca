package dev.tarn.executor.operator;

import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.vector.Batch;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** Gives a range of its rows, as they come. */
public final class LimitOperator implements Operator {
    private final Plan.Limit plan;
    private final Batch kept;
    private final int[] selected;
    private final Consumer<Batch> output;
    private long position;
    private int skipped;

    /** Unwinds the operators before a limit, since a join or an unnest can make any number of rows from one batch. */
    public static final class Satisfied extends CancellationException {}

    /** So many rows have come before its first. */
    public LimitOperator(Plan.Limit plan, long rowsBefore, Workspace workspace, Consumer<Batch> output) {
        this.plan = plan;
        kept = workspace.newBatch(plan.schema());
        selected = new int[workspace.batchRows()];
        this.output = output;
        position = rowsBefore;
    }

    @Override
    public int inputRowOf(int outputRow) {
        return skipped + outputRow;
    }

    @Override
    public void accept(Batch batch) {
        skipped = rowsBefore(plan.start(), batch);
        int count = rowsBefore(plan.end(), batch) - skipped;
        position += batch.rows();
        if (count == batch.rows()) {
            output.accept(batch);
        } else if (count > 0) {
            Arrays.setAll(selected, this::inputRowOf);
            output.accept(kept.select(batch, selected, count));
        }
        if (position >= plan.end() && plan.stopsInput()) {
            throw new Satisfied();
        }
    }

    private int rowsBefore(long bound, Batch batch) {
        return (int) Math.max(0, Math.min(batch.rows(), bound - position));
    }
}
