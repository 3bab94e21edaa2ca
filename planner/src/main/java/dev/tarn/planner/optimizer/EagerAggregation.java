package dev.tarn.planner.optimizer;

import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.Plan;
import dev.tarn.planner.algebra.AggregateRel;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.Rexes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Aggregates one side of a join before it, so that the join pairs states instead of multiplying rows. Calcite's rule for this
 * takes neither distinct aggregates nor outer joins.
 *
 * <p>That side is grouped by each of its columns that is still needed above. Calls on its plain columns move down and are
 * merged above. The others stay, weighted by how many rows each group stands for. No expression moves, and the padding of an
 * outer join arrives as a null state, which counts as one row of nulls.
 */
record EagerAggregation(Estimates estimates) {
    RelNode apply(RelNode rel) {
        RelNode rewritten = rel instanceof AggregateRel group ? belowJoin(group).orElse(group) : rel;
        return Algebra.mapInputs(rewritten, this::apply);
    }

    private Optional<RelNode> belowJoin(AggregateRel group) {
        var project = (Project) Algebra.project(group.getInput(), Algebra.fields(group.getInput()));
        while (project.getInput() instanceof Project below) {
            Optional<RelNode> merged = MergeProjects.merged(project, below);
            if (merged.isEmpty()) {
                return Optional.empty();
            }
            project = (Project) merged.orElseThrow();
        }
        List<RexNode> values = project.getProjects();
        if (!(project.getInput() instanceof JoinRel join)
                || !join.getJoinType().projectsRight()
                || join.keys().isEmpty()
                || varies(values, join)
                || !group.calls().stream().allMatch(EagerAggregation::canMove)
                || join.getInputs().stream().anyMatch(Aggregate.class::isInstance)) {
            return Optional.empty();
        }
        return Stream.of(new Side(group, values, join, false), new Side(group, values, join, true))
                .filter(Side::mayShrink)
                .max(Comparator.comparingInt((Side side) -> side.moved.size())
                        .thenComparingInt(side -> -side.keys.cardinality()))
                .filter(side -> !side.seemsDistinct(estimates))
                .map(Side::rewrite);
    }

    /** A list of all values is as large as its rows, so nothing is gained by making it early. */
    private static boolean canMove(AggregateCall call) {
        return !call.merges()
                && call.weight() == AggregateCall.NONE
                && (call.distinct() || !call.function().keepsValues());
    }

    /** Such a value is worked out for each pair, so the pairs must all exist. */
    private static boolean varies(List<RexNode> values, JoinRel join) {
        return !Stream.concat(values.stream(), join.conditions().stream()).allMatch(RexUtil::isDeterministic);
    }

    /** The rewrite for one side. Column numbers are the old join's unless a name says otherwise. */
    private static final class Side {
        private final AggregateRel group;
        private final List<RexNode> values;
        private final JoinRel join;
        private final boolean left;
        private final ImmutableBitSet columns;
        private final int offset;
        private final List<AggregateCall> moved;
        private final List<AggregateCall> staying;
        private final ImmutableBitSet identifying;
        private final ImmutableBitSet keys;

        Side(AggregateRel group, List<RexNode> values, JoinRel join, boolean left) {
            this.group = group;
            this.values = values;
            this.join = join;
            this.left = left;
            columns = left ? join.leftColumns() : join.rightColumns();
            offset = left ? 0 : Algebra.width(join.getLeft());
            moved = group.calls().stream().filter(this::readsOnlyThisSide).toList();
            staying = group.calls().stream()
                    .filter(call -> !readsOnlyThisSide(call))
                    .toList();
            identifying = Rexes.inputs(join.conditions())
                    .union(Rexes.inputs(Plan.select(values, group.getGroupSet().asList())));
            List<RexNode> stayingValues =
                    staying.stream().map(call -> values.get(call.column())).toList();
            keys = identifying.union(Rexes.inputs(stayingValues)).intersect(columns);
        }

        private boolean readsOnlyThisSide(AggregateCall call) {
            return call.column() == AggregateCall.NONE
                    || (values.get(call.column()) instanceof RexInputRef input && columns.get(input.getIndex()));
        }

        /** Grouping by the values that are to be aggregated would seldom merge any rows. */
        boolean mayShrink() {
            return identifying.contains(keys);
        }

        /** Whether its keys beside the join's own have enough combinations to tell all its rows apart. */
        boolean seemsDistinct(Estimates estimates) {
            RelNode rows = join.getInput(left ? 0 : 1);
            double combinations = 1;
            for (int key : keys.except(Rexes.inputs(join.conditions()))) {
                combinations *= Objects.requireNonNullElse(
                        estimates.getPopulationSize(rows, ImmutableBitSet.of(key - offset)), 1.0);
            }
            return combinations > estimates.cardinality(rows).unfiltered();
        }

        RelNode rewrite() {
            List<AggregateCall> early = new ArrayList<>();
            moved.forEach(call ->
                    early.add(call.remap(value -> ((RexInputRef) values.get(value)).getIndex() - offset)));
            if (!staying.stream().allMatch(AggregateCall::ignoresRepeats)) {
                early.add(AggregateCall.countRows());
            }
            RelNode newJoin = joinWith(early);
            int firstState = offset + keys.cardinality();

            // The new projection has the group's keys, then each call's state or value, then any weight.
            List<RexNode> newValues = new ArrayList<>();
            group.getGroupSet().forEach(key -> newValues.add(overNewJoin(values.get(key), early.size())));
            int weight = newValues.size() + group.getAggCallList().size();
            List<AggregateCall> late = new ArrayList<>();
            for (AggregateCall call : group.calls()) {
                int column = newValues.size();
                if (readsOnlyThisSide(call)) {
                    newValues.add(RexInputRef.of(firstState + moved.indexOf(call), newJoin.getRowType()));
                    late.add(call.merging(column));
                } else {
                    newValues.add(overNewJoin(values.get(call.column()), early.size()));
                    AggregateCall repointed = call.remap(unused -> column);
                    late.add(call.ignoresRepeats() ? repointed : repointed.weightedBy(weight));
                }
            }
            if (early.size() > moved.size()) {
                newValues.add(RexInputRef.of(firstState + moved.size(), newJoin.getRowType()));
            }
            return AggregateRel.of(
                    Algebra.project(newJoin, newValues),
                    ImmutableBitSet.range(group.getGroupCount()),
                    late,
                    group.isPartial(),
                    group.site());
        }

        private RelNode joinWith(List<AggregateCall> early) {
            RelNode partial =
                    AggregateRel.of(join.getInput(left ? 0 : 1), keys.shift(-offset), early, true, group.site());
            List<RexNode> conditions = join.conditions().stream()
                    .map(test -> overNewJoin(test, early.size()))
                    .toList();
            return left
                    ? join.with(partial, join.getRight(), conditions)
                    : join.with(join.getLeft(), partial, conditions);
        }

        private RexNode overNewJoin(RexNode rex, int stateCount) {
            int growth = left ? keys.cardinality() + stateCount - columns.cardinality() : 0;
            return Rexes.remap(rex, column -> columns.get(column) ? offset + keys.indexOf(column) : column + growth);
        }
    }
}
