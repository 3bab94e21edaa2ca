package dev.tarn.functions.sql.time;

import static dev.tarn.functions.sql.time.Timestamps.nearest;
import static dev.tarn.functions.sql.time.Timestamps.toInt;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.DatePart;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;

/** Making intervals, and their own arithmetic. */
public final class Intervals {
    private static final int SECONDS_PER_DAY = 86_400;

    private Intervals() {}

    @SqlFunction(
            value = {
                "INTERVAL to_millennia(BIGINT count)",
                "INTERVAL to_centuries(BIGINT count)",
                "INTERVAL to_decades(BIGINT count)",
                "INTERVAL to_years(BIGINT count)",
                "INTERVAL to_quarters(BIGINT count)",
                "INTERVAL to_months(BIGINT count)",
                "INTERVAL to_weeks(BIGINT count)",
                "INTERVAL to_days(BIGINT count)",
                "INTERVAL to_hours(BIGINT count)",
                "INTERVAL to_minutes(BIGINT count)",
                "INTERVAL to_microseconds(BIGINT count)"
            },
            doc = "An interval of so many units.")
    public static Expr ofCount(Invocation call) {
        Interval unit = DatePart.named(call.name().substring("to_".length()))
                .orElseThrow()
                .length();
        return call.call("$units", call.operand(0), Boxing.constantOf(unit, Type.INTERVAL));
    }

    @SqlFunction("INTERVAL $units(BIGINT count, INTERVAL unit)")
    public static Bytes units(long count, Bytes unit, CallSite site) {
        return multiply(unit, count, site);
    }

    @SqlFunction(value = "INTERVAL to_seconds(DOUBLE count)", doc = "An interval of so many seconds.")
    public static Bytes ofSeconds(double count, CallSite site) {
        return new Interval(0, 0, nearest(count * Days.MICROS_PER_SECOND)).appendTo(site.newResult());
    }

    @SqlFunction(value = "INTERVAL to_milliseconds(DOUBLE count)", doc = "An interval of so many milliseconds.")
    public static Bytes ofMilliseconds(double count, CallSite site) {
        return new Interval(0, 0, nearest(count * 1000)).appendTo(site.newResult());
    }

    @SqlFunction("INTERVAL add|+(INTERVAL left, INTERVAL right)")
    public static Bytes add(Bytes left, Bytes right, CallSite site) {
        Interval one = Interval.decode(left);
        Interval other = Interval.decode(right);
        return of(
                (long) one.months() + other.months(),
                (long) one.days() + other.days(),
                Timestamps.add(one.micros(), other.micros()),
                site);
    }

    @SqlFunction("INTERVAL subtract|-(INTERVAL left, INTERVAL right)")
    public static Bytes subtract(Bytes left, Bytes right, CallSite site) {
        Interval one = Interval.decode(left);
        Interval other = Interval.decode(right);
        return of(
                (long) one.months() - other.months(),
                (long) one.days() - other.days(),
                Timestamps.subtract(one.micros(), other.micros()),
                site);
    }

    @SqlFunction("INTERVAL -(INTERVAL interval)")
    public static Bytes negate(Bytes interval, CallSite site) {
        return multiply(interval, -1, site);
    }

    @SqlFunction("INTERVAL multiply|*(INTERVAL interval, BIGINT factor)")
    public static Bytes multiply(Bytes interval, long factor, CallSite site) {
        Interval parts = Interval.decode(interval);
        return of(
                Timestamps.multiply(parts.months(), factor),
                Timestamps.multiply(parts.days(), factor),
                Timestamps.multiply(parts.micros(), factor),
                site);
    }

    /** The fraction of a month goes to the days, and that of a day to the time. Each is rounded to a millionth on its way. */
    @SqlFunction("INTERVAL multiply|*(INTERVAL interval, DOUBLE factor)")
    public static Bytes scale(Bytes interval, double factor, CallSite site) {
        Interval parts = Interval.decode(interval);
        double months = parts.months() * factor;
        double days = parts.days() * factor;
        double daysOfMonths = toMillionths(months % 1 * Interval.DAYS_PER_MONTH);
        double seconds = toMillionths((days % 1 + daysOfMonths - (long) daysOfMonths) * SECONDS_PER_DAY);
        return of(
                (long) months,
                Timestamps.add((long) days, (long) daysOfMonths + (long) (seconds / SECONDS_PER_DAY)),
                nearest(parts.micros() * factor + seconds % SECONDS_PER_DAY * Days.MICROS_PER_SECOND),
                site);
    }

    @SqlFunction("INTERVAL /(INTERVAL interval, DOUBLE divisor)")
    public static Bytes divide(Bytes interval, double divisor, CallSite site) {
        if (divisor == 0) {
            throw SqlErrors.divisionByZero(SqlErrors.show(interval, 0, site));
        }
        return scale(interval, 1 / divisor, site);
    }

    private static double toMillionths(double value) {
        return Math.rint(value * 1e6) / 1e6;
    }

    private static Bytes of(long months, long days, long micros, CallSite site) {
        return new Interval(toInt(months), toInt(days), micros).appendTo(site.newResult());
    }
}
