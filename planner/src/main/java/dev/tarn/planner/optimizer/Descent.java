package dev.tarn.planner.optimizer;

import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.Rexes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;

/**
 * A filter's conditions, parted into those that move below a node and those that stay above it. One that can fail or vary
 * never passes an earlier one, which may be its guard.
 */
record Descent(List<RexNode> below, List<RexNode> above) {
    /** {@code beneath} gives a condition over the node's input, if it may move there. */
    static Descent of(Filter filter, Function<RexNode, Optional<RexNode>> beneath) {
        List<RexNode> below = new ArrayList<>();
        List<RexNode> above = new ArrayList<>();
        for (RexNode test : RelOptUtil.conjunctions(filter.getCondition())) {
            beneath.apply(test)
                    .filter(moved -> above.isEmpty() || Rexes.isHarmless(moved))
                    .ifPresentOrElse(below::add, () -> above.add(test));
        }
        return new Descent(below, above);
    }

    /** Empty if no condition moves. */
    Optional<RelNode> around(RelNode node) {
        return below.isEmpty()
                ? Optional.empty()
                : Optional.of(Algebra.filter(
                        Algebra.withInputs(node, List.of(Algebra.filter(node.getInput(0), below))), above));
    }
}
