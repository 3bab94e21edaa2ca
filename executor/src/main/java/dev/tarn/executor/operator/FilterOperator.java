package dev.tarn.executor.operator;

import dev.tarn.executor.batch.Batch;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.executor.expr.RowFilter;
import dev.tarn.executor.plan.Plan;
import java.util.BitSet;
import java.util.function.Consumer;

public final class FilterOperator implements Operator {
    private final RowFilter filter;
    private final Batch kept;
    private final BitSet wanted;
    private final int[] selected;
    private final Consumer<Batch> output;

    /** Only the {@code wanted} columns of its output have values. */
    public FilterOperator(Plan.Filter plan, BitSet wanted, Workspace workspace, Consumer<Batch> output) {
        this.wanted = wanted;
        filter = ExpressionCompiler.filter(plan.condition(), workspace.moment());
        kept = workspace.newBatch(plan.schema());
        selected = new int[workspace.batchRows()];
        this.output = output;
    }

    @Override
    public int inputRowOf(int outputRow) {
        return selected[outputRow];
    }

    @Override
    public void accept(Batch batch) {
        int count = filter.select(batch, selected);
        if (count == batch.rows()) {
            output.accept(batch);
        } else if (count > 0) {
            wanted.stream().forEach(column -> kept.column(column).gather(batch.column(column), selected, 0, count));
            output.accept(kept.seal(count));
        }
    }
}
