package dev.tarn.engine.stage;

import dev.tarn.engine.algebra.Algebra;
import dev.tarn.engine.algebra.JoinRel;
import dev.tarn.engine.algebra.Rexes;
import dev.tarn.executor.error.Site;
import dev.tarn.executor.plan.AggregateCall;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.JoinSpec;
import dev.tarn.executor.plan.Op;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Type;
import dev.tarn.parser.Source;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Runs one side of a join. If that fits in memory the other streams past it, and otherwise both are shuffled. */
final class JoinPlanner {
    private final JoinRel join;
    private final ImmutableBitSet wanted;
    private final ImmutableBitSet outputs;
    private final Stages stages;
    private final Sieves sieves;
    private final BiFunction<RelNode, Sieves, Fragment> planner;

    /** One input with its keys in front. {@code fragment} may be its own plan, or the read of its shuffle. */
    private record Side(boolean left, Fragment fragment, List<Integer> positions, List<AggregateCall> states) {
        Plan.ShuffleRead read() {
            return (Plan.ShuffleRead) fragment.plan();
        }

        Side with(Fragment same) {
            return new Side(left, same, positions, states);
        }
    }

    /** The result has just the {@code wanted} columns of the join, in their order. */
    JoinPlanner(
            JoinRel join,
            ImmutableBitSet wanted,
            Stages stages,
            Sieves sieves,
            BiFunction<RelNode, Sieves, Fragment> planner) {
        this.join = join;
        this.wanted = wanted;
        outputs = join.residuals().stream()
                .map(test -> ImmutableBitSet.fromBitSet(test.inputs()))
                .reduce(wanted, ImmutableBitSet::union);
        this.stages = stages;
        this.sieves = sieves;
        this.planner = planner;
    }

    Fragment plan(boolean leftSeemsSmaller) {
        boolean forced = join.hint() == Source.Hint.BROADCAST_LEFT || join.hint() == Source.Hint.BROADCAST_RIGHT;
        boolean leftFirst = forced ? join.hint() == Source.Hint.BROADCAST_LEFT : leftSeemsSmaller;
        Side first = shuffled(side(leftFirst));
        boolean mayBroadcast = join.hint() != Source.Hint.PAIR && !isPreserved(leftFirst);
        if (join.hint() != Source.Hint.PAIR && !isPreserved(!leftFirst)) {
            sieves.ofSide(!leftFirst).plant(input(!leftFirst), keys(!leftFirst), first.read(), !mayBroadcast);
        }
        Side second = side(!leftFirst);
        if (mayBroadcast && stages.canBroadcast(first.read(), second.fragment().plan())) {
            var broadcast = new Plan.BroadcastJoin(
                    second.fragment().plan(),
                    merged(first),
                    spec(second, first),
                    stages.output(first.read()).rows());
            return inWantedOrder(second.fragment().with(broadcast), second);
        }
        if (forced) {
            explainIgnoredHint(first);
        }
        second = shuffled(second);
        boolean firstIsSmaller = stages.output(first.read()).totalBytes()
                <= stages.output(second.read()).totalBytes();
        Side build = firstIsSmaller ? first : second;
        Side probe = firstIsSmaller ? second : first;
        return inWantedOrder(
                new Fragment(new Plan.ShuffleJoin(probe.read(), merged(build), spec(probe, build))), probe);
    }

    private void explainIgnoredHint(Side side) {
        String start = "A join was shuffled in spite of its BROADCAST" + (side.left() ? "LEFT" : "RIGHT")
                + " hint, because that side ";
        if (isPreserved(side.left())) {
            stages.runner()
                    .note(
                            start + "keeps its unmatched rows.",
                            "Only the other side of an outer join can be broadcast.");
        } else {
            stages.runner().note(start + "does not fit in memory.", "Raise --memory, or remove the hint.");
        }
    }

    private RelNode input(boolean left) {
        return left ? join.getLeft() : join.getRight();
    }

    private List<Expr> keys(boolean left) {
        return join.keys().stream()
                .map(key -> sameTypeAs(left ? key.left() : key.right(), left ? key.right() : key.left()))
                .toList();
    }

    private Side side(boolean left) {
        Fragment input = planner.apply(input(left), sieves.ofSide(left));
        var keyed = KeyedFragment.of(input, keys(left));
        List<AggregateCall> states =
                input.plan() instanceof Plan.Aggregate partial && partial.phase() == Plan.Phase.PARTIAL
                        ? partial.calls()
                        : List.of();
        return new Side(left, keyed.fragment(), keyed.positions(), states);
    }

    /** Nullable values are encoded differently, so a key must be nullable on both sides or on neither. */
    private static Expr sameTypeAs(Expr key, Expr other) {
        return other.type().nullable() && !key.type().nullable() ? new Expr.Apply(Op.CAST, other.type(), key) : key;
    }

    private Side shuffled(Side side) {
        return side.with(
                new Fragment(stages.exchange(side.fragment(), join.keys().size())));
    }

    /** The shuffle has brought each group's states together, and every one that is merged now saves pairs later. */
    private static Plan merged(Side build) {
        if (build.states().isEmpty()) {
            return build.read();
        }
        int keyCount = build.read().schema().size() - build.states().size();
        return new Plan.Aggregate(
                build.read(),
                Plan.leading(keyCount),
                AggregateCall.merging(build.states(), keyCount),
                Plan.Phase.MERGE);
    }

    private boolean isPreserved(boolean left) {
        return left
                ? join.getJoinType().generatesNullsOnRight()
                : join.getJoinType().generatesNullsOnLeft();
    }

    private JoinSpec spec(Side probe, Side build) {
        List<Expr> residuals = join.residuals().stream()
                .map(test -> test.remap(physicalOrder(probe)::indexOf))
                .toList();
        Expr residual = residuals.isEmpty() ? null : new Expr.Apply(Op.AND, residuals, Type.BOOL, false, Site.NONE);
        return new JoinSpec(specOf(probe), specOf(build), residual);
    }

    private JoinSpec.Side specOf(Side side) {
        int offset = side.left() ? 0 : Algebra.width(join.getLeft());
        List<Integer> columns = outputsOf(side.left()).shift(-offset).asList();
        return new JoinSpec.Side(
                Plan.leading(join.keys().size()), Plan.select(side.positions(), columns), isPreserved(side.left()));
    }

    private ImmutableBitSet outputsOf(boolean left) {
        return outputs.intersect(left ? join.leftColumns() : join.rightColumns());
    }

    /** The join's columns as the operator gives them: the probe side's first. */
    private List<Integer> physicalOrder(Side probe) {
        return Stream.of(probe.left(), !probe.left())
                .flatMap(left -> outputsOf(left).asList().stream())
                .toList();
    }

    private Fragment inWantedOrder(Fragment joined, Side probe) {
        return joined.pick(wanted.stream()
                .map(Rexes.placesIn(physicalOrder(probe)))
                .boxed()
                .toList());
    }
}
