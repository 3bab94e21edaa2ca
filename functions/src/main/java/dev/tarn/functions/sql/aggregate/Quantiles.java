package dev.tarn.functions.sql.aggregate;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.Coercion;
import dev.tarn.functions.sql.nested.Packing;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Medians and quantiles. All are exact, and a group may be of any size. */
public final class Quantiles {
    /** A double holds every integer of so many bits. */
    private static final int EXACT_BITS = 52;

    private Quantiles() {}

    @SqlFunction(
            value = "ANY median(ANY value)",
            doc = "The middle value. Between two numbers or times it lies halfway, and between others it is the lower.")
    public static Expr median(Aggregation call) {
        return quantile(
                call.withoutRepeats(),
                0.5,
                false,
                canInterpolate(call.operand(0).type()));
    }

    @SqlFunction(
            value = {
                "ANY quantile_cont|percentile(ANY value, DOUBLE fraction)",
                "ANY[] quantile_cont|percentile(ANY value, DOUBLE[] fractions)"
            },
            doc =
                    "The value that this fraction of the way through the sorted values would have, or a list of one for each fraction.")
    public static Expr quantileCont(Aggregation call) {
        return quantiles(call, descends(call), true);
    }

    @SqlFunction(
            value = {
                "ANY quantile_disc|quantile(ANY value, DOUBLE fraction)",
                "ANY[] quantile_disc|quantile(ANY value, DOUBLE[] fractions)"
            },
            doc = "The least value that this fraction of the values do not exceed, or a list of one for each fraction.")
    public static Expr quantileDisc(Aggregation call) {
        return quantiles(call, descends(call), false);
    }

    @SqlFunction(
            value = {
                "ANY percentile_cont(ANY value, DOUBLE fraction)",
                "ANY[] percentile_cont(ANY value, DOUBLE[] fractions)"
            },
            doc = "`quantile_cont`, written as `percentile_cont(fraction) WITHIN GROUP (ORDER BY value)`.")
    public static Expr percentileCont(Aggregation call) {
        return quantiles(call, descends(call), true);
    }

    @SqlFunction(
            value = {
                "ANY percentile_disc(ANY value, DOUBLE fraction)",
                "ANY[] percentile_disc(ANY value, DOUBLE[] fractions)"
            },
            doc = "`quantile_disc`, written as `percentile_disc(fraction) WITHIN GROUP (ORDER BY value)`.")
    public static Expr percentileDisc(Aggregation call) {
        return quantiles(call, descends(call), false);
    }

    @SqlFunction(
            value = {
                "ANY approx_quantile|approx_percentile|percentile_approx(ANY value, DOUBLE fraction)",
                "ANY[] approx_quantile|approx_percentile|percentile_approx(ANY value, DOUBLE[] fractions)"
            },
            doc = "The exact `quantile_cont` of numbers with a fraction, and `quantile_disc` of any other values.")
    public static Expr approxQuantile(Aggregation call) {
        Type type = call.operand(0).type();
        return quantiles(call, false, Coercion.isNumber(type) && !Coercion.isInteger(type));
    }

    /** The order of WITHIN GROUP is that of the value. */
    private static boolean descends(Aggregation call) {
        return call.order().size() == 1
                && call.order().get(0).descending()
                && call.order().get(0).key().equals(call.operand(0));
    }

    private static boolean canInterpolate(Type type) {
        return Coercion.isNumber(type)
                || EnumSet.range(Kind.DATE, Kind.INTERVAL).contains(type.kind())
                || type.kind() == Kind.UNKNOWN;
    }

    private static Expr quantiles(Aggregation given, boolean descending, boolean continuous) {
        Aggregation call = given.withoutRepeats();
        Object fractions = Boxing.valueOf(
                call.argument(1) instanceof Expr.Constant written
                        ? written
                        : call.invocation().constant(1));
        if (!(fractions instanceof List<?> several)) {
            return quantile(call, fraction(fractions), descending, continuous);
        }
        List<Expr> values = several.stream()
                .map(each -> quantile(call, fraction(each), descending, continuous))
                .toList();
        if (values.isEmpty()) {
            throw JobFailure.user("The list of fractions is empty.", "Give at least one, such as [0.5].");
        }
        return Exprs.when(
                Exprs.isPresent(values.get(0)),
                Packing.pack(Type.listOf(values.get(0).type()), values));
    }

    private static double fraction(@Nullable Object value) {
        if (value instanceof Number number && Math.abs(number.doubleValue()) <= 1) {
            return number.doubleValue();
        }
        throw JobFailure.user(
                "A quantile's fraction cannot be " + Objects.requireNonNullElse(value, "NULL") + ".",
                "Give one from 0 to 1.");
    }

