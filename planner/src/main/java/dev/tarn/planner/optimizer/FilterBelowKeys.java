package dev.tarn.planner.optimizer;

import dev.tarn.planner.algebra.Rexes;
import dev.tarn.planner.algebra.WindowRel;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Tests the conditions on the keys of a grouping or a window before it: there they meet the same values, only more often.
 * Calcite's rules would let one pass an earlier condition that guards it.
 */
final class FilterBelowKeys extends Rewrite {
    FilterBelowKeys() {
        super(top -> top.operand(Filter.class)
                .oneInput(below -> below.operand(RelNode.class)
                        .predicate(node -> !keysOf(node).isEmpty())
                        .anyInputs()));
    }

    /** Among the node's own columns. */
    static ImmutableBitSet keysOf(RelNode node) {
        return node instanceof Aggregate group
                ? ImmutableBitSet.range(group.getGroupCount())
                : node instanceof WindowRel window ? window.partitionBy() : ImmutableBitSet.of();
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        RelNode node = call.rel(1);
        Descent.of(call.rel(0), node, test -> beneath(test, node)).ifPresent(call::transformTo);
    }

    private static Optional<RexNode> beneath(RexNode test, RelNode node) {
        if (!RexUtil.isDeterministic(test) || !keysOf(node).contains(Rexes.inputs(test))) {
            return Optional.empty();
        }
        return Optional.of(node instanceof Aggregate group ? Rexes.remap(test, group.getGroupSet()::nth) : test);
    }
}
