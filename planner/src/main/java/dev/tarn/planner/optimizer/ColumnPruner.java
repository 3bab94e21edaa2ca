package dev.tarn.planner.optimizer;

import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.planner.algebra.AggregateRel;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.FilterChain;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.LeafRel;
import dev.tarn.planner.algebra.LimitRel;
import dev.tarn.planner.algebra.Rexes;
import dev.tarn.planner.algebra.SharedRel;
import dev.tarn.planner.algebra.UnnestRel;
import dev.tarn.planner.algebra.WindowRel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Drops the columns that nothing reads, so that they are never converted, computed or shuffled. Calcite's trimmer always
 * keeps one, and would not look into Tarn's own nodes.
 */
final class ColumnPruner {
    private final Map<Integer, ImmutableBitSet> readOfShared = new HashMap<>();

    /** By the plans so far. */
    ImmutableBitSet columnsReadOf(int rowset) {
        return readOfShared.getOrDefault(rowset, ImmutableBitSet.of());
    }

    /** A plan that gives just the wanted columns, in their old order. */
    RelNode keep(RelNode rel, ImmutableBitSet wanted) {
        if (rel instanceof SharedRel use) {
            readOfShared.merge(use.rowset(), wanted, ImmutableBitSet::union);
        }
        if (rel instanceof LeafRel leaf) {
            return leaf.keeping(wanted.asList());
        }
        if (rel instanceof Project project) {
            List<RexNode> values = Plan.select(project.getProjects(), wanted.asList());
            // Nothing comes between it and the filters below it, with which it may share expressions.
            FilterChain chain = FilterChain.at(project.getInput());
            ImmutableBitSet read = Rexes.inputs(values).union(Rexes.inputs(chain.conditions()));
            return Algebra.project(
                    Algebra.filter(keep(chain.input(), read), over(read, chain.conditions())), over(read, values));
        }
        if (rel instanceof Filter) {
            FilterChain chain = FilterChain.at(rel);
            ImmutableBitSet read = wanted.union(Rexes.inputs(chain.conditions()));
            return narrow(Algebra.filter(keep(chain.input(), read), over(read, chain.conditions())), read, wanted);
        }
        if (rel instanceof Union) {
            return Algebra.mapInputs(rel, input -> keep(input, wanted));
        }
        if (rel instanceof JoinRel join) {
            return keepOfJoin(join, wanted);
        }
        if (rel instanceof AggregateRel group) {
            return keepOfGroup(group, wanted);
        }
        if (rel instanceof WindowRel window) {
            return keepOfWindow(window, wanted);
        }
        if (rel instanceof LimitRel limit) {
            ImmutableBitSet read = wanted.union(columnsOf(limit.order()));
            RelNode input = keep(limit.getInput(), read);
            return narrow(
                    new LimitRel(input, sortOver(read, limit.order()), limit.start(), limit.end(), limit.site()),
                    read,
                    wanted);
        }
        if (rel instanceof UnnestRel unnest) {
            int collection = Algebra.width(unnest.getInput()) - 1;
            ImmutableBitSet repeated = wanted.intersect(unnest.repeatedColumns());
            return narrow(
                    Algebra.mapInputs(rel, input -> keep(input, repeated.set(collection))),
                    repeated.union(ImmutableBitSet.range(collection, Algebra.width(rel))),
                    wanted);
        }
        // A script's own code may ask for any column, and so may a recursion's next round.
        return narrow(Algebra.mapInputs(rel, input -> keep(input, allOf(input))), allOf(rel), wanted);
    }

    private RelNode keepOfJoin(JoinRel join, ImmutableBitSet wanted) {
        boolean givesPairs = join.getJoinType().projectsRight();
        ImmutableBitSet mark = givesPairs ? ImmutableBitSet.of() : allOf(join).except(join.leftColumns());
        ImmutableBitSet read = wanted.except(mark).union(Rexes.inputs(join.conditions()));
        ImmutableBitSet readOfLeft = read.intersect(join.leftColumns());
        RelNode left = keep(join.getLeft(), readOfLeft);
        RelNode right =
                keep(join.getRight(), read.intersect(join.rightColumns()).shift(-Algebra.width(join.getLeft())));
        return narrow(
                join.with(left, right, over(read, join.conditions())),
                givesPairs ? read : readOfLeft.union(mark),
                wanted);
    }

    private RelNode keepOfGroup(AggregateRel group, ImmutableBitSet wanted) {
        int keyCount = group.getGroupCount();
        ImmutableBitSet keyOutputs = ImmutableBitSet.range(keyCount);
        List<AggregateCall> calls = Plan.select(
                group.calls(), wanted.except(keyOutputs).shift(-keyCount).asList());
        ImmutableBitSet read = group.getGroupSet()
                .union(ImmutableBitSet.of(
                        calls.stream().flatMap(call -> call.inputs().stream()).toList()));
        IntUnaryOperator place = Plan.placesIn(read);
        RelNode pruned = AggregateRel.of(
                keep(group.getInput(), read),
                ImmutableBitSet.of(group.getGroupSet().stream().map(place).toArray()),
                calls.stream().map(call -> call.remap(place)).toList(),
                group.isPartial(),
                group.site());
        return narrow(pruned, wanted.union(keyOutputs), wanted);
    }

    private RelNode keepOfWindow(WindowRel window, ImmutableBitSet wanted) {
        RelNode input = window.getInput();
        ImmutableBitSet results = wanted.except(allOf(input));
        if (results.isEmpty()) {
            return keep(input, wanted);
        }
        List<WindowCall> calls =
                Plan.select(window.calls(), results.shift(-Algebra.width(input)).asList());
        ImmutableBitSet read = wanted.intersect(allOf(input))
                .union(window.partitionBy())
                .union(columnsOf(window.order()))
                .union(ImmutableBitSet.of(
                        calls.stream().flatMap(call -> call.inputs().stream()).toList()));
        IntUnaryOperator place = Plan.placesIn(read);
        RelNode pruned = WindowRel.of(
                keep(input, read),
                ImmutableBitSet.of(window.partitionBy().stream().map(place).toArray()),
                sortOver(read, window.order()),
                calls.stream().map(call -> call.remap(place)).toList(),
                window.site());
        return narrow(pruned, read.union(results), wanted);
    }

    private static ImmutableBitSet allOf(RelNode rel) {
        return ImmutableBitSet.range(Algebra.width(rel));
    }

    private static ImmutableBitSet columnsOf(List<Plan.SortKey> keys) {
        return ImmutableBitSet.of(keys.stream().map(Plan.SortKey::column).toList());
    }

    private static List<Plan.SortKey> sortOver(ImmutableBitSet kept, List<Plan.SortKey> keys) {
        return keys.stream()
                .map(key -> new Plan.SortKey(kept.indexOf(key.column()), key.descending()))
                .toList();
    }

    private static List<RexNode> over(ImmutableBitSet kept, List<RexNode> rexes) {
        return Rexes.remap(rexes, Plan.placesIn(kept));
    }

    private static RelNode narrow(RelNode rel, ImmutableBitSet given, ImmutableBitSet wanted) {
        return given.equals(wanted)
                ? rel
                : Algebra.pick(
                        rel, wanted.stream().map(Plan.placesIn(given)).boxed().toList());
    }
}
