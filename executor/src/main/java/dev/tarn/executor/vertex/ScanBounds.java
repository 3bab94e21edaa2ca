package dev.tarn.executor.vertex;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.operator.Bound;
import dev.tarn.core.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The bounds of a pipeline's operators as they are at the time, over the fields of the extract that feeds it. */
final class ScanBounds implements Supplier<List<Bound>> {
    private final List<Plan> plans;
    private final Pipeline pipeline;

    ScanBounds(List<Plan> plans, Pipeline pipeline) {
        this.plans = plans;
        this.pipeline = pipeline;
    }

    @Override
    public List<Bound> get() {
        List<Bound> bounds = new ArrayList<>();
        for (int position = 1; position < plans.size(); position++) {
            for (Bound bound : pipeline.boundsAt(position)) {
                fieldOf(bound.column(), position - 1).ifPresent(field -> bounds.add(bound.on(field)));
            }
        }
        return bounds;
    }

    /** Of a column that the plan at that position gives. An operator that can fail must still meet all its rows. */
    private Optional<Integer> fieldOf(int column, int position) {
        if (plans.get(position) instanceof Plan.Step step) {
            return step.inputColumnsOf(List.of(column))
                    .filter(origin -> step.expressions().noneMatch(Expr::mayFailOrVary))
                    .flatMap(origin -> fieldOf(origin.get(0), position - 1));
        }
        var extract = (Plan.Extract) plans.get(position);
        return Optional.of(extract.used().get(column))
                .filter(field -> field < extract.fields().size());
    }
}
