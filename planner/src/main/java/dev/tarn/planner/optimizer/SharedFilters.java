package dev.tarn.planner.optimizer;

import static java.util.Objects.requireNonNull;

import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.Conditions;
import dev.tarn.planner.algebra.FilterChain;
import dev.tarn.planner.algebra.Rexes;
import dev.tarn.planner.algebra.SharedRel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Filters a shared rowset by what its uses want between them, so that files which none wants are never opened. */
final class SharedFilters {
    private final Map<Integer, List<RexNode>> wanted = new HashMap<>();

    /** Notes the uses in a plan whose filters have been moved down. */
    RelNode noteUses(RelNode plan) {
        FilterChain chain = FilterChain.at(plan);
        if (chain.input() instanceof SharedRel use) {
            Conditions conditions = Conditions.of(use);
            List<RexNode> total = conditions.about(ImmutableBitSet.range(Algebra.width(use)), chain.conditions());
            wanted.computeIfAbsent(use.rowset(), rowset -> new ArrayList<>()).add(conditions.allOf(total));
        }
        chain.input().getInputs().forEach(this::noteUses);
        return plan;
    }

    /** All the uses of the rowset must have been noted. */
    RelNode filtered(int rowset, RelNode plan) {
        Conditions conditions = Conditions.of(plan);
        RexNode any = conditions.factored(conditions.anyOf(requireNonNull(wanted.get(rowset))));
        // What it says of a single column can go further down than the whole, such as below a grouping by that column.
        Set<RexNode> tests = new LinkedHashSet<>();
        for (int column : Rexes.inputs(any)) {
            tests.addAll(conditions.about(ImmutableBitSet.of(column), List.of(any)));
        }
        tests.addAll(RelOptUtil.conjunctions(any));
        return Algebra.filter(plan, List.of(conditions.allOf(List.copyOf(tests))));
    }
}
