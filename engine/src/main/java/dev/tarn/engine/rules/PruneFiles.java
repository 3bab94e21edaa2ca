package dev.tarn.engine.rules;

import dev.tarn.engine.algebra.ExtractRel;
import dev.tarn.engine.algebra.Rexes;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.InputFile;
import dev.tarn.executor.plan.JobMoment;
import dev.tarn.executor.plan.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.logical.LogicalFilter;

/** Drops the files whose virtual columns fail a filter, so that they are never opened. The filter stays. */
final class PruneFiles extends Rewrite {
    private final JobMoment moment;

    PruneFiles(JobMoment moment) {
        super(over(LogicalFilter.class, ExtractRel.class));
        this.moment = moment;
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        LogicalFilter filter = call.rel(0);
        ExtractRel extract = call.rel(1);
        Plan.Extract plan = extract.plan();
        Expr condition = Rexes.toExpr(filter.getCondition())
                .remap(column -> plan.used().get(column) - plan.fields().size());
        Expr test = Conditions.implied(condition, part -> Optional.of(part).filter(PruneFiles::isAboutFiles));
        // Files with the same values, such as those of one day, are tested once.
        Map<Expr, Boolean> verdicts = new HashMap<>();
        List<InputFile> kept = extract.files().stream()
                .filter(file -> verdicts.computeIfAbsent(
                        test.rewrite(part ->
                                part instanceof Expr.Input input ? file.values().get(input.index()) : part),
                        this::mayPass))
                .toList();
        if (kept.size() < extract.files().size()) {
            call.transformTo(
                    filter.copy(filter.getTraitSet(), List.of(new ExtractRel(extract.getCluster(), plan, kept))));
        }
    }

    private static boolean isAboutFiles(Expr test) {
        return !test.contains(part -> (part instanceof Expr.Input input && input.index() < 0)
                || (part instanceof Expr.Apply apply && apply.isRandom()));
    }

    private boolean mayPass(Expr test) {
        try {
            return ExpressionCompiler.evaluate(test, moment).bits() != 0;
        } catch (JobFailure failure) {
            // A condition on other columns may guard it. If none does, the filter fails in the same way.
            return true;
        }
    }
}
