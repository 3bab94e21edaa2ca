package dev.tarn.planner.optimizer;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.planner.algebra.Rexes;
import dev.tarn.planner.algebra.ScalarLowering;
import dev.tarn.planner.algebra.TarnOperators;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * The share of rows that a condition is taken to keep.
 *
 * @param population how many different values a column has, where that is known
 */
record Selectivity(IntFunction<@Nullable Double> population) {
    static final Selectivity UNINFORMED = new Selectivity(column -> null);

    private static final double KEPT_BY_EQUALITY = 0.1;
    private static final double KEPT_BY_OTHERS = 0.35;

    /** One end of a range of whole numbers or days. */
    private record Bound(int column, boolean isLower, long value) {}

    double of(RexNode condition) {
        List<RexNode> operands = Rexes.operandsOf(condition);
        if (TarnOperators.isCall(condition, TarnOperators.IN)) {
            return Math.min(1, (operands.size() - 1) * ofEquality(operands.subList(0, 2)));
        }
        return switch (condition.getKind()) {
            case AND -> ofAll(operands);
            case OR -> Math.min(1, operands.stream().mapToDouble(this::of).sum());
            case EQUALS, IS_NOT_DISTINCT_FROM -> ofEquality(operands);
            case NOT_EQUALS, IS_DISTINCT_FROM -> 1 - ofEquality(operands);
            case IS_NULL -> KEPT_BY_EQUALITY;
            case IS_NOT_NULL -> 1 - KEPT_BY_EQUALITY;
            default -> KEPT_BY_OTHERS;
        };
    }

    private double ofEquality(List<RexNode> sides) {
        return sides.stream()
                .flatMap(side -> Rexes.columnOf(side).stream())
                .map(column -> population.apply(column.getIndex()))
                .filter(Objects::nonNull)
                .mapToDouble(values -> 1 / values)
                .min()
                .orElse(KEPT_BY_EQUALITY);
    }

    private double ofAll(List<RexNode> conjuncts) {
        Map<Integer, List<Bound>> ranges = new HashMap<>();
        double kept = 1;
        for (RexNode test : conjuncts) {
            Optional<Bound> bound = boundOf(test);
            bound.ifPresent(found -> ranges.computeIfAbsent(found.column(), unused -> new ArrayList<>())
                    .add(found));
            kept *= bound.isPresent() ? 1 : of(test);
        }
        return ranges.values().stream().mapToDouble(this::ofRange).reduce(kept, (all, one) -> all * one);
    }

    /** A range with both ends holds no more values than it is long. */
    private double ofRange(List<Bound> bounds) {
        OptionalLong least =
                bounds.stream().filter(Bound::isLower).mapToLong(Bound::value).max();
        OptionalLong greatest = bounds.stream()
                .filter(bound -> !bound.isLower())
                .mapToLong(Bound::value)
                .min();
        if (least.isEmpty() || greatest.isEmpty()) {
            return KEPT_BY_OTHERS;
        }
        Double values = population.apply(bounds.get(0).column());
        double length = Math.max(1, (double) greatest.getAsLong() - (double) least.getAsLong() + 1);
        return Math.min(KEPT_BY_OTHERS * KEPT_BY_OTHERS, values == null ? 1 : length / values);
    }

    private static Optional<Bound> boundOf(RexNode test) {
        if (!test.isA(SqlKind.ORDER_COMPARISON)) {
            return Optional.empty();
        }
        List<RexNode> sides = Rexes.operandsOf(test);
        int columnSide = Rexes.isConstant(sides.get(0)) ? 1 : 0;
        RexNode other = sides.get(1 - columnSide);
        if (!(Rexes.isConstant(other)
                && ScalarLowering.value(other) instanceof Expr.Constant constant
                && (constant.type().kind().isIntegral() || constant.type().kind() == Kind.DATE))) {
            return Optional.empty();
        }
        boolean leftIsGreater = test.isA(SqlKind.GREATER_THAN) || test.isA(SqlKind.GREATER_THAN_OR_EQUAL);
        return Rexes.columnOf(sides.get(columnSide))
                .map(column -> new Bound(column.getIndex(), leftIsGreater == (columnSide == 0), constant.bits()));
    }
}
