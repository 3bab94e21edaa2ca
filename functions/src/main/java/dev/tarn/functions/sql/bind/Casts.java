package dev.tarn.functions.sql.bind;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.scalar.FixedDecimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.cast.ValueCasts;
import java.time.ZoneOffset;
import java.util.Optional;

/** Chooses how a value becomes one of another type. A {@code lenient} cast gives null where any other would fail. */
record Casts(Binder binder, boolean lenient) {
    Expr cast(Expr value, Type to) {
        Type from = value.type();
        if (value instanceof Expr.Constant constant && constant.absent()) {
            return Expr.Constant.nullOf(to);
        }
        if (new ValueCasts(ZoneOffset.UTC, lenient).between(from, to).isEmpty()) {
            throw JobFailure.user(
                    "A value of type " + SqlTypes.nameOf(from) + " cannot be cast to " + SqlTypes.nameOf(to) + ".",
                    "Use a function that converts it.");
        }
        String source = from.kind().width() == 0 ? "bytes" : "bits";
        boolean isTotal = neverFails(from, to);
        if (lenient && !isTotal) {
            return binder.kernel("$try_cast_" + source, to, value);
        }
        Optional<Expr> quick = isTotal && !(value instanceof Expr.Constant) ? quickly(value, to) : Optional.empty();
        Expr cast = quick.orElseGet(() ->
                binder.kernel("$cast_" + source + (to.kind().width() == 0 ? "_to_bytes" : "_to_bits"), to, value));
        return isTotal && cast instanceof Expr.Apply call
                ? new Expr.Apply(call.op(), call.operands(), call.type(), false, call.detail(), call.site())
                : cast;
    }

    /** The casts that queries make all the time have code of their own. */
    private Optional<Expr> quickly(Expr value, Type to) {
        Kind from = value.type().kind();
        int shift = to.scale() - value.type().scale();
        boolean isLong = from == Kind.SHORT_DECIMAL || (from.isIntegral() && from != Kind.ULONG);
        boolean keepsValue = to.kind().isFixedDecimal()
                ? shift == 0 && (isLong ? Kind.SHORT_DECIMAL : from) == to.kind()
                : from.isNumeric() && to.kind().isNumeric();
        if (keepsValue) {
            return Optional.of(
                    new Expr.Apply(Op.CAST, to.withNullable(value.type().nullable()), value));
        }
        if (from == Kind.TIMESTAMP && to.kind() == Kind.DATE) {
            return Optional.of(binder.call("$cast_to_date", value));
        }
        if (isLong && to.kind() == Kind.DOUBLE) {
            return Optional.of(binder.kernel("$cast_decimal_to_double", to, value, Expr.Constant.of(Kind.INT, -shift)));
        }
        return isLong && to.kind().isFixedDecimal() && shift >= 0 && shift <= Type.SHORT_DECIMAL_DIGITS
                ? Optional.of(binder.kernel(
                        to.kind() == Kind.SHORT_DECIMAL ? "$cast_to_short_decimal" : "$cast_to_long_decimal",
                        to,
                        value,
                        Expr.Constant.of(Kind.LONG, FixedDecimals.power(shift))))
                : Optional.empty();
    }

    private static boolean neverFails(Type from, Type to) {
        if (from.isLike(to) || from.kind() == Kind.UNKNOWN || to.kind() == Kind.STRING) {
            return true;
        }
        if (to.kind() == Kind.ARRAY && from.kind() == Kind.ARRAY) {
            return neverFails(from.element(), to.element());
        }
        if (!Coercion.isNumber(from)) {
            return from.kind() == Kind.TIMESTAMP
                    || from.kind() == Kind.TIMESTAMP_TZ
                    || (from.kind() == Kind.BOOL && to.kind().isNumeric());
        }
        if (to.kind().isFixedDecimal() && !from.kind().isFloating()) {
            Type exact = Coercion.asDecimal(from);
            int spareDigits = (to.precision() - to.scale()) - (exact.precision() - exact.scale());
            // Rounding may carry into a new digit, and HUGEINT goes a little past its 38.
            return spareDigits >= (to.scale() < exact.scale() || from.isLike(Type.HUGEINT) ? 1 : 0);
        }
        return to.kind() == Kind.BOOL
                || (from.kind().isFixedDecimal()
                        ? to.kind().isFloating()
                        : to.kind().isNumeric() && to.kind().covers(from.kind()));
    }
}
