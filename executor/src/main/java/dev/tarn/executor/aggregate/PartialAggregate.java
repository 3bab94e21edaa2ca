package dev.tarn.executor.aggregate;

import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.vector.Batch;
import java.util.function.Consumer;

/** Combines the rows that meet in a small table, and stands aside for a while when that is not reducing them. */
public final class PartialAggregate implements Operator {
    private static final double LEAST_ROWS_PER_GROUP = 1.5;
    /** In a larger table, a row's simple states miss the cache for longer than shuffling them would take. */
    private static final long CACHED_BYTES = 4 << 20;

    private static final int PAUSE_PER_TRIAL = 20;

    private final GroupTable table;
    private final GroupWriter states;
    private final long limit;
    private long rowsInTable;
    private long rowsToPass;

    public PartialAggregate(Grouping grouping, Workspace workspace, Consumer<Batch> output) {
        table = new GroupTable(grouping, workspace);
        states = GroupWriter.ofStates(grouping, workspace, output);
        limit = Math.min(Grouping.tableLimit(workspace), table.hasOnlySimpleStates() ? CACHED_BYTES : Long.MAX_VALUE);
    }

    @Override
    public void accept(Batch batch) {
        if (rowsToPass > 0) {
            rowsToPass -= batch.rows();
            table.passThrough(batch, states);
            return;
        }
        table.add(batch);
        rowsInTable += batch.rows();
        if (table.liveBytes() > limit) {
            rowsToPass = rowsInTable < LEAST_ROWS_PER_GROUP * table.size() ? PAUSE_PER_TRIAL * rowsInTable : 0;
            rowsInTable = 0;
            table.drain(states);
        }
    }

    @Override
    public void finish() {
        table.drain(states);
    }
}
