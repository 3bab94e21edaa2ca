package dev.tarn.planner.optimizer;

import dev.tarn.core.plan.Plan;
import dev.tarn.planner.algebra.RelTypes;
import dev.tarn.planner.algebra.Rexes;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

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
        Descent.of(call.rel(0), test -> beneath(test, project)).around(project).ifPresent(call::transformTo);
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
                        grown.nodeCount() <= MOST_OPERATIONS || read.stream().allMatch(FilterBelowProject::isCopy))
                .filter(free -> !couldEscapeJoin(free, project));
    }

    /**
     * A subquery's joins guard what is tested of its rows, and one of SQL's conditions that can fail would go on below them.
     * An equality between columns must go on, since it may be the key of a join that has no other.
     */
    private static boolean couldEscapeJoin(RexNode test, Project project) {
        boolean mayBeKey =
                test.isA(SqlKind.EQUALS) && Rexes.operandsOf(test).stream().noneMatch(Rexes::isConstant);
        return Rexes.isTotal(test) && Rexes.mayThrow(test) && !mayBeKey && hasJoin(project);
    }

    private static boolean hasJoin(RelNode plan) {
        return plan.stripped() instanceof Join
                || plan.stripped().getInputs().stream().anyMatch(FilterBelowProject::hasJoin);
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
