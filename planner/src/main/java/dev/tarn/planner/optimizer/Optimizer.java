package dev.tarn.planner.optimizer;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.ConstantEvaluator;
import dev.tarn.core.file.InputFile;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.ScanRel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Takes a script's plans through three passes: filters and files, then joins, then columns. */
public final class Optimizer {
    /** A predicate crosses one join in each round. */
    private static final int MOST_ROUNDS = 16;

    private final List<RelNode> outputs;
    private final List<RelNode> shared;

    private Optimizer(List<RelNode> plans) {
        var rowsets = new SharedRowsets(plans);
        outputs = new ArrayList<>(plans.stream().map(rowsets::cut).toList());
        shared = new ArrayList<>(rowsets.plans());
    }

    /** The examiner looks at the files that no filter rules out, and gives them back with what it has learnt. */
    public static LogicalPlan optimize(
            List<RelNode> plans,
            ConstantEvaluator constants,
            UnaryOperator<List<InputFile>> examiner,
            Statistics statistics) {
        var optimizer = new Optimizer(plans);
        optimizer.moveFilters(constants);
        optimizer.outputs.replaceAll(plan -> examined(plan, examiner));
        optimizer.shared.replaceAll(plan -> examined(plan, examiner));
        // Only joins are planned from estimates, and no other job should wait for its files' footers.
        Estimates estimates = optimizer.estimates(optimizer.hasJoin() ? optimizer.scans() : List.of(), statistics);
        optimizer.arrangeJoins(estimates);
        optimizer.outputs.replaceAll(SubfieldPushdown::apply);
        optimizer.shared.replaceAll(SubfieldPushdown::apply);
        return optimizer.pruneColumns(estimates);
    }

    /** Only shares rowsets and drops unused columns, which tells a fault in a rule from one in an operator. */
    public static LogicalPlan withoutRules(List<RelNode> plans) {
        var optimizer = new Optimizer(plans);
        return optimizer.pruneColumns(optimizer.estimates(List.of(), Statistics.NONE));
    }

    private static RelNode examined(RelNode plan, UnaryOperator<List<InputFile>> examiner) {
        if (plan instanceof ScanRel scan) {
            List<InputFile> files = JobFailure.blaming(scan.site(), () -> examiner.apply(scan.files()));
            return files.equals(scan.files()) ? scan : scan.with(scan.plan(), files);
        }
        return Algebra.mapInputs(plan, input -> examined(input, examiner));
    }

    private Estimates estimates(List<ScanRel> asked, Statistics statistics) {
        return new Estimates(List.copyOf(shared), new ScanEstimates(asked, statistics));
    }

    private boolean hasJoin() {
        return nodes().stream().anyMatch(JoinRel.class::isInstance);
    }

    private List<ScanRel> scans() {
        return nodes().stream()
                .filter(ScanRel.class::isInstance)
                .map(ScanRel.class::cast)
                .toList();
    }

    private List<RelNode> nodes() {
        List<RelNode> nodes = new ArrayList<>(outputs);
        nodes.addAll(shared);
        for (int index = 0; index < nodes.size(); index++) {
            nodes.addAll(nodes.get(index).getInputs());
        }
        return nodes;
    }

    private void moveFilters(ConstantEvaluator constants) {
        var folding = new ConstantFolding(constants);
        outputs.replaceAll(folding::apply);
        shared.replaceAll(folding::apply);
        var pushdown = new FilterPushdown(constants);
        var wanted = new SharedFilters();
        UnaryOperator<RelNode> rewrite =
                plan -> wanted.noteUses(new ScanPruning(constants).apply(withDerivedFilters(plan, pushdown)));
        outputs.replaceAll(rewrite);
        // Backwards, so that all the uses of a rowset have said which rows they want.
        for (int rowset = shared.size() - 1; rowset >= 0; rowset--) {
            shared.set(rowset, rewrite.apply(wanted.filtered(rowset, shared.get(rowset))));
        }
    }

    private RelNode withDerivedFilters(RelNode written, FilterPushdown pushdown) {
        var inference = new PredicateInference(new ColumnPredicates(shared));
        RelNode plan = pushdown.apply(written);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            RelNode derived = inference.apply(plan);
            RelNode next = derived.equals(plan) ? plan : pushdown.apply(derived);
            if (next.deepEquals(plan)) {
                break;
            }
            plan = next;
        }
        return plan;
    }

    private void arrangeJoins(Estimates estimates) {
        UnaryOperator<RelNode> rewrite =
                plan -> new EagerAggregation(estimates).apply(new JoinOrder(estimates).apply(plan));
        outputs.replaceAll(rewrite);
        shared.replaceAll(rewrite);
    }

    private LogicalPlan pruneColumns(Estimates estimates) {
        var pruner = new ColumnPruner();
        outputs.replaceAll(plan -> pruner.keep(plan, ImmutableBitSet.range(Algebra.width(plan))));
        var pruned = new ArrayDeque<LogicalPlan.Shared>();
        for (int rowset = shared.size() - 1; rowset >= 0; rowset--) {
            ImmutableBitSet columns = pruner.columnsReadOf(rowset);
            pruned.addFirst(new LogicalPlan.Shared(pruner.keep(shared.get(rowset), columns), columns));
        }
        return new LogicalPlan(List.copyOf(outputs), List.copyOf(pruned), estimates);
    }
}
