package dev.tarn.planner.optimizer;

import dev.tarn.core.plan.Plan;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.Rexes;
import dev.tarn.planner.algebra.UnnestRel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Moves those of a filter's conditions that may go below the node under it. One that can fail or vary stays above whatever may be
 * its guard: an earlier condition, or the joins of a subquery.
 */
final class Descent {
    private Descent() {}

    /** {@code beneath} gives a condition over the node's input, if the node lets it pass. Empty if none moves. */
    static Optional<RelNode> of(Filter filter, RelNode node, Function<RexNode, Optional<RexNode>> beneath) {
        RelNode input = node.getInput(0);
        List<RexNode> below = new ArrayList<>();
        List<RexNode> above = new ArrayList<>();
        for (RexNode test : RelOptUtil.conjunctions(filter.getCondition())) {
            beneath.apply(test)
                    .filter(moved -> mayGo(moved, input, above.isEmpty()))
                    .ifPresentOrElse(below::add, () -> above.add(test));
        }
        return below.isEmpty()
                ? Optional.empty()
                : Optional.of(Algebra.filter(Algebra.withInputs(node, List.of(Algebra.filter(input, below))), above));
    }

    private static boolean mayGo(RexNode test, RelNode input, boolean isFirst) {
        if (!Rexes.isTotal(test)) {
            // It stops above a join by itself.
            return isFirst;
        }
        // A join may have nothing else to go by than a condition on both its sides.
        return !Rexes.mayThrow(test) || (isFirst && !hasJoin(input)) || spansJoin(Rexes.inputs(test), input);
    }

    private static boolean hasJoin(RelNode plan) {
        RelNode node = plan.stripped();
        return node instanceof JoinRel || node.getInputs().stream().anyMatch(Descent::hasJoin);
    }

    private static boolean spansJoin(ImmutableBitSet columns, RelNode plan) {
        RelNode node = plan.stripped();
        if (node instanceof JoinRel join) {
            ImmutableBitSet ofRight = columns.intersect(join.rightColumns());
            return columns.intersects(join.leftColumns())
                    ? !ofRight.isEmpty() || spansJoin(columns, join.getLeft())
                    : spansJoin(ofRight.shift(-Algebra.width(join.getLeft())), join.getRight());
        }
        if (node instanceof Project project) {
            return spansJoin(Rexes.inputs(Plan.select(project.getProjects(), columns.asList())), project.getInput());
        }
        boolean keepsColumns = node instanceof Filter
                || (node instanceof UnnestRel unnest && unnest.repeatedColumns().contains(columns));
        return keepsColumns && spansJoin(columns, node.getInput(0));
    }
}
