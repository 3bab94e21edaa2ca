package dev.tarn.engine.stage;

import dev.tarn.engine.algebra.Operation;
import dev.tarn.executor.error.Site;
import dev.tarn.executor.plan.AggregateCall;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Op;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Sink;
import dev.tarn.executor.plan.Type;
import dev.tarn.executor.plan.WindowCall;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spreads a window over vertices by its partitions or, if it has only one, by slices of its sorted rows. */
record WindowPlanner(Stages stages) {
    private static final Type COUNT = Type.LONG.orNull();
    private static final Set<WindowCall.Function> BY_PEERS = Set.of(
            WindowCall.Function.RANK,
            WindowCall.Function.DENSE_RANK,
            WindowCall.Function.CUME_DIST,
            WindowCall.Function.PERCENT_RANK);

    Fragment plan(Fragment rows, Operation.Window window) {
        if (canBeSliced(window) && stages.capacity().slots() > 1) {
            Plan.ShuffleRead sampled = new SortPlanner(stages).sample(rows, window.order(), false);
            return stages.fitsOnePartition(sampled) ? sortedHere(sampled, window) : sliced(sampled, window);
        }
        var keyed = KeyedFragment.of(rows, Plan.select(rows.columns(), window.partitionBy()));
        Plan.ShuffleRead received =
                stages.exchange(keyed.fragment(), window.partitionBy().size());
        return sortedHere(new Fragment(received).pick(keyed.positions()).plan(), window);
    }

    /** Rows that are peers must be in one slice, and without an order all are. */
    private static boolean canBeSliced(Operation.Window window) {
        return window.partitionBy().isEmpty()
                && (!window.order().isEmpty()
                        || window.calls().stream().noneMatch(call -> BY_PEERS.contains(call.function())));
    }

    private static Fragment sortedHere(Plan rows, Operation.Window window) {
        Plan sorted = SortPlanner.eachPartition(rows, window.partitionBy(), window.order());
        return new Fragment(new Plan.Window(sorted, window.partitionBy(), orderOf(window), window.calls(), null));
    }

    private static List<Integer> orderOf(Operation.Window window) {
        return window.order().stream().map(Plan.SortKey::column).toList();
    }

    /** Rows that sort alike fall in one range, and so in one slice. */
    private Fragment sliced(Plan.ShuffleRead sampled, Operation.Window window) {
        int width = sampled.schema().size();
        Plan.ShuffleRead sorted = stages.reuse(
                window.order().isEmpty() ? sampled : stages.store(sortedAndMarked(sampled, window), Sink.Keep.PLAIN),
                2);
        List<AggregateCall> summary = Stream.concat(
                        Stream.of(AggregateCall.countRows()),
                        window.calls().stream().map(call -> summaryOf(call, sorted.schema(), width)))
                .toList();
        var slicing = new Plan.Slicing(
                stages.firstBucketsOf(sorted),
                stages.store(
                        new Fragment(new Plan.Aggregate(sorted, List.of(), summary, Plan.Phase.PARTIAL)),
                        Sink.Keep.PLAIN));
        int firstResult = sorted.schema().size();
        return new Fragment(new Plan.Window(sorted, List.of(), orderOf(window), window.calls(), slicing))
                .pick(IntStream.concat(
                                IntStream.range(0, width),
                                IntStream.range(
                                        firstResult,
                                        firstResult + window.calls().size()))
                        .boxed()
                        .toList());
    }

    /** For a dense rank, it adds a column that is null in all but the first of each run of peers. */
    private Fragment sortedAndMarked(Plan.ShuffleRead sampled, Operation.Window window) {
        int width = sampled.schema().size();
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
        return sorted.with(new Plan.Window(sorted.plan(), List.of(), orderOf(window), ranks, null))
                .project(Stream.concat(sorted.columns().stream(), Stream.of(mark))
                        .toList());
    }

    /** What the vertices of other slices must know of a slice for this call. */
    private static AggregateCall summaryOf(WindowCall call, List<Type> schema, int mark) {
        int counted = switch (call.function()) {
            case DENSE_RANK -> mark;
            case PERCENTILE_CONT, PERCENTILE_DISC -> call.columns().get(0);
            default -> AggregateCall.NONE;
        };
        return counted == AggregateCall.NONE
                ? Objects.requireNonNullElse(call.aggregate(), AggregateCall.countRows())
                : AggregateCall.of(AggregateCall.Function.COUNT, false, schema.get(counted), counted, Site.NONE);
    }
}
