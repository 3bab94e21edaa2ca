package dev.tarn.engine.rules;

import dev.tarn.engine.algebra.Algebra;
import dev.tarn.engine.algebra.JoinRel;
import dev.tarn.engine.algebra.Rexes;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexNode;

/** Works out parts such as {@code new DateTime(2019, 6, 1)}, which could fail and so would keep their conditions from moving. */
record FoldConditions(Conditions conditions) {
    RelNode apply(RelNode rel) {
        List<RelNode> inputs = rel.getInputs().stream().map(this::apply).toList();
        if (rel instanceof LogicalFilter filter && Rexes.isPinned(filter.getCondition())) {
            return Algebra.filter(inputs.get(0), folded(RelOptUtil.conjunctions(filter.getCondition()), rel));
        }
        if (rel instanceof JoinRel join) {
            return join.with(inputs.get(0), inputs.get(1), folded(join.conditions(), rel));
        }
        return Algebra.withInputs(rel, inputs);
    }

    private List<RexNode> folded(List<RexNode> tests, RelNode owner) {
        return tests.stream()
                .map(test -> Rexes.isPinned(test) && !JoinRel.isKey(test)
                        ? Rexes.toRex(conditions.folded(Rexes.toExpr(test)), owner.getCluster())
                        : test)
                .toList();
    }
}
