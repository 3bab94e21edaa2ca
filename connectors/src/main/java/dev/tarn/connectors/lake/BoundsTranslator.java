package dev.tarn.connectors.lake;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.type.Kind;
import java.util.List;
import java.util.Optional;

/** Says a scan's bounds in a library's terms, for it to prune files by. What it leaves out only prunes less. */
public interface BoundsTranslator<T> {
    T and(T left, T right);

    T or(T left, T right);

    /** The column is a place among the scan's fields. */
    Optional<T> isNull(int column);

    /** The value has the column's own type. */
    Optional<T> compare(int column, Op op, Expr.Constant value);

    /** Empty if any file may have such rows. */
    default Optional<T> translate(Expr bounds) {
        if (!(bounds instanceof Expr.Apply test)) {
            return Optional.empty();
        }
        if (test.op() == Op.AND) {
            return test.operands().stream()
                    .flatMap(part -> translate(part).stream())
                    .reduce(this::and);
        }
        if (test.op() == Op.OR) {
            return anyOf(test.operands().stream().map(this::translate).toList());
        }
        return test.op() == Op.EQUAL || test.op() == Op.IN || test.op().isOrdering()
                ? anyOf(test.operands().stream()
                        .skip(1)
                        .map(value -> comparison(test, (Expr.Constant) value))
                        .toList())
                : Optional.empty();
    }

    /** As a balanced tree, since the libraries recurse and a list may be long. */
    private Optional<T> anyOf(List<Optional<T>> choices) {
        int half = choices.size() / 2;
        return half == 0
                ? choices.get(0)
                : anyOf(choices.subList(0, half))
                        .flatMap(left ->
                                anyOf(choices.subList(half, choices.size())).map(right -> or(left, right)));
    }

    /** Floats are left out, since writers disagree on NaN and the sign of zero. */
    private Optional<T> comparison(Expr.Apply test, Expr.Constant value) {
        var column = (Expr.Input) test.operand(0);
        Kind kind = column.type().kind();
        if (value.absent()) {
            return isNull(column.index());
        }
        boolean fits = kind.isIntegral()
                ? Kind.LONG.covers(value.type().kind())
                        && kind.least() <= value.bits()
                        && value.bits() <= kind.greatest()
                : value.type().isLike(column.type())
                        && (kind == Kind.STRING || kind == Kind.BOOL || kind.isFixedDecimal() || isFiniteTime(value));
        return fits
                ? compare(column.index(), test.op() == Op.IN ? Op.EQUAL : test.op(), value.as(column.type()))
                : Optional.empty();
    }

    private static boolean isFiniteTime(Expr.Constant value) {
        return value.type().kind().hasSqlDate()
                && !Days.isInfinite(value.bits(), value.type().kind() == Kind.DATE);
    }
}
