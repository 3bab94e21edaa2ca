package dev.tarn.functions.sql.aggregate;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.function.SqlLibrary;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import java.math.BigInteger;
import java.util.function.IntFunction;

/** Counts, sums, averages and the like. */
public final class Totals {
    private Totals() {}

    @SqlFunction(
            value = {"BIGINT count|count_star()", "BIGINT count(ANY value)"},
            doc = "The number of rows, or of values that are not null.")
    public static Expr count(Aggregation call) {
        boolean ofRows = call.argumentCount() == 0
                || (!call.distinct() && call.operand(0) instanceof Expr.Constant constant && !constant.absent());
        return Exprs.orElse(
                ofRows
                        ? call.countRows()
                        : call.fold(
                                AggregateCall.Function.COUNT,
                                call.distinct() ? call.operand(0).asKey() : call.operand(0)),
                Exprs.bigint(0));
    }

    @SqlFunction(
            value = "HUGEINT count_if|countif(BOOLEAN condition)",
            doc = "The number of rows for which the condition is true, or null if it is null for all.")
    public static Expr countIf(Aggregation call) {
        return call.fold(AggregateCall.Function.WIDE_SUM, call.operand(0));
    }

    @SqlFunction(
            value = {
                "HUGEINT sum(BIGINT value)",
                "HUGEINT sum(UBIGINT value)",
                "HUGEINT sum(HUGEINT value)",
                "HUGEINT sum(BOOLEAN value)",
                "DECIMAL sum(DECIMAL value)",
                "DOUBLE sum(DOUBLE value)"
            },
            doc = "The sum. That of decimals has 38 digits and their scale.")
    public static Expr sum(Aggregation call) {
        Expr value = call.argument(0);
        if (!call.distinct() && isShifted(value)) {
            // Sums that differ only in the constant then share their work.
            var shifted = (Expr.Apply) value;
            Binder binder = call.binder();
            Expr count = binder.cast(call.fold(AggregateCall.Function.COUNT, shifted.operand(0)), Type.HUGEINT);
            return binder.call(
                    "+",
                    call.fold(AggregateCall.Function.WIDE_SUM, shifted.operand(0)),
                    binder.call("*", count, shifted.operand(1)));
        }
        return call.fold(
                value.type().kind().isFloating() ? AggregateCall.Function.SUM : AggregateCall.Function.WIDE_SUM, value);
    }

    /** Whether it adds a constant to an integer. */
    private static boolean isShifted(Expr value) {
        return value instanceof Expr.Apply sum
                && sum.type().kind().isIntegral()
                && sum.detail() instanceof Detail.Function function
                && SqlLibrary.find(function).names().contains("+")
                && sum.operands().size() == 2
                && sum.operand(1) instanceof Expr.Constant;
    }

    @SqlFunction(
            value = {
                "DOUBLE avg|mean(BIGINT value)",
                "DOUBLE avg|mean(HUGEINT value)",
                "DOUBLE avg|mean(DECIMAL value)",
                "DOUBLE avg|mean(DOUBLE value)"
            },
            doc = "The average.")
    public static Expr avg(Aggregation call) {
        Expr value = call.argument(0);
        return call.fold(
                value.type().kind().isFloating() ? AggregateCall.Function.AVG : AggregateCall.Function.MEAN, value);
    }

    @SqlFunction({
        "TIMESTAMP avg|mean(TIMESTAMP value)",
        "TIMESTAMPTZ avg|mean(TIMESTAMPTZ value)",
        "TIME avg|mean(TIME value)"
    })
    public static Expr avgOfMoments(Aggregation call) {
        Type type = call.operand(0).type();
        Expr micros = new Expr.Apply(Op.CAST, Type.LONG.withNullable(type.nullable()), call.operand(0));
        return call.binder()
                .kernel(
                        "$mean_moment",
                        type,
                        call.fold(AggregateCall.Function.WIDE_SUM, micros),
                        call.fold(AggregateCall.Function.COUNT, micros));
    }

    /** As in DuckDB, it is rounded to the nearest microsecond after 1970, and up before. */
    @SqlFunction(value = "ANY $mean_moment(HUGEINT micros, BIGINT count)", total = true)
    public static long meanMoment(Bytes micros, long count) {
        BigInteger[] share = LongDecimals.decode(micros.array(), 0).divideAndRemainder(BigInteger.valueOf(count));
        return share[0].longValue() + (share[1].longValue() > count / 2 ? 1 : 0);
    }

