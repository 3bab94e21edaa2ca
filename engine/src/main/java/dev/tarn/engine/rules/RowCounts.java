package dev.tarn.engine.rules;

import dev.tarn.engine.algebra.Algebra;
import dev.tarn.engine.algebra.ExtractRel;
import dev.tarn.engine.algebra.GroupRel;
import dev.tarn.engine.algebra.JoinRel;
import dev.tarn.engine.algebra.Operation;
import dev.tarn.engine.algebra.OperationRel;
import dev.tarn.engine.algebra.Rexes;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.InputFile;
import java.util.IdentityHashMap;
import java.util.function.IntFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;

/** Guesses how many rows a plan gives, from its files' lengths and its conditions' forms. */
public final class RowCounts {
    private static final double BYTES_PER_FIELD = 8;
    private static final double KEPT_BY_EQUALITY = 0.1;
    private static final double KEPT_BY_OTHERS = 0.35;
    public static final double ROWS_PER_GROUP = 4;
    private static final double MOST_ROWS = 1e15;

    private final IntFunction<RelNode> shared;
    private final IdentityHashMap<RelNode, Count> known = new IdentityHashMap<>();

    /** {@code unfiltered} is what there would be with no conditions, and so bounds the number of keys. */
    record Count(double rows, double unfiltered) {
        Count plus(Count other) {
            return new Count(
                    Math.min(MOST_ROWS, rows + other.rows), Math.min(MOST_ROWS, unfiltered + other.unfiltered));
        }

        Count times(double factor) {
            return new Count(Math.max(1, rows * factor), Math.max(1, unfiltered * factor));
        }
    }

    /** {@code shared} gives the plan of each shared rowset. */
    public RowCounts(IntFunction<RelNode> shared) {
        this.shared = shared;
    }

    public double rows(RelNode rel) {
        return of(rel).rows();
    }

    public double bytes(RelNode rel) {
        return rows(rel) * Math.max(1, Algebra.width(rel)) * BYTES_PER_FIELD;
    }

    Count of(RelNode rel) {
        Count count = known.get(rel);
        if (count == null) {
            count = guess(rel);
            known.put(rel, count);
        }
        return count;
    }

    private Count guess(RelNode rel) {
        if (rel instanceof ExtractRel extract) {
            double bytes = extract.files().stream()
                    .mapToDouble(InputFile::likelyContentBytes)
                    .sum();
            return new Count(1, 1)
                    .times(bytes
                            / BYTES_PER_FIELD
                            / Math.max(1, extract.plan().fields().size()));
        }
        if (rel instanceof OperationRel node && node.operation() instanceof Operation.Values values) {
            return new Count(1, 1).times(values.plan().rows().size());
        }
        if (rel instanceof OperationRel node && node.operation() instanceof Operation.Shared use) {
            return of(shared.apply(use.id()));
        }
        if (rel instanceof JoinRel join) {
            return joined(join);
        }
        if (rel instanceof OperationRel node && node.operation() instanceof Operation.Union) {
            return rel.getInputs().stream().map(this::of).reduce(Count::plus).orElseThrow();
        }
        Count input = of(rel.getInput(0));
        if (rel instanceof OperationRel node && node.operation() instanceof Operation.Limit limit) {
            return input.times(Math.min(1, limit.end() / input.rows()));
        }
        if (rel instanceof LogicalFilter filter) {
            return new Count(
                    Math.max(1, input.rows() * keptBy(Rexes.toExpr(filter.getCondition()))), input.unfiltered());
        }
        if (rel instanceof GroupRel group) {
            return input.times(group.getGroupCount() == 0 ? 0 : 1 / ROWS_PER_GROUP);
        }
        return input;
    }

    /** Each row of the larger table is taken to have one partner, which that side's conditions may have dropped. */
    private Count joined(JoinRel join) {
        Count left = of(join.getLeft());
        Count right = of(join.getRight());
        boolean leftIsLarger = left.unfiltered() >= right.unfiltered();
        Count large = leftIsLarger ? left : right;
        Count small = leftIsLarger ? right : left;
        double matched = join.keys().isEmpty() ? large.rows() : large.rows() * small.rows() / small.unfiltered();
        double preserved = Math.max(
                join.getJoinType().generatesNullsOnRight() ? left.rows() : 1,
                join.getJoinType().generatesNullsOnLeft() ? right.rows() : 1);
        return new Count(Math.max(matched, preserved), large.unfiltered());
    }

    static double keptBy(Expr condition) {
        if (!(condition instanceof Expr.Apply test)) {
            return KEPT_BY_OTHERS;
        }
        return switch (test.op()) {
            case AND ->
                test.operands().stream().mapToDouble(RowCounts::keptBy).reduce(1, (left, right) -> left * right);
            case OR ->
                Math.min(
                        1,
                        test.operands().stream().mapToDouble(RowCounts::keptBy).sum());
            case EQUAL -> KEPT_BY_EQUALITY;
            case NOT_EQUAL -> 1 - KEPT_BY_EQUALITY;
            default -> KEPT_BY_OTHERS;
        };
    }
}
