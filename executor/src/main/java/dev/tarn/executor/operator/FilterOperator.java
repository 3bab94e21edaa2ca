package dev.tarn.executor.operator;

import dev.tarn.executor.batch.Batch;
import dev.tarn.executor.expr.RowFilter;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Op;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Gives the rows that pass a condition. No value is copied unless a later operator reads its column. */
public final class FilterOperator implements Operator {
    private static final int MOST_TESTS = 6;

    private final RowFilter filter;
    private final Batch kept;
    private final int[] selected;
    private final Consumer<Batch> output;

    public FilterOperator(Plan.Filter plan, Workspace workspace, Consumer<Batch> output) {
        filter = DictionaryFilter.of(plan, workspace);
        kept = workspace.newBatch(plan.schema());
        selected = new int[workspace.batchRows()];
        this.output = output;
    }

    /**
     * The same filter as a chain, from its end, with a link for each condition on other columns. Those are then decoded only for
     * the rows that have come so far, and no loop branches on an earlier condition.
     */
    public static List<Plan.Filter> inTurn(Plan.Filter filter) {

        List<List<Expr>> tests = new ArrayList<>();
        var read = new BitSet();
        for (Expr condition : filter.condition().conjuncts()) {
            BitSet inputs = condition.inputs();
            if (tests.isEmpty() || (!inputs.equals(read) && tests.size() < MOST_TESTS)) {
                tests.add(new ArrayList<>());
                read = inputs;
            }
            tests.get(tests.size() - 1).add(condition);
        }
        Collections.reverse(tests);
        return tests.stream()
                .map(test -> new Plan.Filter(filter.input(), new Expr.Apply(Op.AND, Type.BOOL, test)))
                .toList();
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
            output.accept(kept.select(batch, selected, count));
        }
    }
}
