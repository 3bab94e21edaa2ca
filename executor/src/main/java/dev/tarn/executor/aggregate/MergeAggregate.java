package dev.tarn.executor.aggregate;

import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.vector.Batch;
import java.util.function.Consumer;

/** Merges the states in each partition. It never spills, since what follows can take several states for one group. */
public final class MergeAggregate implements Operator {
    private final GroupTable table;
    private final GroupWriter states;
    private final long limit;

    public MergeAggregate(Grouping grouping, Workspace workspace, Consumer<Batch> output) {
        table = new GroupTable(grouping, workspace);
        states = GroupWriter.ofStates(grouping, workspace, output);
        limit = Grouping.tableLimit(workspace);
    }

    @Override
    public void accept(Batch batch) {
        table.add(batch);
        if (table.liveBytes() > limit) {
            table.drain(states);
        }
    }

    @Override
    public void endPartition() {
        table.drain(states);
    }
}
