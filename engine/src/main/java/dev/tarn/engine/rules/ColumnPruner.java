package dev.tarn.engine.rules;

import dev.tarn.engine.algebra.Algebra;
import dev.tarn.engine.algebra.ExtractRel;
import dev.tarn.engine.algebra.GroupRel;
import dev.tarn.engine.algebra.JoinRel;
import dev.tarn.engine.algebra.Operation;
import dev.tarn.engine.algebra.OperationRel;
import dev.tarn.engine.algebra.Rexes;
import dev.tarn.executor.plan.AggregateCall;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.WindowCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Drops the columns that nothing reads, so that they are never converted, computed or shuffled. */
final class ColumnPruner {
    private final Map<Integer, List<ImmutableBitSet>> sharedUses = new HashMap<>();

    /** The columns that each use of a shared rowset reads, in the plans so far. */
    List<ImmutableBitSet> usesOf(int sharedId) {
        return sharedUses.computeIfAbsent(sharedId, unused -> new ArrayList<>());
    }

    /** A plan that gives just the wanted columns, in their old order. */
    RelNode keep(RelNode rel, ImmutableBitSet wanted) {
        if (rel instanceof ExtractRel extract) {
            return extract.keeping(wanted.asList());
        }
        if (rel instanceof LogicalProject project) {
            List<RexNode> values = Plan.select(project.getProjects(), wanted.asList());
            ImmutableBitSet read = Rexes.inputs(values);
            return Algebra.project(keep(project.getInput(), read), over(read, values));
        }
        if (rel instanceof LogicalFilter filter) {
            List<RexNode> condition = List.of(filter.getCondition());
            ImmutableBitSet read = wanted.union(Rexes.inputs(condition));
            return narrow(Algebra.filter(keep(filter.getInput(), read), over(read, condition)), read, wanted);
        }
        if (rel instanceof OperationRel operation) {
            return keepOfOperation(operation, wanted);
        }
        return rel instanceof JoinRel join ? keepOfJoin(join, wanted) : keepOfGroup((GroupRel) rel, wanted);
    }

    private RelNode keepOfJoin(JoinRel join, ImmutableBitSet wanted) {
        ImmutableBitSet read = wanted.union(Rexes.inputs(join.conditions()));
        RelNode left = keep(join.getLeft(), read.intersect(join.leftColumns()));
        RelNode right =
                keep(join.getRight(), read.intersect(join.rightColumns()).shift(-Algebra.width(join.getLeft())));
        return narrow(join.with(left, right, over(read, join.conditions())), read, wanted);
    }

    private RelNode keepOfGroup(GroupRel group, ImmutableBitSet wanted) {
        int keyCount = group.getGroupCount();
        ImmutableBitSet keyOutputs = ImmutableBitSet.range(keyCount);
        List<AggregateCall> calls = Plan.select(
                group.calls(), wanted.except(keyOutputs).shift(-keyCount).asList());
        ImmutableBitSet read = group.getGroupSet()
                .union(ImmutableBitSet.of(
                        calls.stream().flatMap(call -> call.inputs().stream()).toList()));
        IntUnaryOperator place = Rexes.placesIn(read);
        var pruned = new GroupRel(
                keep(group.getInput(), read),
                ImmutableBitSet.of(group.getGroupSet().stream().map(place).toArray()),
                calls.stream().map(call -> call.remap(place)).toList(),
                group.isPartial());
        return narrow(pruned, wanted.union(keyOutputs), wanted);
    }

    private RelNode keepOfOperation(OperationRel rel, ImmutableBitSet wanted) {
        Operation operation = rel.operation();
        List<Integer> columns = wanted.asList();
        if (operation instanceof Operation.Values values) {
            var plan = new Plan.Values(
                    Plan.select(values.plan().schema(), columns),
                    values.plan().rows().stream()
                            .map(row -> Plan.select(row, columns))
                            .toList());
            return new OperationRel(rel.getCluster(), new Operation.Values(plan), List.of());
        }
        if (operation instanceof Operation.Shared shared) {
            usesOf(shared.id()).add(wanted);
            return new OperationRel(
                    rel.getCluster(), new Operation.Shared(shared.id(), shared.fullSchema(), columns), List.of());
        }
        if (operation instanceof Operation.Union) {
            return rel.copy(
                    rel.getTraitSet(),
                    rel.getInputs().stream().map(input -> keep(input, wanted)).toList());
        }
        RelNode input = rel.getInput(0);
        if (operation instanceof Operation.User) {
            // Its code may ask for any column.
            RelNode whole = new OperationRel(operation, keep(input, ImmutableBitSet.range(Algebra.width(input))));
            return narrow(whole, ImmutableBitSet.range(Algebra.width(rel)), wanted);
        }
        if (operation instanceof Operation.Limit limit) {
            ImmutableBitSet read = wanted.union(columnsOf(limit.order()));
            return narrow(
                    new OperationRel(
                            new Operation.Limit(sortOver(read, limit.order()), limit.start(), limit.end()),
                            keep(input, read)),
                    read,
                    wanted);
        }
        if (operation instanceof Operation.Window window) {
            return keepOfWindow(window, input, wanted);
        }
        int collection = Algebra.width(input) - 1;
        ImmutableBitSet repeated = wanted.intersect(ImmutableBitSet.range(collection));
        return narrow(
                new OperationRel(operation, keep(input, repeated.set(collection))),
                repeated.union(ImmutableBitSet.range(collection, Algebra.width(rel))),
                wanted);
    }

    private RelNode keepOfWindow(Operation.Window window, RelNode input, ImmutableBitSet wanted) {
        ImmutableBitSet inputColumns = ImmutableBitSet.range(Algebra.width(input));
        ImmutableBitSet results = wanted.except(inputColumns);
        if (results.isEmpty()) {
            return keep(input, wanted);
        }
        List<WindowCall> calls =
                Plan.select(window.calls(), results.shift(-Algebra.width(input)).asList());
        ImmutableBitSet read = wanted.intersect(inputColumns)
                .union(ImmutableBitSet.of(window.partitionBy()))
                .union(columnsOf(window.order()))
                .union(ImmutableBitSet.of(
                        calls.stream().flatMap(call -> call.columns().stream()).toList()));
        var pruned = new Operation.Window(
                window.partitionBy().stream().map(read::indexOf).toList(),
                sortOver(read, window.order()),
                calls.stream().map(call -> call.remap(read::indexOf)).toList());
        return narrow(new OperationRel(pruned, keep(input, read)), read.union(results), wanted);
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
        IntUnaryOperator place = Rexes.placesIn(kept);
        return rexes.stream().map(rex -> Rexes.remap(rex, place)).toList();
    }

    private static RelNode narrow(RelNode rel, ImmutableBitSet given, ImmutableBitSet wanted) {
        if (given.equals(wanted)) {
            return rel;
        }
        return Algebra.project(
                rel,
                wanted.stream()
                        .map(Rexes.placesIn(given))
                        .mapToObj(place -> RexInputRef.of(place, rel.getRowType()))
                        .toList());
    }
}
