package dev.tarn.planner.physical;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spreads a window over vertices by its partitions or, if it has only one, by slices of its sorted rows. */
record WindowPlanner(Stages stages, PlanNode.Window window) {
    private static final Type COUNT = Type.LONG.orNull();

    Fragment plan(Fragment rows) {
        if (rows.properties().keepsTogether(window.partitionBy())) {
            return sortedHere(rows);
        }
        if (canBeSliced() && stages.capacity().slots() > 1) {
            Fragment sampled = new SortPlanner(stages).sample(rows, window.order(), false);
            return stages.fitsOnePartition(sampled) ? sortedHere(sampled) : sliced(sampled);
        }
        return sortedHere(KeyedFragment.of(rows, Plan.select(rows.columns(), window.partitionBy()))
                .shuffled(stages, Stages.Role.ROWS)
                .restored());
    }

    /** Rows that are peers must be in one slice, and without an order all are. */
    private boolean canBeSliced() {
        return window.partitionBy().isEmpty()
                && window.calls().stream().allMatch(WindowPlanner::canUseSummaries)
                && (!window.order().isEmpty() || window.calls().stream().noneMatch(WindowCall::mindsPeers));
    }

    /** Otherwise each vertex would have to read all the rows of the others. */
    private static boolean canUseSummaries(WindowCall call) {
        AggregateCall aggregate = call.aggregate();
        return call.frame().isFixed()
                && call.function() != WindowCall.Function.NTH_VALUE
                && call.function() != WindowCall.Function.NTH_PRESENT
                && !call.isPercentileOfFrame()
                && (aggregate == null
                        || !(aggregate.distinct() || aggregate.function().makesArray()));
    }

    private Fragment sortedHere(Fragment rows) {
        return windowed(rows.sorted(window.partitionBy(), window.order(), stages.site()), window.calls(), null);
    }

    private Fragment windowed(Fragment sorted, List<WindowCall> calls, Plan.@Nullable Slicing slicing) {
        List<Integer> orderBy =
                window.order().stream().map(Plan.SortKey::column).toList();
        return sorted.then(
                new Plan.Window(sorted.plan(), window.partitionBy(), orderBy, calls, slicing), stages.site());
    }

    /** Rows that sort alike fall in one range, and so in one slice. */
    private Fragment sliced(Fragment sampled) {
        int width = sampled.columns().size();
        Fragment sorted = window.order().isEmpty()
                ? Stages.shared(sampled)
                : stages.keepShared(Stages.Role.SORTED, sortedAndMarked(sampled));
        List<Type> schema = sorted.plan().schema();
        List<AggregateCall> summary = Stream.concat(
                        Stream.of(AggregateCall.countRows()),
                        window.calls().stream().map(call -> summaryOf(call, schema, width)))
                .toList();
        Fragment summaries = stages.store(
                Stages.Role.SUMMARIES,
                sorted.then(new Plan.Aggregate(sorted.plan(), List.of(), summary, Plan.Phase.PARTIAL), stages.site())
                        .withRows(1),
                Sink.Keep.PLAIN);
        List<Integer> firstBuckets =
                VertexInputs.ofBuckets(List.of(stages.sizeOf(sorted.read())), stages.capacity()).stream()
                        .map(vertexInput -> ((VertexInput.BucketRange) vertexInput).from())
                        .toList();
        IntStream results =
                IntStream.range(schema.size(), schema.size() + window.calls().size());
        return windowed(sorted, window.calls(), new Plan.Slicing(firstBuckets, summaries.read()))
                .pick(IntStream.concat(IntStream.range(0, width), results)
                        .boxed()
                        .toList());
    }

    /** For a dense rank, it adds a column that is null in all but the first of each run of peers. */
    private Fragment sortedAndMarked(Fragment sampled) {
        int width = sampled.columns().size();
        Fragment sorted = new SortPlanner(stages).sort(sampled, window.order(), width);
        if (window.calls().stream().noneMatch(call -> call.function() == WindowCall.Function.DENSE_RANK)) {
            return sorted;
        }
        List<WindowCall> ranks = List.of(
                WindowCall.ranking(WindowCall.Function.RANK), WindowCall.ranking(WindowCall.Function.ROW_NUMBER));
        Expr isFirst =
                new Expr.Apply(Op.EQUAL, Type.BOOL, new Expr.Input(width, COUNT), new Expr.Input(width + 1, COUNT));
        Expr mark = new Expr.Apply(
                Op.CONDITIONAL, COUNT, isFirst, new Expr.Input(width, COUNT), Expr.Constant.nullOf(COUNT));
        return windowed(sorted, ranks, null)
                .project(Stream.concat(sorted.columns().stream(), Stream.of(mark))
                        .toList());
    }

    /** What the vertices of other slices must know of a slice for this call. */
    private static AggregateCall summaryOf(WindowCall call, List<Type> schema, int mark) {
        int counted = switch (call.function()) {
            case DENSE_RANK -> mark;
            case PERCENTILE_CONT, PERCENTILE_DISC, PERCENTILE_BELOW, PERCENTILE_ABOVE ->
                call.columns().get(0);
            default -> AggregateCall.NONE;
        };
        return counted == AggregateCall.NONE
                ? Objects.requireNonNullElse(call.aggregate(), AggregateCall.countRows())
                : AggregateCall.of(AggregateCall.Function.COUNT, false, schema.get(counted), counted, Site.NONE);
    }
}
