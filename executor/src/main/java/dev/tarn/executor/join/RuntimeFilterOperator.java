package dev.tarn.executor.join;

import dev.tarn.core.operator.Bound;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.vector.Batch;
import java.util.List;
import java.util.function.Consumer;

/** Drops the rows that a later join would, and if it may, stands aside for a while when it finds too few of those. */
public final class RuntimeFilterOperator implements Operator {
    private static final int PAUSE_PER_TRIAL = 8;

    private final List<Bound> bounds;
    private final KeySearch search;
    private final Matches matches;
    private final Batch kept;
    private final Consumer<Batch> output;
    private final boolean exact;
    private int batchesToPass;
    private boolean dropsRows;

    public RuntimeFilterOperator(
            Plan.RuntimeFilter plan, JoinTable table, Workspace workspace, Consumer<Batch> output) {
        bounds = table.boundsOn(plan.keys());
        search = new KeySearch(table, plan.schema(), plan.keys(), workspace);
        matches = search.matches();
        kept = workspace.newBatch(plan.schema());
        this.output = output;
        exact = plan.exact();
    }

    @Override
    public List<Bound> bounds() {
        return bounds;
    }

    @Override
    public int inputRowOf(int outputRow) {
        return dropsRows ? matches.probeRows[outputRow] : outputRow;
    }

    @Override
    public void accept(Batch batch) {
        dropsRows = batchesToPass == 0;
        if (!dropsRows) {
            batchesToPass--;
            output.accept(batch);
            return;
        }
        int count = search.find(batch, false);
        if (!exact && count > batch.rows() * 3 / 4) {
            batchesToPass = PAUSE_PER_TRIAL;
        }
        if (count > 0) {
            output.accept(kept.select(batch, matches.probeRows, count));
        }
    }
}
