package dev.tarn.executor.operator;

import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Codes;
import dev.tarn.core.vector.ColumnSource;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.executor.expr.RowFilter;
import org.jspecify.annotations.Nullable;

/** Tests a condition on one column once for each value in that column's dictionary, where it has one. */
final class DictionaryFilter implements RowFilter {
    private final RowFilter filter;
    private final DictionaryValues values;
    private byte[] verdicts = new byte[0];
    private int passing;
    private @Nullable ColumnSource judged;

    private DictionaryFilter(RowFilter filter, DictionaryValues values) {
        this.filter = filter;
        this.values = values;
    }

    /** A condition that can fail must not meet the values of rows that were dropped before it. */
    static RowFilter of(Plan.Filter plan, Workspace workspace) {
        RowFilter filter = ComparisonFilter.of(plan.condition())
                .orElseGet(() -> ExpressionCompiler.filter(plan.condition(), workspace.evaluation()));
        return DictionaryValues.of(plan.condition(), plan.schema(), workspace)
                .filter(values -> !plan.condition().mayFailOrVary())
                .<RowFilter>map(values -> new DictionaryFilter(filter, values))
                .orElse(filter);
    }

    @Override
    public int select(Batch batch, int[] selected) {
        Codes codes = values.codesOf(batch);
        if (codes == null) {
            return filter.select(batch, selected);
        }
        if (!codes.dictionary().equals(judged)) {
            judge(codes, selected);
        }
        byte[] passes = verdicts;
        int[] ofRows = codes.ofRows();
        int count = 0;
        for (int row = 0, rows = passing == 0 ? 0 : batch.rows(); row < rows; row++) {
            selected[count] = row;
            count += passes[ofRows[row]];
        }
        return count;
    }

    private void judge(Codes codes, int[] selected) {
        verdicts = new byte[codes.size()];
        passing = 0;
        values.allMatch(codes, (batch, first) -> {
            int passed = filter.select(batch, selected);
            for (int index = 0; index < passed; index++) {
                verdicts[first + selected[index]] = 1;
            }
            passing += passed;
            return true;
        });
        judged = codes.dictionary();
    }
}
