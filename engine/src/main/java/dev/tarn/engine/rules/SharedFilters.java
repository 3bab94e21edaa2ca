package dev.tarn.engine.rules;

import dev.tarn.engine.algebra.Algebra;
import dev.tarn.engine.algebra.Operation;
import dev.tarn.engine.algebra.OperationRel;
import dev.tarn.engine.algebra.Rexes;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.JobMoment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;

/** Filters a shared rowset by what its uses want between them, so that files which none wants are never opened. */
final class SharedFilters {
    private final Conditions conditions;
    private final Map<Integer, List<Expr>> wanted = new HashMap<>();

    SharedFilters(JobMoment moment) {
        conditions = new Conditions(moment);
    }

    /** Notes the uses in a plan whose filters have been moved down. */
    RelNode noteUses(RelNode plan) {
        if (plan instanceof LogicalFilter filter && useOf(filter.getInput()).isPresent()) {
            note(filter.getInput(), Rexes.toExpr(filter.getCondition()));
        } else {
            note(plan, Conditions.ALWAYS);
            plan.getInputs().forEach(this::noteUses);
        }
        return plan;
    }

    private void note(RelNode rel, Expr condition) {
        useOf(rel)
                .ifPresent(use -> wanted.computeIfAbsent(use.id(), id -> new ArrayList<>())
                        .add(condition));
    }

    private static Optional<Operation.Shared> useOf(RelNode rel) {
        return rel instanceof OperationRel node && node.operation() instanceof Operation.Shared use
                ? Optional.of(use)
                : Optional.empty();
    }

    /** All the uses of the rowset must have been noted. */
    RelNode filtered(int id, RelNode rowset) {
        List<Expr> uses = wanted.getOrDefault(id, List.of());
        Expr any = uses.contains(Conditions.ALWAYS)
                ? Conditions.ALWAYS
                : Conditions.anyOf(uses.stream()
                        .map(use -> Conditions.implied(
                                use,
                                part -> Optional.of(conditions.folded(part)).filter(test -> !test.isPinned())))
                        .toList());
        return any.equals(Conditions.ALWAYS) ? rowset : Algebra.where(rowset, Optional.of(any));
    }
}
