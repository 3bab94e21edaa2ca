package dev.tarn.executor.operator;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.vector.Batch;
import dev.tarn.executor.expr.RowFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gives the rows that pass a condition. No value is copied unless a later operator reads its column. */
public final class FilterOperator implements Operator {

    private final RowFilter filter;
    private final List<Integer> testedForNull;
    private final Batch kept;
    private final int[] selected;
    private final Consumer<Batch> output;
    private boolean passesAll;

    public FilterOperator(Plan.Filter plan, Workspace workspace, Consumer<Batch> output) {
        filter = DictionaryFilter.of(plan, workspace);
        testedForNull = testedForNull(plan.condition());
        kept = workspace.newBatch(plan.schema());
        selected = new int[workspace.batchRows()];
        this.output = output;
    }

    @Override
    public int inputRowOf(int outputRow) {
        return passesAll ? outputRow : selected[outputRow];
    }

    /** The columns, if the condition says only that some are not null, as it does before a join. */
    private static List<Integer> testedForNull(Expr condition) {
        List<Integer> columns = new ArrayList<>();
        for (Expr test : condition.conjuncts()) {
            if (!(test instanceof Expr.Apply comparison
                    && comparison.op() == Op.NOT_EQUAL
                    && comparison.operand(0) instanceof Expr.Input column
                    && comparison.operand(1) instanceof Expr.Constant constant
                    && constant.absent())) {
                return List.of();
            }
            columns.add(column.index());
        }
        return columns;
    }

    @Override
    public void accept(Batch batch) {
        passesAll = !testedForNull.isEmpty()
                && testedForNull.stream()
                        .noneMatch(column -> batch.source(column).mayHaveNulls());
        int count = passesAll ? batch.rows() : filter.select(batch, selected);
        if (count == batch.rows()) {
            output.accept(batch);
        } else if (count > 0) {
            output.accept(kept.select(batch, selected, count));
        }
    }
}
