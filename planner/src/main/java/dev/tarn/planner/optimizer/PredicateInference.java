package dev.tarn.planner.optimizer;

import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.Conditions;
import dev.tarn.planner.algebra.FilterChain;
import dev.tarn.planner.algebra.JoinKey;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.Rexes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Filters the inputs of each join by what its conditions imply: what is known of one side's key holds for the other's
 * partners, an OR across both sides may say something of each, and an outer join's padding has no partner by {@code =}.
 */
record PredicateInference(ColumnPredicates known) {
    /** Returns the plan itself if there is nothing to add. */
    RelNode apply(RelNode plan) {
        RelNode rel = Algebra.mapInputs(plan, this::apply);
        if (!(rel instanceof JoinRel join)) {
            return rel;
        }
        RexNode factored = Conditions.of(join).factored(join.getCondition());
        if (RelOptUtil.conjunctions(factored).size() > join.totalConditions().size()) {
            // A key may have stood in every arm of an OR.
            join = (JoinRel)
                    join.copy(join.getTraitSet(), factored, join.getLeft(), join.getRight(), join.getJoinType(), false);
        }
        return Algebra.withInputs(join, List.of(filtered(join, 0), filtered(join, 1)));
    }

    private RelNode filtered(JoinRel join, int side) {
        RelNode input = join.getInput(side);
        if (join.keepsUnmatched(side)) {
            return input;
        }
        Conditions conditions = Conditions.of(join);
        List<RexNode> derived = new ArrayList<>();
        for (RexNode test :
                conditions.about(side == 0 ? join.leftColumns() : join.rightColumns(), join.totalConditions())) {
            derived.add(overInput(test, join, side));
        }
        for (JoinKey key : join.keys()) {
            RexNode own = overInput(side == 0 ? key.left() : key.right(), join, side);
            RexNode other = overInput(side == 0 ? key.right() : key.left(), join, 1 - side);
            if (key.test().isA(SqlKind.EQUALS)
                    && Rexes.columnOf(own)
                            .filter(column -> isPadded(input, column.getIndex()))
                            .isPresent()) {
                derived.add(conditions
                        .factory()
                        .makeCall(
                                SqlStdOperatorTable.IS_NOT_NULL,
                                Rexes.columnOf(own).orElseThrow()));
            }
            if (Rexes.columnOf(own).isPresent()) {
                List<RexNode> held = ColumnPredicates.transfer(known.of(input, own), own, own, conditions);
                ColumnPredicates.transfer(known.of(join.getInput(1 - side), other), other, own, conditions).stream()
                        .filter(test -> !held.contains(test))
                        .forEach(derived::add);
            }
        }
        derived.removeAll(FilterChain.at(input).conditions());
        return Algebra.filter(input, derived);
    }

    /** Whether the column comes from the padded side of an outer join, which a filter here would reach. */
    private static boolean isPadded(RelNode rel, int column) {
        if (rel instanceof Project project) {
            return project.isMapping()
                    && isPadded(
                            project.getInput(),
                            ((RexInputRef) project.getProjects().get(column)).getIndex());
        }
        if (!(rel instanceof JoinRel join
                && join.getJoinType().projectsRight()
                && join.guardedConditions().isEmpty())) {
            return false;
        }
        return join.leftColumns().get(column)
                ? join.getJoinType().generatesNullsOnLeft() || isPadded(join.getLeft(), column)
                : join.getJoinType().generatesNullsOnRight()
                        || isPadded(join.getRight(), column - Algebra.width(join.getLeft()));
    }

    private static RexNode overInput(RexNode value, JoinRel join, int side) {
        return side == 0 ? value : RexUtil.shift(value, -Algebra.width(join.getLeft()));
    }
}
