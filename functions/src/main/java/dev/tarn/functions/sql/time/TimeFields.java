package dev.tarn.functions.sql.time;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.DatePart;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.FiniteTimes;
import dev.tarn.functions.sql.bind.Invocation;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The fields of dates, times, timestamps and intervals. */
@FiniteTimes
public final class TimeFields {
    private static final Map<String, String> PARTS_OF_ALIASES = Map.of("day_of_month", "day", "week_of_year", "week");
    private static final Set<DatePart> OF_ZONE =
            EnumSet.of(DatePart.TIMEZONE, DatePart.TIMEZONE_HOUR, DatePart.TIMEZONE_MINUTE);
    private static final Set<Kind> WITH_PARTS =
            EnumSet.of(Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMP_TZ, Kind.INTERVAL, Kind.UNKNOWN);
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private TimeFields() {}

    @SqlFunction(
            value = {
                "BIGINT date_part|datepart(VARCHAR part, DATE time)",
                "BIGINT date_part|datepart(VARCHAR part, TIME time)",
                "BIGINT date_part|datepart(VARCHAR part, TIMESTAMP time)",
                "BIGINT date_part|datepart(VARCHAR part, TIMESTAMPTZ time)",
                "BIGINT date_part|datepart(VARCHAR part, INTERVAL time)"
            },
            doc =
                    "A field such as 'year', 'week', 'dow' or 'hour', as extract(year FROM time) gives it. 'epoch' and 'julian' are doubles.")
    public static Expr byArgument(Invocation call) {
        Expr.Constant name = call.constant(0);
        return name.absent()
                ? Expr.Constant.nullOf(Type.DOUBLE)
                : extract(call, Timestamps.constantPart(name), call.operand(1));
    }

    @SqlFunction(
            value = {
                "BIGINT year(ANY time)",
                "BIGINT quarter(ANY time)",
                "BIGINT month(ANY time)",
                "BIGINT day|dayofmonth|day_of_month(ANY time)",
                "BIGINT hour(ANY time)",
                "BIGINT minute(ANY time)",
                "BIGINT second(ANY time)",
                "BIGINT decade(ANY time)",
                "BIGINT century(ANY time)",
                "BIGINT millennium(ANY time)",
                "BIGINT dayofyear|day_of_year|doy(ANY time)"
            },
            doc = "That field of a date, a time or an interval.")
    public static Expr byName(Invocation call) {
        if (!WITH_PARTS.contains(call.type(0).kind())
                && !call.arguments().get(0).isTextLiteral()) {
            throw JobFailure.user(
                    call.name() + " does not take (" + SqlTypes.nameOf(call.type(0)) + ").",
                    "It takes a date, a time, a timestamp or an interval. CAST the argument, or read it with strptime.");
        }
        String name = PARTS_OF_ALIASES.getOrDefault(call.name(), call.name());
        return call.binder()
                .call(
                        "date_part",
                        List.of(
                                Argument.of(Expr.Constant.of(name)),
                                call.arguments().get(0)));
    }

    @SqlFunction(
            value = {"BIGINT millisecond(ANY time)", "BIGINT microsecond(ANY time)"},
            doc = "The seconds of the minute with their fraction, in that unit.")
    public static Expr ofMinute(Invocation call) {
        return byName(call);
    }

    @SqlFunction(
            value = {
                "BIGINT week|weekofyear|week_of_year(ANY time)",
                "BIGINT isoyear|year_of_week|yow(ANY time)",
                "BIGINT yearweek(ANY time)",
                "BIGINT isodow|day_of_week(ANY time)"
            },
            doc = "That field in ISO 8601's weeks, which start on Monday, day 1.")
    public static Expr ofIsoWeek(Invocation call) {
        return byName(call);
    }

    @SqlFunction(value = "BIGINT dayofweek|weekday(ANY time)", doc = "The day of the week, from 0 for Sunday to 6.")
    public static Expr ofWeek(Invocation call) {
        return byName(call);
    }

    @SqlFunction(value = "BIGINT era(ANY time)", doc = "1 from the year 1 on, and 0 before.")
    public static Expr era(Invocation call) {
        return byName(call);
    }

    @SqlFunction(value = "DOUBLE epoch(ANY time)", doc = "The seconds since 1970, or those in a time or an interval.")
    public static Expr epoch(Invocation call) {
        return byName(call);
    }

    @SqlFunction(value = "DOUBLE julian(ANY time)", doc = "The Julian day, counted from midnight.")
    public static Expr julian(Invocation call) {
        return byName(call);
    }

    @SqlFunction(
            value = {"BIGINT timezone(ANY time)", "BIGINT timezone_hour(ANY time)", "BIGINT timezone_minute(ANY time)"},
            doc = "How far the session's zone is ahead of UTC then: in seconds, or its hours and its minutes.")
    public static Expr ofZone(Invocation call) {
        return byName(call);
    }

