package dev.tarn.functions.sql.aggregate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;

/** The few operations of the IR that aggregates and their plans are put together with. */
public final class Exprs {
    private Exprs() {}

    public static Expr.Constant bigint(long value) {
        return Expr.Constant.of(Kind.LONG, value);
    }

    /** The condition cannot be null. */
    public static Expr when(Expr condition, Expr then, Expr otherwise) {
        Type type = then.type()
                .withNullable(then.type().nullable() || otherwise.type().nullable());
        return new Expr.Apply(Op.CONDITIONAL, type, condition, then, otherwise);
    }

    /** Otherwise null. */
    public static Expr when(Expr condition, Expr then) {
        return when(condition, then, Expr.Constant.nullOf(then.type()));
    }

    public static Expr orElse(Expr value, Expr fallback) {
        return new Expr.Apply(Op.COALESCE, fallback.type(), value, fallback);
    }

    /** False for a null. */
    public static Expr test(Op comparison, Expr left, Expr right) {
        return new Expr.Apply(comparison, Type.BOOL, left, right);
    }

    public static Expr isPresent(Expr value) {
        return test(Op.NOT_EQUAL, value, Expr.Constant.nullOf(value.type()));
    }

    public static Expr isTrue(Expr condition) {
        return condition.type().nullable() ? orElse(condition, Expr.Constant.of(false)) : condition;
    }

    public static Expr negated(Expr number) {
        return new Expr.Apply(Op.NEGATE, number.type(), number);
    }

    /** The same value, of a type that can be null. */
    public static Expr nullable(Expr value) {
        Type type = value.type().orNull();
        if (value instanceof Expr.Constant constant) {
            return constant.as(type);
        }
        return value.type().nullable() ? value : new Expr.Apply(Op.CAST, type, value);
    }
}
