package dev.tarn.functions.sql.aggregate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;

/** A double that may be null, for writing formulas. */
record Real(Binder binder, Expr value) {
    private Real apply(Op op, Real other) {
        return new Real(
                binder, new Expr.Apply(op, Type.DOUBLE.orNull(), Exprs.nullable(value), Exprs.nullable(other.value)));
    }

    Real constant(double number) {
        return new Real(binder, Expr.Constant.of(number));
    }

    Real plus(double number) {
        return apply(Op.ADD, constant(number));
    }

    Real minus(Real other) {
        return apply(Op.SUBTRACT, other);
    }

    Real times(Real other) {
        return apply(Op.MULTIPLY, other);
    }

    Real over(Real other) {
        return apply(Op.DIVIDE, other);
    }

    Real root() {
        return new Real(binder, binder.call("$root", value));
    }

    /** Null if the other is at most this bound. NaN is not. */
    Real ifAbove(Real other, double bound) {
        return unless(other.isAtMost(bound), Expr.Constant.nullOf(Type.DOUBLE));
    }

    Real unless(Expr condition, Expr instead) {
        return new Real(binder, Exprs.when(condition, instead, value));
    }

    Expr isAtMost(double bound) {
        return Exprs.test(Op.LESS_OR_EQUAL, value, Expr.Constant.of(bound));
    }
}
