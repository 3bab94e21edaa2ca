package dev.tarn.planner.physical;

import dev.tarn.core.error.Problem;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.plan.JoinType;
import dev.tarn.core.plan.Plan;
import dev.tarn.planner.algebra.JoinHint;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Stores one side of a join. If that fits in memory the other streams past it, and otherwise both are shuffled. */
final class JoinPlanner {
    private static final int ROWS_PER_REFERRED_ROW = 50;
    /** A search among a key's ranges takes several loads in turn, so in a larger table it is slower than a shuffle. */
    private static final int MOST_CACHED_RANGES = 1 << 18;

    /** A partial aggregate gives a group again in each vertex, and whenever its table was full. */
    private static final int STATES_PER_GROUP = 8;

    private final StagePlanner planner;
    private final PlanNode node;
    private final PlanNode.Join join;
    private final StagePlanner.Request request;
    private final Stages stages;
    private final int leftWidth;

    /** The columns that a pair needs. */
    private final BitSet paired = new BitSet();

    /**
     * One input with its keys in front.
     *
     * @param states those that a partial aggregate has put last, if one has
     */
    private record Side(int input, KeyedFragment rows, Optional<List<AggregateCall>> states) {
        Plan.ShuffleRead read() {
            return rows.fragment().read();
        }
    }

    JoinPlanner(StagePlanner planner, PlanNode node, PlanNode.Join join, StagePlanner.Request request, Stages stages) {
        this.planner = planner;
        this.node = node;
        this.join = join;
        this.request = request;
        this.stages = stages;
        leftWidth = node.input().width();
        join.outputs().forEach(paired::set);
        join.residuals().forEach(test -> paired.or(test.inputs()));
    }

    Fragment plan() {
        int input = firstInput();
        Side first = shuffled(side(input, planner.inNewStage(filtersOf(input))), Stages.Role.FIRST_SIDE);
        boolean mayBroadcast = join.hint() != JoinHint.SHUFFLE && canBeBroadcast(input);
        List<RuntimeFilter> filters = new ArrayList<>(filtersOf(1 - input));
        if (join.hint() != JoinHint.SHUFFLE
                && !join.keepsUnmatched(1 - input)
                && !join.keys().isEmpty()
                && mayLackKeys(node.inputs().get(input), node.inputs().get(1 - input))) {
            var filter = new RuntimeFilter(
                    join.keysOf(1 - input),
                    first.read(),
                    mostRowsIn(node.inputs().get(input)));
            // Just before a broadcast join, it would only do that join's work twice, unless it spares other filters
            // theirs.
            if (!mayBroadcast || filter.sinksBelow(node.inputs().get(1 - input)) || goesFirst(filter, filters)) {
                filters.add(filter);
            }
        }
        Side second = side(1 - input, new StagePlanner.Request(filters, request.tableRoom()));
        if (mayBroadcast) {
            Fragment streamed = second.rows().fragment().awaiting(first.read().stage());
            JoinSpec spec = spec(second, first);
            if (stages.tableBytes(streamed) + stages.tableBytes(first.read(), spec.build()) <= request.tableRoom()
                    && !isFasterInPartitions(first, streamed)) {
                var broadcast = new Plan.BroadcastJoin(
                        streamed.plan(),
                        merged(first),
                        spec,
                        stages.sizeOf(first.read()).rows());
                return inOrder(streamed.then(broadcast, node.site()), second);
            }
            second = new Side(second.input(), second.rows().with(streamed), second.states());
        }
        return partitioned(first, shuffled(second, Stages.Role.SECOND_SIDE)).noting(ignoredHint(input));
    }

    private boolean goesFirst(RuntimeFilter filter, List<RuntimeFilter> others) {
        return !others.isEmpty() && others.stream().allMatch(other -> filter.rank(stages) < other.rank(stages));
    }

    private boolean isFasterInPartitions(Side build, Fragment streamed) {
        return join.hint() == JoinHint.NONE
                && !join.keys().isEmpty()
                && !join.inequalities().isEmpty()
                && stages.sizeOf(build.read()).rows()
                        > Math.max(MOST_CACHED_RANGES, streamed.rows() / ROWS_PER_REFERRED_ROW);
    }

    /** A whole table that is not far smaller than the other side most likely has all the keys that that refers to. */
    private static boolean mayLackKeys(PlanNode side, PlanNode other) {
        return !isWholeTable(side) || side.rows() * ROWS_PER_REFERRED_ROW < mostRowsIn(other);
    }

