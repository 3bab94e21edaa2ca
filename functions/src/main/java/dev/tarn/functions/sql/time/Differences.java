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
import java.time.ZoneOffset;

/** How far apart two times are. */
@FiniteTimes
public final class Differences {
    private static final ZoneClock UTC = new ZoneClock(ZoneOffset.UTC);

    private Differences() {}

    @SqlFunction(
            value = {
                "BIGINT date_diff|datediff(VARCHAR unit, DATE start, DATE end)",
                "BIGINT date_diff|datediff(VARCHAR unit, TIME start, TIME end)",
                "BIGINT date_diff|datediff(VARCHAR unit, TIMESTAMP start, TIMESTAMP end)",
                "BIGINT date_diff|datediff(VARCHAR unit, TIMESTAMPTZ start, TIMESTAMPTZ end)"
            },
            doc =
                    "How many boundaries of the unit lie between them, so 31 December to 1 January is a year. Weeks are whole sevens of days.")
    public static Expr countBoundaries(Invocation call) {
        return Timestamps.callWithUnit(call, "$date_diff");
    }

    @SqlFunction(
            value = {
                "BIGINT date_sub|datesub(VARCHAR unit, TIME start, TIME end)",
                "BIGINT date_sub|datesub(VARCHAR unit, TIMESTAMP start, TIMESTAMP end)",
                "BIGINT date_sub|datesub(VARCHAR unit, TIMESTAMPTZ start, TIMESTAMPTZ end)"
            },
            doc = "How many whole units lie between them.")
    public static Expr countWholeUnits(Invocation call) {
        return Timestamps.callWithUnit(call, "$date_sub");
    }

    @SqlFunction("BIGINT $date_diff(VARCHAR unit, TIMESTAMP start, TIMESTAMP end)")
    public static long boundaries(Bytes unit, long start, long end, CallSite site) {
        return boundaries(Timestamps.unitOf(unit, site), start, end);
    }

    @SqlFunction("BIGINT $date_diff(VARCHAR unit, DATE start, DATE end)")
    public static long boundariesOfDates(Bytes unit, int start, int end, CallSite site) {
        return boundaries(unit, Timestamps.midnightOf(start), Timestamps.midnightOf(end), site);
    }

    @SqlFunction("BIGINT $date_diff(VARCHAR unit, TIME start, TIME end)")
    public static long boundariesOfTimes(Bytes unit, long start, long end, CallSite site) {
        return boundaries(clockUnitOf(unit, site), start, end);
    }

    @SqlFunction("BIGINT $date_diff(VARCHAR unit, TIMESTAMPTZ start, TIMESTAMPTZ end)")
    public static long boundariesOfInstants(Bytes unit, long start, long end, CallSite site) {
        DatePart part = Timestamps.unitOf(unit, site);
        ZoneClock clock = Timestamps.clockOf(site);
        return Timestamps.isOfClock(part)
                ? Timestamps.subtract(Truncation.truncate(part, end, clock), Truncation.truncate(part, start, clock))
                        / part.length().micros()
                : boundaries(part, clock.toLocal(start), clock.toLocal(end));
    }

    @SqlFunction(
            value = {
                "BIGINT date_diff|datediff(DATE end, DATE start)",
                "BIGINT date_diff|datediff(TIMESTAMPTZ end, TIMESTAMPTZ start)"
            },
            doc = "With two arguments, as in Spark: the days from the second to the first.")
    public static Expr days(Invocation call) {
        return call.call(
                "-",
                call.binder().cast(call.operand(0), Type.DATE),
                call.binder().cast(call.operand(1), Type.DATE));
    }

    private static long boundaries(DatePart unit, long start, long end) {
        if (Timestamps.isOfClock(unit)) {
            long micros = unit.length().micros();
            return Timestamps.subtract(Math.floorDiv(end, micros), Math.floorDiv(start, micros));
        }
        int first = Days.of(start);
        int last = Days.of(end);
        int months = unit.length().months();
        return switch (unit) {
            case DAY -> last - first;
            case WEEK -> (last - first) / 7;
            case ISOYEAR -> Days.isoYear(last) - Days.isoYear(first);
            case MONTH, QUARTER -> Timestamps.monthsOf(last) / months - Timestamps.monthsOf(first) / months;
            default -> Days.year(last) / (months / 12) - Days.year(first) / (months / 12);
        };
    }

