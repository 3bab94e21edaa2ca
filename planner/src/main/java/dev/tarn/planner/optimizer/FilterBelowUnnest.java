package dev.tarn.planner.optimizer;

import dev.tarn.planner.algebra.Rexes;
import dev.tarn.planner.algebra.UnnestRel;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.logical.LogicalFilter;

/** Tests the total conditions on the columns that an unnest only repeats before it. */
final class FilterBelowUnnest extends Rewrite {
    FilterBelowUnnest() {
        super(over(LogicalFilter.class, UnnestRel.class));
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        UnnestRel unnest = call.rel(1);
        Descent.of(
                        call.rel(0),
                        unnest,
                        test -> Optional.of(test)
                                .filter(same -> unnest.repeatedColumns().contains(Rexes.inputs(same))))
                .ifPresent(call::transformTo);
    }
}