    private static boolean isWholeTable(PlanNode side) {
        return side.operation() instanceof PlanNode.Scan
                || ((side.operation() instanceof PlanNode.Project || side.operation() instanceof PlanNode.Aggregate)
                        && isWholeTable(side.input()));
    }

    private static double mostRowsIn(PlanNode side) {
        return side.inputs().stream().mapToDouble(JoinPlanner::mostRowsIn).reduce(side.rows(), Math::max);
    }

    private int firstInput() {
        if (join.hint() == JoinHint.BROADCAST_LEFT || join.hint() == JoinHint.BROADCAST_RIGHT) {
            return join.hint() == JoinHint.BROADCAST_LEFT ? 0 : 1;
        }
        if (join.type().givesPairs() && (join.hint() == JoinHint.SHUFFLE || canBeBroadcast(0) == canBeBroadcast(1))) {
            return valuesToRun(node.inputs().get(0)) < valuesToRun(node.inputs().get(1)) ? 0 : 1;
        }
        // The rows that such a join keeps cannot be broadcast, so they go first only to filter the others.
        int kept = canBeBroadcast(0) ? 1 : 0;
        ToDoubleFunction<PlanNode> size = join.type().givesPairs() ? JoinPlanner::valuesToRun : PlanNode::rows;
        boolean filtersWell = !join.keys().isEmpty()
                && RuntimeFilter.LEAST_RATIO * size.applyAsDouble(node.inputs().get(kept))
                        < size.applyAsDouble(node.inputs().get(1 - kept));
        return filtersWell ? kept : 1 - kept;
    }

    /** A grouping counts with its input, which a runtime filter may shrink if the other side has run first. */
    private static double valuesToRun(PlanNode side) {
        PlanNode below = side;
        while (below.operation() instanceof PlanNode.Project || below.operation() instanceof PlanNode.Filter) {
            below = below.input();
        }
        if (!(below.operation() instanceof PlanNode.Aggregate group)
                || group.keys().isEmpty()) {
            return valuesIn(side);
        }
        return group.partial()
                ? Math.max(valuesIn(side), Math.min(STATES_PER_GROUP * valuesIn(side), valuesIn(below.input())))
                : valuesIn(below.input());
    }

    private static double valuesIn(PlanNode node) {
        return node.rows() * Math.max(1, node.width());
    }

    /** No one vertex knows whether a broadcast row has a partner. */
    private boolean canBeBroadcast(int input) {
        return !join.keepsUnmatched(input) && (input == 1 || join.type().givesPairs());
    }

    private List<Problem> ignoredHint(int input) {
        if (join.hint() == JoinHint.NONE || join.hint() == JoinHint.SHUFFLE) {
            return List.of();
        }
        String start = "A join was shuffled in spite of its BROADCAST" + (input == 0 ? "LEFT" : "RIGHT")
                + " hint, because that side ";
        Problem note = canBeBroadcast(input)
                ? Problem.user(start + "does not fit in memory.", "Raise --memory, or remove the hint.")
                : join.type().givesPairs()
                        ? Problem.user(
                                start + "keeps its unmatched rows.",
                                "Only the other side of an outer join can be broadcast.")
                        : Problem.user(
                                start + "has the rows that it keeps.",
                                "Only the other side of a semijoin can be broadcast.");
        return List.of(note.at(node.site()));
    }

    private List<RuntimeFilter> filtersOf(int input) {
        return RuntimeFilter.forInput(request.filters(), node, input);
    }

    private Side side(int input, StagePlanner.Request asked) {
        Fragment rows = planner.plan(node.inputs().get(input), asked);
        List<Integer> kept = pairedOf(input);
        var keyed = KeyedFragment.of(rows, join.keysOf(input), kept);
        List<Expr> columns = keyed.fragment().columns();
        if (input == 1 && !join.type().givesPairs() && !columns.isEmpty()) {
            // One of equal rows is enough to be found.
            var distinct = new Plan.Aggregate(
                    keyed.fragment().plan(), Plan.leading(columns.size()), List.of(), Plan.Phase.PARTIAL);
            return new Side(
                    input,
                    keyed.with(keyed.fragment().then(distinct, node.site())),
                    join.residuals().isEmpty() ? Optional.empty() : Optional.of(List.of()));
        }
        boolean hasStates = rows.tree() instanceof OperatorTree.Step step
                && step.plan() instanceof Plan.Aggregate partial
                && partial.phase() == Plan.Phase.PARTIAL
                && !partial.calls().isEmpty();
        return new Side(
                input, keyed, hasStates ? Optional.of(((Plan.Aggregate) rows.plan()).calls()) : Optional.empty());
    }

