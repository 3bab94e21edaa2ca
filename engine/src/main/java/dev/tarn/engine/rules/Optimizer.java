package dev.tarn.engine.rules;

import dev.tarn.engine.algebra.Algebra;
import dev.tarn.executor.plan.JobMoment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.plan.hep.HepProgramBuilder;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.rules.FilterMergeRule;
import org.apache.calcite.util.ImmutableBitSet;

public final class Optimizer {
    private static final RelOptRule MERGE_FILTERS = FilterMergeRule.Config.DEFAULT
            .withRelBuilderFactory(Algebra.BUILDERS)
            .toRule();

    private Optimizer() {}

    /** Without {@code rewrites}, which is how the rules are tested, it only shares rowsets and drops unused columns. */
    public static Program optimize(List<RelNode> outputs, JobMoment moment, boolean rewrites) {
        var sharing = new Sharing(outputs);
        var pruner = new ColumnPruner();
        var filters = new SharedFilters(moment);
        var joinOrder = new JoinOrder(new RowCounts(sharing.shared()::get));
        UnaryOperator<RelNode> rewrite = plan -> rewrites ? filters.noteUses(rewrite(plan, joinOrder, moment)) : plan;
        List<RelNode> plans = outputs.stream()
                .map(sharing::cut)
                .map(rewrite)
                .map(plan -> pruner.keep(plan, ImmutableBitSet.range(Algebra.width(plan))))
                .toList();
        Map<Integer, Program.Shared> shared = new HashMap<>();
        // Backwards, so that all the uses of a rowset have said which rows and columns they want.
        for (int id = sharing.shared().size() - 1; id >= 0; id--) {
            List<ImmutableBitSet> uses = pruner.usesOf(id);
            ImmutableBitSet columns = ImmutableBitSet.union(uses);
            RelNode plan = rewrite.apply(filters.filtered(id, sharing.shared().get(id)));
            shared.put(id, new Program.Shared(pruner.keep(plan, columns), columns, uses.size()));
        }
        return new Program(plans, shared);
    }

    private static RelNode rewrite(RelNode plan, JoinOrder joinOrder, JobMoment moment) {
        RelNode filtered = run(
                new FoldConditions(new Conditions(moment)).apply(plan),
                movingFilters().addRuleInstance(new PruneFiles(moment)));
        return run(
                joinOrder.apply(filtered),
                movingFilters()
                        .addRuleInstance(new BoundsIntoExtract(moment))
                        .addRuleCollection(List.of(new AggregateBelowJoin(), new MergeProjects())));
    }

    private static HepProgramBuilder movingFilters() {
        return HepProgram.builder()
                .addMatchOrder(HepMatchOrder.DEPTH_FIRST)
                .addRuleCollection(List.of(
                        MERGE_FILTERS,
                        new MergeProjects(),
                        new FilterBelowProject(),
                        new FilterBelowUnion(),
                        new FilterIntoJoin(),
                        new ConditionBelowJoin()));
    }

    private static RelNode run(RelNode plan, HepProgramBuilder rules) {
        var planner = new HepPlanner(rules.build());
        // Otherwise each rewrite walks the whole plan.
        planner.setLargePlanMode(true);
        planner.setRoot(plan);
        return planner.findBestExp();
    }
}
