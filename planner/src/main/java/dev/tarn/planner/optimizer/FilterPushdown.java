package dev.tarn.planner.optimizer;

import dev.tarn.core.expr.ConstantEvaluator;
import dev.tarn.planner.algebra.Algebra;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.rules.FilterJoinRule.FilterIntoJoinRule.FilterIntoJoinRuleConfig;
import org.apache.calcite.rel.rules.FilterJoinRule.JoinConditionPushRule.JoinConditionPushRuleConfig;
import org.apache.calcite.rel.rules.FilterMergeRule;
import org.apache.calcite.rel.rules.FilterSetOpTransposeRule;

/** Moves every condition as near to its rows' source as it may go. */
record FilterPushdown(ConstantEvaluator constants) {
    /** In each, a condition passes the guards over one join or grouping, or makes one outer join inner. */
    private static final int MOST_ROUNDS = 64;

    /** Calcite's rules are named one by one, since its list of them would load them all. */
    private static final class Rules {
        static final List<RelOptRule> MOVES = List.of(
                stock(FilterMergeRule.Config.DEFAULT, Rewrite.over(LogicalFilter.class, LogicalFilter.class)),
                stock(FilterIntoJoinRuleConfig.DEFAULT, Rewrite.over(LogicalFilter.class, Join.class)),
                stock(
                        JoinConditionPushRuleConfig.DEFAULT,
                        top -> top.operand(Join.class).anyInputs()),
                stock(FilterSetOpTransposeRule.Config.DEFAULT, Rewrite.over(Filter.class, Union.class)),
                new MergeIntoGuard(),
                new FilterBelowKeys(),
                new FilterBelowProject(),
                new FilterBelowUnnest(),
                new ConditionBelowAntiJoin(),
                new MergeProjects());

        private static RelOptRule stock(RelRule.Config rule, RelRule.OperandTransform pattern) {
            return rule.withRelBuilderFactory(Algebra.BUILDERS)
                    .withOperandSupplier(pattern)
                    .toRule();
        }
    }

    RelNode apply(RelNode written) {
        if (!hasConditions(written)) {
            return written;
        }
        // A guarded filter goes as far as it can before any that follow it are let past.
        List<RelOptRule> openers = List.of(new FilterBelowGuard(), new OuterJoinToInner(constants));
        RelNode plan = written;
        for (int round = 0; round < MOST_ROUNDS; round++) {
            RelNode moved = untilNoneApplies(Rules.MOVES, plan);
            plan = untilNoneApplies(openers, moved);
            if (plan.deepEquals(moved)) {
                break;
            }
        }
        return plan;
    }

    private static RelNode untilNoneApplies(List<RelOptRule> rules, RelNode plan) {
        var planner = new HepPlanner(HepProgram.builder()
                .addMatchOrder(HepMatchOrder.DEPTH_FIRST)
                .addRuleCollection(rules)
                .build());
        // Otherwise each rewrite walks the whole plan.
        planner.setLargePlanMode(true);
        planner.setRoot(plan);
        return planner.findBestExp();
    }

    private static boolean hasConditions(RelNode plan) {
        return plan instanceof Filter
                || plan instanceof Join
                || plan.getInputs().stream().anyMatch(FilterPushdown::hasConditions);
    }
}
