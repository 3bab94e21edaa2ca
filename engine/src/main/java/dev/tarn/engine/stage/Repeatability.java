package dev.tarn.engine.stage;

import dev.tarn.executor.plan.AggregateCall;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Format;
import dev.tarn.executor.plan.InputFile;
import dev.tarn.executor.plan.Op;
import dev.tarn.executor.plan.Plan;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Decides whether a vertex can be run again without running again what consumed its first output. */
public final class Repeatability {
    private Repeatability() {}

    /** If so, any attempt at a vertex gives each bucket rows that mean the same. */
    public static boolean isRepeatable(Stage stage) {
        Plan plan = stage.plan();
        boolean pinned = stage.shares().stream()
                .flatMap(share -> share.splits().stream())
                .allMatch(split -> split.file().access() == InputFile.Access.ANYWHERE);
        // Files give their rows in the same order each time, and random values are seeded by the vertex.
        boolean inOrder = plan.walk().noneMatch(Plan.ShuffleRead.class::isInstance);
        return pinned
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
                || step instanceof Plan.Window
                || (step instanceof Plan.Aggregate aggregate
                        && aggregate.calls().stream().anyMatch(Repeatability::mindsOrder))
                || applies(step, Expr.Apply::isRandom);
    }

    /** Floating-point sums round at each step. */
    private static boolean mindsOrder(AggregateCall call) {
        return switch (call.function()) {
            case COUNT_ROWS, COUNT, MIN, MAX -> false;
            case SUM, AVG -> call.valueType().kind().isFloating();
            case ARRAY_AGG -> !call.distinct();
            case VAR, VARP, STDEV, STDEVP -> true;
        };
    }

    private static boolean applies(Plan step, Predicate<Expr.Apply> test) {
        return expressionsOf(step)
                .anyMatch(value -> value.contains(part -> part instanceof Expr.Apply apply && test.test(apply)));
    }

    private static Stream<Expr> expressionsOf(Plan step) {
        if (step instanceof Plan.Filter filter) {
            return Stream.of(filter.condition());
        }
        if (step instanceof Plan.BroadcastJoin join) {
            return Stream.ofNullable(join.spec().residual());
        }
        if (step instanceof Plan.ShuffleJoin join) {
            return Stream.ofNullable(join.spec().residual());
        }
        return step instanceof Plan.Project project ? project.values().stream() : Stream.empty();
    }
}
