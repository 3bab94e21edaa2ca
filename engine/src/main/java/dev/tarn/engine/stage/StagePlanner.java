package dev.tarn.engine.stage;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.algebra.Algebra;
import dev.tarn.engine.algebra.ExtractRel;
import dev.tarn.engine.algebra.GroupRel;
import dev.tarn.engine.algebra.JoinRel;
import dev.tarn.engine.algebra.Operation;
import dev.tarn.engine.algebra.OperationRel;
import dev.tarn.engine.algebra.Rexes;
import dev.tarn.engine.bind.BoundScript;
import dev.tarn.engine.rules.Program;
import dev.tarn.engine.rules.RowCounts;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Sink;
import dev.tarn.executor.plan.UserOperation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Walks optimised plans from their leaves, growing fragments and ending a stage wherever rows must change hands. */
public final class StagePlanner {
    private final Program program;
    private final Stages stages;
    private final RowCounts counts;

    private final Map<Integer, Plan.ShuffleRead> computed = new HashMap<>();

    private StagePlanner(Program program, Stages stages) {
        this.program = program;
        this.stages = stages;
        counts = new RowCounts(id -> requireNonNull(program.shared().get(id)).plan());
    }

    /** The program has a plan for each output. */
    public static void run(List<BoundScript.Output> outputs, Program program, StageRunner runner, Capacity capacity) {
        try (var stages = new Stages(runner, capacity)) {
            var planner = new StagePlanner(program, stages);
            for (int index = 0; index < outputs.size(); index++) {
                new OutputPlanner(stages).write(planner.plan(program.outputs().get(index)), outputs.get(index));
            }
        }
    }

    private Fragment plan(RelNode rel) {
        return plan(rel, new Sieves(stages, counts));
    }

    private Fragment plan(RelNode rel, Sieves sieves) {
        return sieves.sifted(unsifted(rel, sieves));
    }

    private Fragment unsifted(RelNode rel, Sieves sieves) {
        if (rel instanceof ExtractRel extract) {
            return extract.files().isEmpty()
                    ? new Fragment(new Plan.Values(extract.plan().schema(), List.of()))
                    : new Fragment(extract.plan(), extract.files());
        }
        if (rel instanceof LogicalFilter filter) {
            Fragment input = plan(filter.getInput(), sieves.ofInput(0));
            return input.with(new Plan.Filter(input.plan(), Rexes.toExpr(filter.getCondition())));
        }
        if (rel instanceof LogicalProject project) {
            return project(project, sieves.ofInput(0));
        }
        if (rel instanceof JoinRel join) {
            return join(join, ImmutableBitSet.range(Algebra.width(join)), sieves);
        }
        return rel instanceof GroupRel group
                ? new AggregatePlanner(stages).plan(group, plan(group.getInput(), sieves.ofInput(0)))
                : operation((OperationRel) rel);
    }

    private Fragment operation(OperationRel rel) {
        Operation operation = rel.operation();
        if (operation instanceof Operation.Values values) {
            return new Fragment(values.plan());
        }
        if (operation instanceof Operation.Shared use) {
            return shared(use);
        }
        if (operation instanceof Operation.Union) {
            return new Fragment(stages.concatenate(branches(rel)
                    .map(branch -> stages.store(plan(branch), Sink.Keep.PLAIN))
                    .toList()));
        }
        Fragment input = plan(rel.getInput(0));
        if (operation instanceof Operation.User user) {
            return user(input, user);
        }
        if (operation instanceof Operation.Explode explode) {
            return input.with(new Plan.Explode(input.plan(), explode.outer()));
        }
        return operation instanceof Operation.Window window
                ? new WindowPlanner(stages).plan(input, window)
                : new LimitPlanner(stages).plan(input, (Operation.Limit) operation);
    }

    private Fragment user(Fragment input, Operation.User user) {
        UserOperation operation = user.operation();
        if (!operation.role().takesGroups()) {
            return input.with(new Plan.User(input.plan(), operation));
        }
        Plan groups = SortPlanner.eachPartition(
                stages.exchange(input, operation.keyCount()), Plan.leading(operation.keyCount()), user.presort());
        return new Fragment(new Plan.User(groups, operation));
    }

    /** The inputs of a chain of unions, so that each row is stored once however long the chain is. */
    private static Stream<RelNode> branches(RelNode rel) {
        if (rel instanceof LogicalProject project
                && RexUtil.isIdentity(project.getProjects(), project.getInput().getRowType())) {
            return branches(project.getInput());
        }
        return rel instanceof OperationRel union && union.operation() instanceof Operation.Union
                ? union.getInputs().stream().flatMap(StagePlanner::branches)
                : Stream.of(rel);
    }

    private Fragment shared(Operation.Shared use) {
        Program.Shared rowset = requireNonNull(program.shared().get(use.id()));
        Plan.ShuffleRead read = computed.get(use.id());
        if (read == null) {
            read = stages.reuse(stages.store(plan(rowset.plan()), Sink.Keep.PLAIN), rowset.uses());
            computed.put(use.id(), read);
        }
        return new Fragment(read)
                .pick(use.columns().stream()
                        .map(Rexes.placesIn(rowset.columns())::applyAsInt)
                        .toList());
    }

    private Fragment project(LogicalProject project, Sieves ofInput) {
        List<Expr> values = project.getProjects().stream().map(Rexes::toExpr).toList();
        if (project.getInput() instanceof JoinRel join) {
            ImmutableBitSet read = Rexes.inputs(project.getProjects());
            IntUnaryOperator place = Rexes.placesIn(read);
            return join(join, read, ofInput)
                    .project(values.stream().map(value -> value.remap(place)).toList());
        }
        return plan(project.getInput(), ofInput).project(values);
    }

    private Fragment join(JoinRel join, ImmutableBitSet wanted, Sieves sieves) {
        return new JoinPlanner(join, wanted, stages, sieves, this::plan)
                .plan(bytesToRun(join.getLeft()) < bytesToRun(join.getRight()));
    }

    /** A grouping counts with its input, which a sieve may shrink if the other side has run first. */
    private double bytesToRun(RelNode side) {
        RelNode rel = side;
        while (rel instanceof LogicalProject || rel instanceof LogicalFilter) {
            rel = rel.getInput(0);
        }
        return counts.bytes(
                rel instanceof GroupRel group && !group.isPartial() && group.getGroupCount() > 0
                        ? group.getInput()
                        : side);
    }
}
