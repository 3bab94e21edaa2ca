package dev.tarn.executor.operator;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.type.Kind;
import dev.tarn.core.value.Boxing;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Positions;
import dev.tarn.executor.expr.RowFilter;
import java.util.List;
import java.util.Optional;

/**
 * The commonest conditions, as loops that all jobs share. They need no compiling, and a short job finds them already fast. Each
 * has the meaning that generated code gives it.
 */
final class ComparisonFilter implements RowFilter {
    private final Test[] tests;

    private interface Test {
        /** Puts those of the rows that pass in {@code selected}, which may be the same array, and counts them. */
        int select(Batch batch, int[] rows, int count, int[] selected);
    }

    private ComparisonFilter(Test[] tests) {
        this.tests = tests;
    }

    static Optional<RowFilter> of(Expr condition) {
        List<Expr> conjuncts = condition.conjuncts();
        Test[] tests = conjuncts.stream().flatMap(test -> testOf(test).stream()).toArray(Test[]::new);
        return tests.length == conjuncts.size() ? Optional.of(new ComparisonFilter(tests)) : Optional.empty();
    }

    @Override
    public int select(Batch batch, int[] selected) {
        int count = batch.rows();
        int[] rows = Positions.inOrder(count);
        for (Test test : tests) {
            count = test.select(batch, rows, count, selected);
            rows = selected;
        }
        return count;
    }

    private static Optional<Test> testOf(Expr test) {
        if (!(test instanceof Expr.Apply comparison
                && comparison.op().isComparison()
                && !comparison.type().nullable()
                && unwidened(comparison.operand(0)) instanceof Expr.Input column)) {
            return Optional.empty();
        }
        Op op = comparison.op();
        Kind kind = column.type().kind();
        Expr right = unwidened(comparison.operand(1));
        boolean isEquality = op == Op.EQUAL || op == Op.NOT_EQUAL;
        if (right instanceof Expr.Constant constant) {
            if (constant.absent()) {
                return op == Op.NOT_EQUAL ? Optional.of(new Present(column.index())) : Optional.empty();
            }
            if (kind == Kind.STRING && isEquality) {
                return Optional.of(new SameText(column.index(), Boxing.plainBytesOf(constant), op == Op.NOT_EQUAL));
            }
            return kind.comparesAsInteger() ? InRange.of(column.index(), op, constant.bits()) : Optional.empty();
        }
        if (isEquality || !kind.comparesAsInteger() || !(right instanceof Expr.Input other)) {
            return Optional.empty();
        }
        boolean isLess = op == Op.LESS || op == Op.LESS_OR_EQUAL;
        boolean isStrict = op == Op.LESS || op == Op.GREATER;
        return Optional.of(new InOrder((isLess ? column : other).index(), (isLess ? other : column).index(), isStrict));
    }

    /** Without a cast that leaves every value's bits as they are. */
    private static Expr unwidened(Expr value) {
        return value instanceof Expr.Apply cast
                        && cast.op() == Op.CAST
                        && !cast.mayThrow()
                        && cast.type().kind().isIntegral()
                        && cast.type().kind().comparesAsInteger()
                        && cast.type().kind().covers(cast.operand(0).type().kind())
                ? cast.operand(0)
                : value;
    }

    private record Present(int column) implements Test {
        @Override
        public int select(Batch batch, int[] rows, int count, int[] selected) {
            System.arraycopy(rows, 0, selected, 0, count);
            return batch.source(column).mayHaveNulls()
                    ? Positions.withoutNulls(batch.column(column), selected, count)
                    : count;
        }
    }

    /** Only one that is {@code negated} passes nulls. */
    private record InRange(int column, long least, long greatest, boolean negated) implements Test {
        static Optional<Test> of(int column, Op op, long value) {
            boolean isAtLimit = value == Long.MIN_VALUE || value == Long.MAX_VALUE;
            long least =
                    op == Op.LESS || op == Op.LESS_OR_EQUAL ? Long.MIN_VALUE : op == Op.GREATER ? value + 1 : value;
            long greatest =
                    op == Op.GREATER || op == Op.GREATER_OR_EQUAL ? Long.MAX_VALUE : op == Op.LESS ? value - 1 : value;
            return isAtLimit ? Optional.empty() : Optional.of(new InRange(column, least, greatest, op == Op.NOT_EQUAL));
        }

        @Override
        public int select(Batch batch, int[] rows, int count, int[] selected) {
            Column values = batch.column(column);
            long[] bits = values.bits();
            // Shifted so, one signed comparison tests both ends.
            long shift = Long.MIN_VALUE - least;
            long last = greatest + shift;
            int flip = negated ? 1 : 0;
            int kept = 0;
            for (int index = 0; index < count; index++) {
                int row = rows[index];
                selected[kept] = row;
                kept += (Words.isLess(last, bits[row] + shift) | (values.isNull(row) ? 1 : 0)) ^ 1 ^ flip;
            }
            return kept;
        }
    }

    private record InOrder(int lesser, int greater, boolean isStrict) implements Test {
        @Override
        public int select(Batch batch, int[] rows, int count, int[] selected) {
            long[] left = batch.column(isStrict ? lesser : greater).bits();
            long[] right = batch.column(isStrict ? greater : lesser).bits();
            int flip = isStrict ? 0 : 1;
            int kept = 0;
            for (int index = 0; index < count; index++) {
                int row = rows[index];
                selected[kept] = row;
                kept += Words.isLess(left[row], right[row]) ^ flip;
            }
            kept = Positions.withoutNulls(batch.column(lesser), selected, kept);
            return Positions.withoutNulls(batch.column(greater), selected, kept);
        }
    }

    /** Only one that is {@code negated} passes nulls. */
    private record SameText(int column, Bytes text, boolean negated) implements Test {
        @Override
        public int select(Batch batch, int[] rows, int count, int[] selected) {
            Column values = batch.column(column);
            int length = text.length();
            int flip = negated ? 1 : 0;
            int kept = 0;
            for (int index = 0; index < count; index++) {
                int row = rows[index];
                int start = values.start(row);
                selected[kept] = row;
                int same = Words.isLess(values.length(row) ^ length, 1);
                if (length > 0
                        ? same == 1 && !text.matches(values.bytes(), start, start + length)
                        : values.isNull(row)) {
                    same = 0;
                }
                kept += same ^ flip;
            }
            return kept;
        }
    }
}