    @SqlFunction("INTERVAL avg|mean(INTERVAL value)")
    public static Expr avgOfIntervals(Aggregation given) {
        Aggregation call = given.withoutRepeats();
        IntFunction<Expr> sumOfPart = part -> call.fold(
                AggregateCall.Function.SUM,
                call.binder().call("$interval_part", call.operand(0), Expr.Constant.of(Kind.INT, part)));
        return call.binder()
                .call(
                        "$mean_interval",
                        sumOfPart.apply(0),
                        sumOfPart.apply(1),
                        sumOfPart.apply(2),
                        call.fold(AggregateCall.Function.COUNT, call.operand(0)));
    }

    @SqlFunction(value = "BIGINT $interval_part(INTERVAL value, INTEGER part)", total = true)
    public static long intervalPart(Interval value, int part) {
        return part == 0 ? value.months() : part == 1 ? value.days() : value.micros();
    }

    /** What is left of each part goes to the next. DuckDB adds what is left of the microseconds to the result. */
    @SqlFunction(
            value = "INTERVAL $mean_interval(BIGINT months, BIGINT days, BIGINT micros, BIGINT count)",
            total = true)
    public static Interval meanInterval(long months, long days, long micros, long count) {
        long daysOfMonths = months % count * Interval.DAYS_PER_MONTH;
        long ofDays = BigInteger.valueOf(days % count + daysOfMonths % count)
                .multiply(BigInteger.valueOf(Interval.MICROS_PER_DAY))
                .divide(BigInteger.valueOf(count))
                .longValue();
        return new Interval(
                (int) (months / count),
                (int) (days / count + daysOfMonths / count),
                ofDays + micros / count + micros % count);
    }

    @SqlFunction(value = "DOUBLE product(DOUBLE value)", doc = "The product.")
    public static Expr product(Aggregation call) {
        return call.fold(AggregateCall.Function.PRODUCT, call.operand(0));
    }

    @SqlFunction(value = "DOUBLE geometric_mean|geomean(DOUBLE value)", doc = "The geometric mean of positive numbers.")
    public static Expr geometricMean(Aggregation call) {
        return call.binder()
                .call("exp", call.fold(AggregateCall.Function.AVG, call.binder().call("ln", call.operand(0))));
    }

    @SqlFunction(
            value = "BOOLEAN bool_and|every(BOOLEAN condition)",
            doc = "Whether the condition is true wherever it is not null.")
    public static Expr boolAnd(Aggregation call) {
        return call.fold(AggregateCall.Function.MIN, call.operand(0));
    }

    @SqlFunction(value = "BOOLEAN bool_or(BOOLEAN condition)", doc = "Whether the condition is true for any row.")
    public static Expr boolOr(Aggregation call) {
        return call.fold(AggregateCall.Function.MAX, call.operand(0));
    }

    @SqlFunction(
            value = {"BIGINT bit_and|bitwise_and_agg(BIGINT value)", "UBIGINT bit_and|bitwise_and_agg(UBIGINT value)"},
            doc = "The bits that all the integers have, in their own type.")
    public static Expr bitAnd(Aggregation call) {
        return call.fold(AggregateCall.Function.BIT_AND, call.argument(0));
    }

    @SqlFunction(
            value = {"BIGINT bit_or|bitwise_or_agg(BIGINT value)", "UBIGINT bit_or|bitwise_or_agg(UBIGINT value)"},
            doc = "The bits that any of the integers has, in their own type.")
    public static Expr bitOr(Aggregation call) {
        return call.fold(AggregateCall.Function.BIT_OR, call.argument(0));
    }

    @SqlFunction(
            value = {"BIGINT bit_xor|bitwise_xor_agg(BIGINT value)", "UBIGINT bit_xor|bitwise_xor_agg(UBIGINT value)"},
            doc = "The bits that an odd number of the integers have, in their own type.")
    public static Expr bitXor(Aggregation call) {
        return call.fold(AggregateCall.Function.BIT_XOR, call.argument(0));
    }
}
