package dev.tarn.functions.sql.time;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.FiniteTimes;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.time.DayOfWeek;
import java.util.Locale;

/** The functions of dates that only Spark has. */
@FiniteTimes
public final class SparkDates {
    private static final double SECONDS_PER_LONGEST_MONTH = 31 * 24 * 60 * 60;
    private static final double EIGHT_DECIMALS = 1e8;

    private SparkDates() {}

    @SqlFunction(
            value = "DOUBLE months_between(TIMESTAMP end, TIMESTAMP start)",
            doc =
                    "Whole months if both are on the same day of a month, or on the last. Otherwise it has a fraction of 31 days, to 8 decimals.",
            total = true)
    public static double monthsBetween(long end, long start) {
        int last = Days.of(end);
        int first = Days.of(start);
        long months = Timestamps.monthsOf(last) - Timestamps.monthsOf(first);
        int days = Days.dayOfMonth(last) - Days.dayOfMonth(first);
        if (days == 0 || (Days.dayOfMonth(last + 1) == 1 && Days.dayOfMonth(first + 1) == 1)) {
            return (double) months;
        }
        long seconds =
                (days * Days.MICROS_PER_DAY + Days.timeOfDay(end) - Days.timeOfDay(start)) / Days.MICROS_PER_SECOND;
        return Math.round((months + seconds / SECONDS_PER_LONGEST_MONTH) * EIGHT_DECIMALS) / EIGHT_DECIMALS;
    }

    @SqlFunction("DOUBLE months_between(TIMESTAMPTZ end, TIMESTAMPTZ start)")
    public static Expr zonedMonthsBetween(Invocation call) {
        return call.call(
                "months_between",
                call.binder().cast(call.operand(0), Type.TIMESTAMP),
                call.binder().cast(call.operand(1), Type.TIMESTAMP));
    }

    @SqlFunction(
            value = "DATE next_day(DATE date, VARCHAR weekday)",
            doc = "The first later date on that weekday, such as 'Mo', 'Mon' or 'Monday'.")
    public static int nextDay(int date, Bytes weekday, CallSite site) {
        String name = weekday.toString().toUpperCase(Locale.ROOT);
        for (DayOfWeek day : DayOfWeek.values()) {
            if (name.length() >= 2 && day.name().startsWith(name)) {
                return TimeArithmetic.plusDays(
                        date, 1 + Math.floorMod(day.getValue() - Days.dayOfWeek(date) - 1, 7), site);
            }
        }
        throw SqlErrors.invalid(
                Excerpts.quote(weekday.toString()) + " is no day of the week.", "Write one such as 'Monday'.");
    }

    @SqlFunction(value = "INTEGER unix_date(DATE date)", doc = "The days since 1970 began.", total = true)
    public static int unixDate(int date) {
        return date;
    }

    @SqlFunction(value = "DATE date_from_unix_date(INTEGER days)", doc = "The date so many days after 1970 began.")
    public static Expr fromUnixDate(Invocation call) {
        return call.call("+", new Expr.Constant(Type.DATE, false, 0, ""), call.operand(0));
    }

    @SqlFunction(
            value = "ANY timestampadd(VARCHAR unit, ANY count, ANY time)",
            doc = "`date_add`, with a unit that needs no quotes.")
    public static Expr add(Invocation call) {
        return call.binder().call("date_add", call.arguments());
    }

    @SqlFunction(
            value = "BIGINT timestampdiff(VARCHAR unit, ANY start, ANY end)",
            doc = "`date_sub`, with a unit that needs no quotes.")
    public static Expr difference(Invocation call) {
        return call.binder().call("date_sub", call.arguments());
    }
}