    @SqlFunction("BIGINT $date_sub(VARCHAR unit, TIMESTAMP start, TIMESTAMP end)")
    public static long wholeUnits(Bytes unit, long start, long end, CallSite site) {
        DatePart part = Timestamps.unitOf(unit, site);
        return start <= end ? wholeUnits(part, start, end, UTC) : -wholeUnits(part, end, start, UTC);
    }

    @SqlFunction("BIGINT $date_sub(VARCHAR unit, TIME start, TIME end)")
    public static long wholeUnitsOfTimes(Bytes unit, long start, long end, CallSite site) {
        return wholeUnits(clockUnitOf(unit, site), start, end, UTC);
    }

    @SqlFunction("BIGINT $date_sub(VARCHAR unit, TIMESTAMPTZ start, TIMESTAMPTZ end)")
    public static long wholeUnitsOfInstants(Bytes unit, long start, long end, CallSite site) {
        return wholeUnits(Timestamps.unitOf(unit, site), start, end, Timestamps.clockOf(site));
    }

    @SqlFunction(value = "ANY date_sub(ANY time, ANY amount)", doc = "With two arguments, as in Spark: time - amount.")
    public static Expr minus(Invocation call) {
        return call.binder().call("-", call.arguments());
    }

    /** How many steps can be taken from the start towards the end without passing it. */
    static long wholeUnits(DatePart unit, long start, long end, ZoneClock clock) {
        if (Timestamps.isOfClock(unit)) {
            return Timestamps.subtract(end, start) / unit.length().micros();
        }
        Interval step = (unit == DatePart.ISOYEAR ? DatePart.YEAR : unit).length();
        boolean inMonths = step.months() != 0;
        int direction = end < start ? -1 : 1;
        int count =
                (int) boundaries(inMonths ? DatePart.MONTH : DatePart.DAY, clock.toLocal(start), clock.toLocal(end));
        while (count != 0
                && direction
                                * Long.compare(
                                        Timestamps.plus(
                                                start,
                                                new Interval(inMonths ? count : 0, inMonths ? 0 : count, 0),
                                                clock),
                                        end)
                        > 0) {
            count -= direction;
        }
        return count / (step.months() + step.days());
    }

    private static DatePart clockUnitOf(Bytes name, CallSite site) {
        DatePart unit = Timestamps.unitOf(name, site);
        if (!Timestamps.isOfClock(unit)) {
            throw SqlErrors.invalid(
                    "A TIME has no " + Timestamps.nameOf(unit) + ".", "Count hours, or something shorter.");
        }
        return unit;
    }

    @SqlFunction(
            value = "INTERVAL age(TIMESTAMP end, TIMESTAMP start)",
            doc = "The years, months, days and time between them, or from the one argument to today.",
            total = true)
    public static Bytes age(long end, long start, CallSite site) {
        return age(end, start, end < start).appendTo(site.newResult());
    }

    @SqlFunction(value = "INTERVAL age(TIMESTAMPTZ end, TIMESTAMPTZ start)", total = true)
    public static Bytes zonedAge(long end, long start, CallSite site) {
        ZoneClock clock = Timestamps.clockOf(site);
        return age(clock.toLocal(end), clock.toLocal(start), end < start).appendTo(site.newResult());
    }

    @SqlFunction({"INTERVAL age(TIMESTAMP start)", "INTERVAL age(TIMESTAMPTZ start)"})
    public static Expr ageToday(Invocation call) {
        return call.call("age", call.call("current_date"), call.operand(0));
    }

    /** Subtracts field by field. A month that is borrowed is as long as the earlier date's. */
    private static Interval age(long end, long start, boolean isNegative) {
        long first = isNegative ? end : start;
        long last = isNegative ? start : end;
        int from = Days.of(first);
        long time = Days.timeOfDay(last) - Days.timeOfDay(first);
        int days = Days.dayOfMonth(Days.of(last)) - Days.dayOfMonth(from) - (time < 0 ? 1 : 0);
        int months = (int) (Timestamps.monthsOf(Days.of(last)) - Timestamps.monthsOf(from)) - (days < 0 ? 1 : 0);
        int sign = isNegative ? -1 : 1;
        return new Interval(
                sign * months,
                sign * (days < 0 ? days + Days.lengthOfMonth(Days.year(from), Days.month(from)) : days),
                sign * Days.timeOfDay(time));
    }
}
