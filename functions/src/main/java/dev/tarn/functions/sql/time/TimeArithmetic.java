package dev.tarn.functions.sql.time;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.DatePart;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.scalar.ZoneClock;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.FiniteTimes;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;

/** The operators on dates, times and timestamps. */
@FiniteTimes
public final class TimeArithmetic {
    private TimeArithmetic() {}

    @SqlFunction("DATE add|+(DATE date, INTEGER days)")
    public static int plusDays(int date, long days, CallSite site) {
        if (!Days.isDate(date + days)) {
            throw SqlErrors.overflow(SqlErrors.show(date, 0, site) + " + " + days, Type.DATE);
        }
        return (int) (date + days);
    }

    @SqlFunction("DATE subtract|-(DATE date, INTEGER days)")
    public static int minusDays(int date, long days, CallSite site) {
        return plusDays(date, -days, site);
    }

    @SqlFunction(value = "BIGINT subtract|-(DATE end, DATE start)", total = true)
    public static long daysBetween(long end, long start) {
        return end - start;
    }

    @SqlFunction("TIMESTAMP add|+(DATE date, TIME time)")
    public static long atTime(int date, long time) {
        return Timestamps.add(Timestamps.midnightOf(date), time);
    }

    @SqlFunction("TIMESTAMP add|+(DATE date, INTERVAL interval)")
    public static long datePlus(int date, Bytes interval) {
        return plus(Timestamps.midnightOf(date), interval);
    }

    @SqlFunction("TIMESTAMP add|+(TIMESTAMP time, INTERVAL interval)")
    public static long plus(long time, Bytes interval) {
        return Timestamps.plus(time, Interval.decode(interval));
    }

    @SqlFunction("TIMESTAMPTZ add|+(TIMESTAMPTZ time, INTERVAL interval)")
    public static long zonedPlus(long time, Bytes interval, CallSite site) {
        return Timestamps.plus(time, Interval.decode(interval), Timestamps.clockOf(site));
    }

    @SqlFunction(value = "TIME add|+(TIME time, INTERVAL interval)", total = true)
    public static long aroundTheClock(long time, Bytes interval) {
        return Days.timeOfDay(time + Interval.decode(interval).micros() % Days.MICROS_PER_DAY);
    }

    @SqlFunction({
        "DATE add|+(INTEGER days, DATE date)",
        "TIMESTAMP add|+(TIME time, DATE date)",
        "TIMESTAMP add|+(INTERVAL interval, DATE date)",
        "TIME add|+(INTERVAL interval, TIME time)",
        "TIMESTAMP add|+(INTERVAL interval, TIMESTAMP time)",
        "TIMESTAMPTZ add|+(INTERVAL interval, TIMESTAMPTZ time)",
        "INTERVAL multiply|*(BIGINT factor, INTERVAL interval)",
        "INTERVAL multiply|*(DOUBLE factor, INTERVAL interval)"
    })
    public static Expr commuted(Invocation call) {
        return call.call(call.name(), call.operand(1), call.operand(0));
    }

    @SqlFunction({
        "TIMESTAMP subtract|-(DATE date, INTERVAL interval)",
        "TIME subtract|-(TIME time, INTERVAL interval)",
        "TIMESTAMP subtract|-(TIMESTAMP time, INTERVAL interval)",
        "TIMESTAMPTZ subtract|-(TIMESTAMPTZ time, INTERVAL interval)"
    })
    public static Expr minus(Invocation call) {
        return call.call("+", call.operand(0), call.call("-", call.operand(1)));
    }

    @SqlFunction("INTERVAL subtract|-(TIMESTAMP end, TIMESTAMP start)")
    public static Bytes between(long end, long start, CallSite site) {
        long micros = Timestamps.subtract(end, start);
        return new Interval(0, (int) (micros / Days.MICROS_PER_DAY), micros % Days.MICROS_PER_DAY)
                .appendTo(site.newResult());
    }

    /** Whole days on the wall clock, and the time that is left. */
    @SqlFunction("INTERVAL subtract|-(TIMESTAMPTZ end, TIMESTAMPTZ start)")
    public static Bytes zonedBetween(long end, long start, CallSite site) {
        ZoneClock clock = Timestamps.clockOf(site);
        long first = Math.min(start, end);
        long last = Math.max(start, end);
        int days = (int) Differences.wholeUnits(DatePart.DAY, first, last, clock);
        long rest = last - Timestamps.plus(first, new Interval(0, days, 0), clock);
        return (end < start ? new Interval(0, -days, -rest) : new Interval(0, days, rest)).appendTo(site.newResult());
    }
}
