package dev.tarn.executor.join;

import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.vector.Column;
import dev.tarn.executor.aggregate.Grouping;
import dev.tarn.executor.aggregate.MergeAggregate;
import dev.tarn.executor.shuffle.Partition;
import dev.tarn.executor.shuffle.PartitionReader;
import java.util.List;

/** Reads partitions of a join's build side for its table, merging any states on the way. */
public final class BuildReader {
    private final PartitionReader reader;
    private final Operator first;

    /** See {@link JoinTable#add}. */
    public interface Sink {
        void add(Column[] columns, long[][] ranks, int rows);
    }

    public BuildReader(Plan build, JoinSpec.Side side, Workspace workspace, Sink table) {
        var rangeKeys = new RangeKeys(side.bounds(), false, workspace);
        List<Integer> kept = side.columns();
        Operator adding = batch -> table.add(batch.columns(kept), rangeKeys.of(batch), batch.rows());
        first = build instanceof Plan.Aggregate merge
                ? new MergeAggregate(Grouping.of(merge), workspace, adding::accept)
                : adding;
        reader = new PartitionReader(build.source().schema(), workspace, first::accept);
    }

    public void read(Partition partition) {
        reader.read(partition);
        first.endPartition();
    }
}