    /** Numbered as that input numbers them. */
    private List<Integer> pairedOf(int input) {
        return (input == 0 ? paired.get(0, leftWidth) : paired.get(leftWidth, Math.max(leftWidth, paired.length())))
                .stream().boxed().toList();
    }

    private Side shuffled(Side side, Stages.Role role) {
        // Only stored rows are dropped for a null key. A streamed one finds no partner among those that are left.
        KeyedFragment rows =
                side.rows().with(JoinKeys.withoutUselessRows(side.rows().fragment(), join, side.input()));
        return new Side(side.input(), rows.shuffled(stages, role), side.states());
    }

    private Fragment partitioned(Side first, Side second) {
        boolean buildsFirst = join.type().givesPairs()
                ? stages.sizeOf(first.read()).totalBytes()
                        <= stages.sizeOf(second.read()).totalBytes()
                : first.input() == 1;
        Side build = buildsFirst ? first : second;
        Side probe = buildsFirst ? second : first;
        JoinSpec spec = spec(probe, build);
        var source = new OperatorTree.Source(new Plan.ShuffleJoin(probe.read(), merged(build), spec), node.site());
        return inOrder(new Fragment(source, partitioning(probe, build, spec), node.rows()), probe);
    }

    /** A side's keys stand for the partitions unless some of its rows are padding, whose nulls are in any partition. */
    private Properties partitioning(Side probe, Side build, JoinSpec spec) {
        List<Set<Expr>> keys = Stream.<Set<Expr>>generate(HashSet::new)
                .limit(join.keys().size())
                .toList();
        if (!spec.type().keepsUnmatchedRight()) {
            addForms(keys, probe, spec.probe(), 0);
        }
        if (spec.type().givesPairs() && !spec.type().keepsUnmatchedLeft()) {
            addForms(keys, build, spec.build(), spec.probe().outputs().size());
        }
        return Properties.partitionedBy(keys);
    }

    private static void addForms(List<Set<Expr>> keys, Side side, JoinSpec.Side spec, int offset) {
        Fragment rows = side.rows().fragment();
        List<Set<Expr>> forms = rows.properties().formsIn(Plan.select(rows.columns(), spec.outputs()), offset);
        for (int key = 0; key < keys.size(); key++) {
            keys.get(key).addAll(forms.get(key));
        }
    }

    /** The shuffle has brought each group's states together, and every one that is merged now saves pairs later. */
    private static Plan merged(Side build) {
        return build.states()
                .<Plan>map(states -> {
                    int keyCount = build.read().schema().size() - states.size();
                    return new Plan.Aggregate(
                            build.read(),
                            Plan.leading(keyCount),
                            AggregateCall.merging(states, keyCount),
                            Plan.Phase.MERGE);
                })
                .orElse(build.read());
    }

    private JoinSpec spec(Side probe, Side build) {
        IntUnaryOperator place = Plan.placesIn(pairOrder(probe));
        List<Expr> residuals =
                join.residuals().stream().map(test -> test.remap(place)).toList();
        return new JoinSpec(
                probe.input() == 0 ? join.type() : join.type().swapped(),
                specOf(probe, build),
                specOf(build, build),
                residuals.isEmpty() ? null : Expr.allOf(residuals));
    }

    private JoinSpec.Side specOf(Side side, Side build) {
        return new JoinSpec.Side(
                Plan.leading(join.keys().size()),
                pairedOf(side.input()).stream().map(side.rows()::positionOf).toList(),
                join.inequalities().stream()
                        .map(inequality -> inequality.bound(side.input(), build.input(), side.rows()::positionOf))
                        .toList());
    }

    /** The join's columns as a pair has them: the probe side's first. */
    private List<Integer> pairOrder(Side probe) {
        return Stream.of(probe.input(), 1 - probe.input())
                .flatMap(input -> pairedOf(input).stream().map(column -> column + input * leftWidth))
                .toList();
    }

    private Fragment inOrder(Fragment joined, Side probe) {
        Stream<Integer> outputs = join.outputs().stream().map(Plan.placesIn(pairOrder(probe))::applyAsInt);
        Stream<Integer> mark =
                join.type() == JoinType.MARK ? Stream.of(pairedOf(0).size()) : Stream.empty();
        return joined.pick(Stream.concat(outputs, mark).toList());
    }
}
