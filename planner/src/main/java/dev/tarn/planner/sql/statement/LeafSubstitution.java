package dev.tarn.planner.sql.statement;

import dev.tarn.core.plan.Plan;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.LimitRel;
import dev.tarn.planner.algebra.Rexes;
import dev.tarn.planner.algebra.WindowRel;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;

/** Copies a plan with another input in place of one. What does not read that is not copied, so both plans share its rows. */
final class LeafSubstitution {
    private final IdentityHashMap<RelNode, RelNode> copies = new IdentityHashMap<>();

    LeafSubstitution(RelNode input, RelNode other) {
        copies.put(input, other);
    }

    RelNode apply(RelNode plan) {
        RelNode copy = copies.get(plan);
        if (copy == null) {
            copy = Algebra.mapInputs(plan, this::apply);
            copies.put(plan, copy);
        }
        return copy;
    }

    /** Whether a copy could give other results than the plan, from the same rows of that input. */
    static boolean variesAbove(RelNode input, RelNode plan) {
        var trial = new LeafSubstitution(input, Algebra.pick(input, Plan.leading(Algebra.width(input))));
        trial.apply(plan);
        trial.copies.remove(input);
        return trial.copies.entrySet().stream()
                .anyMatch(node -> !node.getKey().equals(node.getValue()) && varies(node.getKey()));
    }

    /** A limit or a window may break ties either way. */
    private static boolean varies(RelNode node) {
        List<RexNode> expressions = node instanceof Project project
                ? project.getProjects()
                : node instanceof Filter filter
                        ? List.of(filter.getCondition())
                        : node instanceof JoinRel join ? join.conditions() : List.of();
        return node instanceof LimitRel
                || node instanceof WindowRel
                || !expressions.stream().allMatch(Rexes::isTotal);
    }
}
