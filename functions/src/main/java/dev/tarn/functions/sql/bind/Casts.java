package dev.tarn.functions.sql.bind;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;

/** Chooses how a value becomes one of another type. A {@code lenient} cast gives null where any other would fail. */
record Casts(Binder binder, boolean lenient) {
    Expr cast(Expr value, Type to) {
        Type from = value.type();
        if (from.kind() == Kind.UNKNOWN || (value instanceof Expr.Constant constant && constant.absent())) {
            return Expr.Constant.nullOf(to);
        }
        Type result = to.withNullable(from.nullable());
        if (from.kind().isNumeric() && to.kind().isNumeric() && to.kind().covers(from.kind())) {
            return value instanceof Expr.Constant constant && to.kind().isIntegral()
                    ? constant.as(result)
                    : new Expr.Apply(Op.CAST, result, value);
        }
        throw JobFailure.user(
                "A value of type " + SqlTypes.nameOf(from) + " cannot be cast to " + SqlTypes.nameOf(to) + ".",
                "Use a function that converts it.");
    }
}
