package dev.tarn.executor.vertex;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.foreign.ForeignRuntime;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.vector.Batch;
import dev.tarn.executor.aggregate.DistinctValuesOperator;
import dev.tarn.executor.aggregate.FinalAggregate;
import dev.tarn.executor.aggregate.Grouping;
import dev.tarn.executor.aggregate.MergeAggregate;
import dev.tarn.executor.aggregate.PartialAggregate;
import dev.tarn.executor.join.BroadcastJoinOperator;
import dev.tarn.executor.join.JoinTable;
import dev.tarn.executor.join.RuntimeFilterOperator;
import dev.tarn.executor.operator.ExplodeOperator;
import dev.tarn.executor.operator.FilterOperator;
import dev.tarn.executor.operator.LimitOperator;
import dev.tarn.executor.operator.ProjectOperator;
import dev.tarn.executor.sort.SharedThreshold;
import dev.tarn.executor.sort.SortOperator;
import dev.tarn.executor.udo.EachGroupOperator;
import dev.tarn.executor.udo.EachRowOperator;
import dev.tarn.executor.window.Slices;
import dev.tarn.executor.window.WindowOperator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the operator for each step of a vertex's plan. */
record OperatorFactory(VertexInput vertexInput, VertexContext context, Workspace workspace) {
    Operator operatorFor(Plan.Step step, Consumer<Batch> output) {
        if (step instanceof Plan.Filter filter) {
            return new FilterOperator(filter, workspace, output);
        }
        if (step instanceof Plan.Project project) {
            return new ProjectOperator(project, workspace, output);
        }
        if (step instanceof Plan.Sort sort) {
            return new SortOperator(sort, thresholdOf(sort), workspace, output);
        }
        if (step instanceof Plan.Limit limit) {
            long rowsBefore = limit.rowsBeforeBuckets().isEmpty()
                    ? 0
                    : limit.rowsBeforeBuckets().get(((VertexInput.BucketRange) vertexInput).from());
            return new LimitOperator(limit, rowsBefore, workspace, output);
        }
        if (step instanceof Plan.Window window) {
            return new WindowOperator(window, slicesOf(window), workspace, output);
        }
        if (step instanceof Plan.User user && user.operation().instance().contains(Expr::isForeign)) {
            return ForeignRuntime.installed().operator(user, workspace, output);
        }
        if (step instanceof Plan.User user) {
            return user.operation().role().takesGroups()
                    ? new EachGroupOperator(user, workspace, output)
                    : new EachRowOperator(user, workspace, output);
        }
        if (step instanceof Plan.DistinctValues values) {
            return new DistinctValuesOperator(values, workspace, output);
        }
        if (step instanceof Plan.Explode explode) {
            return new ExplodeOperator(explode, workspace, output);
        }
        if (step instanceof Plan.BroadcastJoin join) {
            return new BroadcastJoinOperator(join, broadcastTable(join), workspace, output);
        }
        if (step instanceof Plan.RuntimeFilter byKeys) {
            return new RuntimeFilterOperator(byKeys, broadcastTable(byKeys), workspace, output);
        }
        var aggregate = (Plan.Aggregate) step;
        return switch (aggregate.phase()) {
            case PARTIAL -> new PartialAggregate(Grouping.of(aggregate), workspace, output);
            case MERGE -> new MergeAggregate(Grouping.of(aggregate), workspace, output);
            case FINAL -> new FinalAggregate(Grouping.of(aggregate), workspace, output);
        };
    }

    /** An attempt at a split of text may start at a wrong guess, and its rows would then not count. */
    private SharedThreshold thresholdOf(Plan.Sort sort) {
        boolean guesses = sort.source() instanceof Plan.Extract extract
                && !(extract.format() instanceof Format.Named format
                        && Connectors.input(format).usesBounds());
        return guesses || sort.sortsEachPartition() ? new SharedThreshold() : context.thresholdOf(sort);
    }

    private @Nullable Slices slicesOf(Plan.Window window) {
        Plan.Slicing slicing = window.slicing();
        return slicing == null
                ? null
                : new Slices(
                        window,
                        (VertexInput.BucketRange) vertexInput,
                        context.shuffle(((Plan.ShuffleRead) window.input()).stage()),
                        context.shuffle(slicing.summaries().stage()),
                        workspace);
    }

    private JoinTable broadcastTable(Plan.Broadcasting join) {
        return context.broadcast(join.buildStage()).table(join, context.shuffle(join.buildStage()), workspace);
    }
}
