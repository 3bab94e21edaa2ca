package dev.tarn.executor.join;

import dev.tarn.core.operator.Bound;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.JoinType;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.vector.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Streams rows past a table that holds the whole build side. */
public final class BroadcastJoinOperator implements Operator {
    private final JoinProbe probe;
    private final List<Bound> bounds;
    private final boolean[] matched;

    public BroadcastJoinOperator(
            Plan.BroadcastJoin plan, JoinTable table, Workspace workspace, Consumer<Batch> output) {
        probe = JoinProbe.of(plan.spec(), plan.input().schema(), plan.build().schema(), table, workspace, output);
        JoinType type = plan.spec().type();
        bounds = type == JoinType.INNER || type == JoinType.SEMI
                ? table.boundsOn(plan.spec().probe().keys())
                : List.of();
        matched = new boolean[workspace.batchRows()];
    }

    @Override
    public List<Bound> bounds() {
        return bounds;
    }

    @Override
    public void accept(Batch batch) {
        Arrays.fill(matched, 0, batch.rows(), false);
        probe.match(batch, matched);
        probe.conclude(batch, matched);
    }
}