    /** A negative fraction counts from the other end. */
    private static Expr quantile(Aggregation call, double signed, boolean fromTop, boolean continuous) {
        Expr value = call.operand(0);
        double fraction = Math.abs(signed);
        boolean descending = fromTop != signed < 0;
        if (!continuous) {
            return call.percentile(WindowCall.Function.PERCENTILE_DISC, fraction, value, descending);
        }
        if (!canInterpolate(value.type())) {
            throw JobFailure.user(
                    "Nothing lies between two values of type " + SqlTypes.nameOf(value.type()) + ".",
                    "Use quantile_disc.");
        }
        Binder binder = call.binder();
        Expr below = call.percentile(WindowCall.Function.PERCENTILE_BELOW, fraction, value, descending);
        Expr above = call.percentile(WindowCall.Function.PERCENTILE_ABOVE, fraction, value, descending);
        Expr share = binder.call(
                "$quantile_share", call.fold(AggregateCall.Function.COUNT, value), Expr.Constant.of(fraction));
        Type type = value.type().kind() == Kind.DATE ? Type.TIMESTAMP : value.type();
        if (type.kind() == Kind.FLOAT) {
            return binder.cast(binder.call("$between_numbers", below, above, share), type);
        }
        if (type.kind().isFloating() || Coercion.isInteger(type) || type.kind() == Kind.UNKNOWN) {
            return binder.call("$between_numbers", below, above, share);
        }
        String kernel = type.kind().isFixedDecimal()
                ? "$between_decimals"
                : type.kind() == Kind.INTERVAL ? "$between_intervals" : "$between_times";
        return binder.kernel(kernel, type, binder.cast(below, type), binder.cast(above, type), share);
    }

    /** One of those that {@link AggregateCall.Function#QUANTILES} gives. */
    @SqlFunction(value = "ANY $quantile(BLOB quantiles, BIGINT index)", total = true)
    public static long quantileAt(Bytes quantiles, long index) {
        return Words.getLong(quantiles.array(), (int) index * Long.BYTES);
    }

    /** How far the quantile is from the value below it to the one above. */
    @SqlFunction(value = "DOUBLE $quantile_share(BIGINT count, DOUBLE fraction)", total = true)
    public static double share(long count, double fraction) {
        double place = (double) (count - 1) * fraction;
        return place - Math.floor(place);
    }

    @SqlFunction(value = "DOUBLE $between_numbers(DOUBLE below, DOUBLE above, DOUBLE share)", total = true)
    public static double betweenNumbers(double below, double above, double share) {
        return share == 0 ? below : below * (1 - share) + above * share;
    }

    @SqlFunction(value = "ANY $between_times(ANY below, ANY above, DOUBLE share)", total = true)
    public static long betweenTimes(long below, long above, double share) {
        return below == above ? below : Math.round(betweenNumbers((double) below, (double) above, share));
    }

    /** The digits beyond the scale are dropped. */
    @SqlFunction(value = "ANY $between_decimals(ANY below, ANY above, DOUBLE share)", total = true)
    public static BigDecimal betweenDecimals(BigDecimal below, BigDecimal above, double share) {
        BigInteger from = below.unscaledValue();
        BigInteger to = above.unscaledValue();
        return from.bitLength() <= EXACT_BITS && to.bitLength() <= EXACT_BITS
                ? BigDecimal.valueOf(
                        (long) (from.doubleValue() + to.subtract(from).doubleValue() * share), below.scale())
                : below.add(above.subtract(below).multiply(BigDecimal.valueOf(share)))
                        .setScale(below.scale(), RoundingMode.DOWN);
    }

    @SqlFunction(value = "INTERVAL $between_intervals(INTERVAL below, INTERVAL above, DOUBLE share)")
    public static Interval betweenIntervals(Interval below, Interval above, double share) {
        if (share == 0) {
            return below;
        }
        long micros = Math.round(betweenNumbers(microsOf(below), microsOf(above), share));
        long days = micros / Interval.MICROS_PER_DAY;
        return new Interval(
                (int) (days / Interval.DAYS_PER_MONTH),
                (int) (days % Interval.DAYS_PER_MONTH),
                micros % Interval.MICROS_PER_DAY);
    }

    private static double microsOf(Interval length) {
        return ((double) length.months() * Interval.DAYS_PER_MONTH + length.days()) * Interval.MICROS_PER_DAY
                + length.micros();
    }
}
