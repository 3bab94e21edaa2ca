package dev.tarn.functions.sql.number;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.FixedDecimals;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import dev.tarn.functions.sql.cast.NumberCasts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Map;
import java.util.stream.IntStream;

/** Rounding, for each kind of number. Halves go away from zero unless the name says otherwise. */
public final class Rounding {
    private static final double[] POWERS = IntStream.rangeClosed(0, 308)
            .mapToDouble(exponent -> Double.parseDouble("1e" + exponent))
            .toArray();
    private static final Map<String, RoundingMode> MODES = Map.of(
            "floor",
            RoundingMode.FLOOR,
            "ceil",
            RoundingMode.CEILING,
            "ceiling",
            RoundingMode.CEILING,
            "trunc",
            RoundingMode.DOWN,
            "truncate",
            RoundingMode.DOWN,
            "round",
            RoundingMode.HALF_UP,
            "round_even",
            RoundingMode.HALF_EVEN,
            "roundbankers",
            RoundingMode.HALF_EVEN,
            "bround",
            RoundingMode.HALF_EVEN);

    private Rounding() {}

    @SqlFunction(
            value = {"DOUBLE floor(DOUBLE value)", "FLOAT floor(FLOAT value)"},
            doc = "Rounds down to a whole number.",
            total = true)
    public static double floor(double value) {
        return Math.floor(value);
    }

    @SqlFunction(
            value = {"DOUBLE ceil|ceiling(DOUBLE value)", "FLOAT ceil|ceiling(FLOAT value)"},
            doc = "Rounds up to a whole number.",
            total = true)
    public static double ceil(double value) {
        return Math.ceil(value);
    }

    @SqlFunction(
            value = {"DOUBLE trunc|truncate(DOUBLE value)", "FLOAT trunc|truncate(FLOAT value)"},
            doc = "Drops the digits after the point, or all but so many.",
            total = true)
    public static double trunc(double value) {
        return value < 0 ? Math.ceil(value) : Math.floor(value);
    }

    @SqlFunction(
            value = {"DOUBLE round(DOUBLE value)", "FLOAT round(FLOAT value)"},
            doc =
                    "Rounds to a whole number or to so many digits after the point, with halves away from zero. Negative digits round to tens and beyond.",
            total = true)
    public static double round(double value) {
        return NumberCasts.round(value);
    }

    @SqlFunction(value = "DOUBLE even(DOUBLE value)", doc = "Rounds away from zero to an even number.", total = true)
    public static double even(double value) {
        return Math.copySign(2 * Math.ceil(Math.ceil(Math.abs(value)) / 2), value);
    }

    @SqlFunction(
            value = {"DOUBLE round(DOUBLE value, INTEGER digits)", "FLOAT round(FLOAT value, INTEGER digits)"},
            total = true)
    public static double round(double value, int digits) {
        return unshift(round(shift(value, digits)), digits, digits < 0 && Double.isFinite(value) ? 0 : value);
    }

    @SqlFunction(
            value = {
                "DOUBLE trunc|truncate(DOUBLE value, INTEGER digits)",
                "FLOAT trunc|truncate(FLOAT value, INTEGER digits)"
            },
            total = true)
    public static double trunc(double value, int digits) {
        return unshift(trunc(shift(value, digits)), digits, value);
    }

    @SqlFunction(
            value = {
                "DOUBLE round_even|roundbankers|bround(DOUBLE value, INTEGER digits)",
                "FLOAT round_even|roundbankers|bround(FLOAT value, INTEGER digits)"
            },
            doc = "As round, with halves to the even neighbour.",
            total = true)
    public static double roundEven(double value, int digits) {
        return unshift(Math.rint(shift(value, digits)), digits, digits < 0 && Double.isFinite(value) ? 0 : value);
    }

    private static double shift(double value, long digits) {
        double factor = Math.abs(digits) < POWERS.length ? POWERS[(int) Math.abs(digits)] : Double.POSITIVE_INFINITY;
        return digits < 0 ? value / factor : value * factor;
    }

    private static double unshift(double whole, long digits, double unlessFinite) {
        double value = shift(whole, -digits);
        return Double.isFinite(value) ? value : unlessFinite;
    }

    @SqlFunction({
        "TINYINT round(TINYINT value)",
        "SMALLINT round(SMALLINT value)",
        "INTEGER round(INTEGER value)",
        "BIGINT round(BIGINT value)",
        "INTEGRAL trunc|truncate(INTEGRAL value)",
        "HUGEINT round(HUGEINT value)",
        "HUGEINT trunc|truncate(HUGEINT value)"
    })
    public static Expr whole(Invocation call) {
        return call.operand(0);
    }