    private static Expr extract(Invocation call, DatePart part, Expr time) {
        if (!has(time.type().kind(), part)) {
            throw JobFailure.user(
                    "A value of type " + SqlTypes.nameOf(time.type()) + " has no " + Timestamps.nameOf(part) + ".",
                    "Ask for another part, or CAST the value.");
        }
        return switch (part) {
            case EPOCH -> call.call("$epoch", time);
            case JULIAN ->
                call.call(
                        "$julian",
                        time.type().kind() == Kind.DATE ? time : call.binder().cast(time, Type.TIMESTAMP));
            default -> call.call("$date_part", Expr.Constant.of(Timestamps.nameOf(part)), time);
        };
    }

    private static boolean has(Kind kind, DatePart part) {
        return part == DatePart.EPOCH
                || switch (kind) {
                    case DATE -> !OF_ZONE.contains(part);
                    case TIME -> OF_ZONE.contains(part) || Timestamps.isOfClock(part);
                    case INTERVAL -> part.isUnit() && part != DatePart.WEEK;
                    default -> true;
                };
    }

    @SqlFunction(value = "BIGINT $date_part(VARCHAR part, DATE time)", total = true)
    public static long ofDate(Bytes part, int date, CallSite site) {
        return field(Timestamps.partOf(part, site), date, 0);
    }

    @SqlFunction(value = "BIGINT $date_part(VARCHAR part, TIME time)", total = true)
    public static long ofTime(Bytes part, long time, CallSite site) {
        return clockField(Timestamps.partOf(part, site), time);
    }

    @SqlFunction(value = "BIGINT $date_part(VARCHAR part, TIMESTAMP time)", total = true)
    public static long ofTimestamp(Bytes part, long time, CallSite site) {
        return field(Timestamps.partOf(part, site), Days.of(time), Days.timeOfDay(time));
    }

    @SqlFunction(value = "BIGINT $date_part(VARCHAR part, TIMESTAMPTZ time)", total = true)
    public static long ofInstant(Bytes part, long instant, CallSite site) {
        long offset = Timestamps.clockOf(site).offsetAt(instant);
        DatePart wanted = Timestamps.partOf(part, site);
        return switch (wanted) {
            case TIMEZONE -> offset / Days.MICROS_PER_SECOND;
            case TIMEZONE_HOUR -> offset / Days.MICROS_PER_HOUR;
            case TIMEZONE_MINUTE -> offset / Days.MICROS_PER_MINUTE % 60;
            default -> field(wanted, Days.of(instant + offset), Days.timeOfDay(instant + offset));
        };
    }

    @SqlFunction(value = "BIGINT $date_part(VARCHAR part, INTERVAL time)", total = true)
    public static long ofInterval(Bytes part, Bytes interval, CallSite site) {
        Interval value = Interval.decode(interval);
        DatePart wanted = Timestamps.partOf(part, site);
        return switch (wanted) {
            case MILLENNIUM, CENTURY, DECADE, YEAR ->
                value.months() / wanted.length().months();
            case QUARTER -> value.months() % 12 / 3 + 1;
            case MONTH -> value.months() % 12;
            case DAY -> value.days();
            default -> clockField(wanted, value.micros());
        };
    }

    @SqlFunction(value = "DOUBLE $julian(TIMESTAMP time)", total = true)
    public static double julianOfTimestamp(long time) {
        return JULIAN_DAY_OF_1970 + Days.of(time) + (double) Days.timeOfDay(time) / Days.MICROS_PER_DAY;
    }

    @SqlFunction(value = "DOUBLE $julian(DATE time)", total = true)
    public static double julianOfDate(int date) {
        return (double) JULIAN_DAY_OF_1970 + date;
    }

    private static long field(DatePart part, int date, long time) {
        return switch (part) {
            case MILLENNIUM -> ordinalOf(Days.year(date), 1000);
            case CENTURY -> ordinalOf(Days.year(date), 100);
            case DECADE -> Days.year(date) / 10;
            case YEAR -> Days.year(date);
            case QUARTER -> (Days.month(date) + 2) / 3;
            case MONTH -> Days.month(date);
            case WEEK -> Days.isoWeek(date);
            case DAY -> Days.dayOfMonth(date);
            case DAYOFWEEK -> Days.dayOfWeek(date) % 7;
            case ISODOW -> Days.dayOfWeek(date);
            case DAYOFYEAR -> Days.dayOfYear(date);
            case ISOYEAR -> Days.isoYear(date);
            case YEARWEEK ->
                Days.isoYear(date) * 100L + (Days.isoYear(date) > 0 ? Days.isoWeek(date) : -Days.isoWeek(date));
            case ERA -> Days.year(date) > 0 ? 1 : 0;
            default -> clockField(part, time);
        };
    }

    private static long clockField(DatePart part, long time) {
        return switch (part) {
            case HOUR -> time / Days.MICROS_PER_HOUR;
            case MINUTE -> time / Days.MICROS_PER_MINUTE % 60;
            case SECOND -> time / Days.MICROS_PER_SECOND % 60;
            case MILLISECOND -> time % Days.MICROS_PER_MINUTE / 1000;
            case MICROSECOND -> time % Days.MICROS_PER_MINUTE;
            default -> 0;
        };
    }

    /** There is no century 0. */
    private static int ordinalOf(int year, int years) {
        return year > 0 ? (year - 1) / years + 1 : year / years - 1;
    }
}
