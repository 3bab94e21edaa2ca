package dev.tarn.planner.optimizer;

import static java.util.Objects.requireNonNull;

import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.FilterChain;
import dev.tarn.planner.algebra.GuardedFilter;
import dev.tarn.planner.algebra.Rexes;
import dev.tarn.planner.algebra.UnnestRel;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Lets a total condition pass the guarded ones before it, which can go no further, if it can then go further itself. Any other
 * keeps the place that the script gave it.
 */
final class FilterBelowGuard extends Rewrite {
    FilterBelowGuard() {
        super(top -> top.operand(GuardedFilter.class).anyInputs());
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        Filter guarded = call.rel(0);
        RelNode source = FilterChain.at(guarded).input();
        Map<Boolean, List<RexNode>> passes = RelOptUtil.conjunctions(guarded.getCondition()).stream()
                .collect(Collectors.partitioningBy(test -> Rexes.isTotal(test) && canPass(test, source)));
        List<RexNode> first = requireNonNull(passes.get(true));
        if (!first.isEmpty()) {
            call.transformTo(
                    Algebra.filter(Algebra.filter(guarded.getInput(), first), requireNonNull(passes.get(false))));
        }
    }

    private static boolean canPass(RexNode test, RelNode node) {
        ImmutableBitSet read = Rexes.inputs(test);
        if (node instanceof Project project) {
            return FilterBelowProject.beneath(test, project).isPresent();
        }
        if (node instanceof UnnestRel unnest) {
            return unnest.repeatedColumns().contains(read);
        }
        return node instanceof Join
                || (!read.isEmpty() && FilterBelowKeys.keysOf(node).contains(read));
    }
}
