package dev.tarn.planner.physical;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.Plan;
import java.util.function.Predicate;

/** Decides whether a vertex can be run again without running again what consumed its first output. */
public final class Repeatability {
    private Repeatability() {}

    /** If so, any attempt at a vertex gives each bucket rows that mean the same. */
    public static boolean isRepeatable(StageVertices stage) {
        return stage.branches().stream().allMatch(Repeatability::isRepeatable);
    }

    private static boolean isRepeatable(Stage.Branch branch) {
        Plan plan = branch.plan();
        boolean hasFixedVersions =
                branch.source().files().stream().allMatch(file -> file.access() == InputFile.Access.ANYWHERE);
        // Files give their rows in the same order each time, and random values are seeded by the vertex.
        boolean inOrder = plan.walk().noneMatch(Plan.ShuffleRead.class::isInstance);
        return hasFixedVersions
                && plan.walk().noneMatch(Repeatability::runsUserCode)
                && (inOrder || plan.walk().noneMatch(Repeatability::mindsOrder));
    }

    private static boolean runsUserCode(Plan step) {
        return step instanceof Plan.User
                || (step instanceof Plan.Extract extract && extract.format() instanceof Format.Custom)
                || applies(step, operation -> operation.op() == Op.USER_CALL);
    }

    private static boolean mindsOrder(Plan step) {
        return step instanceof Plan.Sort
                || step instanceof Plan.Limit
                || step instanceof Plan.Window
                || (step instanceof Plan.Aggregate aggregate
                        && aggregate.calls().stream().anyMatch(Repeatability::mindsOrder))
                || applies(step, Expr.Apply::isRandom);
    }

    /** Floating-point sums round at each step. */
    private static boolean mindsOrder(AggregateCall call) {
        return switch (call.function()) {
            case COUNT_ROWS, COUNT, MIN, MAX, WIDE_SUM, MEAN, BIT_AND, BIT_OR, BIT_XOR, QUANTILES -> false;
            case SUM, AVG -> call.valueType().kind().isFloating();
            case ARRAY_AGG, COLLECT -> !call.distinct();
            case VAR, VARP, STDEV, STDEVP, PRODUCT, MOMENTS, CO_MOMENTS, FIRST, LAST, ARG_MIN -> true;
        };
    }

    private static boolean applies(Plan step, Predicate<Expr.Apply> test) {
        return step.expressions().anyMatch(value -> value.applies(test));
    }
}