    @SqlFunction({
        "TINYINT round(TINYINT value, INTEGER digits)",
        "SMALLINT round(SMALLINT value, INTEGER digits)",
        "INTEGER round(INTEGER value, INTEGER digits)",
        "BIGINT round(BIGINT value, INTEGER digits)",
        "HUGEINT round(HUGEINT value, INTEGER digits)",
        "BIGINT round_even|roundbankers|bround(BIGINT value, INTEGER digits)",
        "INTEGER round_even|roundbankers|bround(INTEGER value, INTEGER digits)",
        "SMALLINT round_even|roundbankers|bround(SMALLINT value, INTEGER digits)",
        "TINYINT round_even|roundbankers|bround(TINYINT value, INTEGER digits)",
        "HUGEINT round_even|roundbankers|bround(HUGEINT value, INTEGER digits)",
        "INTEGRAL trunc|truncate(INTEGRAL value, INTEGER digits)",
        "HUGEINT trunc|truncate(HUGEINT value, INTEGER digits)"
    })
    public static Expr ofInteger(Invocation call) {
        if (call.operand(1) instanceof Expr.Constant digits && !digits.absent() && digits.bits() >= 0) {
            return call.operand(0);
        }
        Expr wide = call.binder().cast(call.operand(0), Type.HUGEINT);
        return call.binder()
                .cast(
                        call.binder().kernel("$round_long", Type.HUGEINT, wide, call.operand(1), modeOf(call)),
                        call.type(0));
    }

    @SqlFunction({
        "DECIMAL floor(DECIMAL value)",
        "DECIMAL ceil|ceiling(DECIMAL value)",
        "DECIMAL trunc|truncate(DECIMAL value)",
        "DECIMAL round(DECIMAL value)",
        "DECIMAL trunc|truncate(DECIMAL value, INTEGER digits)",
        "DECIMAL round(DECIMAL value, INTEGER digits)",
        "DECIMAL round_even|roundbankers|bround(DECIMAL value, INTEGER digits)"
    })
    public static Expr ofDecimal(Invocation call) {
        Type type = call.type(0);
        Expr.Constant digits = call.operands().size() > 1 ? call.constant(1) : Expr.Constant.of(Kind.INT, 0);
        if (digits.bits() >= type.scale() && !digits.absent()) {
            return call.operand(0);
        }
        boolean mayCarry =
                type.scale() == 0 && -digits.bits() <= type.precision() && MODES.get(call.name()) != RoundingMode.DOWN;
        int precision = Math.min(type.precision() + (mayCarry ? 1 : 0), Type.LONG_DECIMAL_DIGITS);
        Type result = Type.decimal(precision, (int) Math.max(digits.bits(), 0));
        Expr value = call.binder().cast(call.operand(0), Type.decimal(precision, type.scale()));
        return call.binder().kernel(DecimalArithmetic.named("$round", result), result, value, digits, modeOf(call));
    }

    private static Expr modeOf(Invocation call) {
        return Expr.Constant.of(requireNonNull(MODES.get(call.name())).name());
    }

    @SqlFunction(value = "ANY $round|$round_short(ANY value, INTEGER digits, VARCHAR mode)", total = true)
    public static long roundShort(long value, long digits, Bytes mode, CallSite site) {
        long dropped = site.operandType(0).scale() - digits;
        return dropped > Type.SHORT_DECIMAL_DIGITS
                ? 0
                : divide(value, FixedDecimals.power((int) dropped), site.prepared(mode, RoundingMode::valueOf))
                        * FixedDecimals.power((int) Math.max(0, -digits));
    }

    @SqlFunction("ANY $round|$round_long(ANY value, INTEGER digits, VARCHAR mode)")
    public static Bytes roundLong(Bytes value, long digits, Bytes mode, CallSite site) {
        int scale = site.operandType(0).scale();
        if (digits >= scale) {
            return value;
        }
        if (Wide.fitsLong(value)
                && scale - digits <= Type.SHORT_DECIMAL_DIGITS
                && FixedDecimals.fits(Wide.low(value), Type.SHORT_DECIMAL_DIGITS)) {
            return LongDecimals.append(site.newResult(), roundShort(Wide.low(value), digits, mode, site));
        }
        BigInteger rounded = new BigDecimal(Wide.big(value), scale)
                .setScale(
                        (int) Math.max(digits, -Type.LONG_DECIMAL_DIGITS - 1),
                        site.<RoundingMode>prepared(mode, RoundingMode::valueOf))
                .setScale(site.resultType().scale(), RoundingMode.UNNECESSARY)
                .unscaledValue();
        if (!FixedDecimals.fits(rounded, site.resultType())) {
            throw SqlErrors.overflow(SqlErrors.show(value, 0, site) + ", rounded,", site.resultType());
        }
        return LongDecimals.append(site.newResult(), rounded);
    }

    private static long divide(long value, long divisor, RoundingMode mode) {
        return switch (mode) {
            case FLOOR -> Math.floorDiv(value, divisor);
            case CEILING -> -Math.floorDiv(-value, divisor);
            case DOWN -> value / divisor;
            case HALF_EVEN ->
                2 * Math.abs(value % divisor) == divisor && value / divisor % 2 == 0
                        ? value / divisor
                        : NumberCasts.divideRounding(value, divisor);
            default -> NumberCasts.divideRounding(value, divisor);
        };
    }
}
