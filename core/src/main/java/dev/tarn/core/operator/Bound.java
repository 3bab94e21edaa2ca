package dev.tarn.core.operator;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.type.Type;

/** A comparison of a column with a constant, which is false for a null. */
public record Bound(int column, Op op, Expr.Constant value) {
    public Bound on(int otherColumn) {
        return new Bound(otherColumn, op, value);
    }

    public Expr toExpr() {
        return new Expr.Apply(op, Type.BOOL, new Expr.Input(column, value.type()), value);
    }
}
