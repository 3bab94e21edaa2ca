package dev.tarn.planner.optimizer;

import dev.tarn.core.plan.Plan;
import dev.tarn.planner.algebra.RelTypes;
import dev.tarn.planner.algebra.Rexes;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;

/**
 * Tests a condition before a projection, if the values that it reads are cheap to work out a second time. Calcite's
 * rule moves all of a filter's conditions or none, and would repeat what can fail or vary.
 */
final class FilterBelowProject extends Rewrite {
    private static final int MOST_REPEATED_OPERATIONS = 8;

    /** So that a condition does not double at each projection of a long chain. */
    private static final int MOST_OPERATIONS = 100;

    FilterBelowProject() {
        super(over(Filter.class, Project.class));
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        Project project = call.rel(1);
        Descent.of(call.rel(0), project, test -> beneath(test, project)).ifPresent(call::transformTo);
    }

    /** The condition over the projection's input, if it may move there. */
    static Optional<RexNode> beneath(RexNode test, Project project) {
        List<RexNode> read =
                Plan.select(project.getProjects(), Rexes.inputs(test).asList());
        if (!read.stream().allMatch(FilterBelowProject::isRepeatable)) {
            return Optional.empty();
        }
        RexNode moved = Rexes.substitute(test, column -> project.getProjects().get(column.getIndex()));
        return Optional.of(moved)
                .filter(grown ->
                        grown.nodeCount() <= MOST_OPERATIONS || read.stream().allMatch(FilterBelowProject::isCopy));
    }

    /** A column forgets the sign of a zero and an expression does not, so a floating-point one is not repeated. */
    private static boolean isRepeatable(RexNode value) {
        return isCopy(value)
                || (value.nodeCount() <= MOST_REPEATED_OPERATIONS
                        && Rexes.isTotal(value)
                        && !RelTypes.kindOf(value).isFloating());
    }

    private static boolean isCopy(RexNode value) {
        return Rexes.columnOf(value).isPresent();
    }
}
