package dev.tarn.functions.sql.time;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.DatePart;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.scalar.TimePattern;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.functions.sql.bind.FiniteTimes;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;

/** Dates and times from their fields, and what the calendar says of a date. */
@FiniteTimes
public final class Calendars {
    private Calendars() {}

    @SqlFunction(value = "DATE make_date(BIGINT year, BIGINT month, BIGINT day)", doc = "The date with these fields.")
    public static long makeDate(long year, long month, long day) {
        if (!Days.exists(year, month, day)) {
            throw SqlErrors.invalid(
                    "There is no date " + year + "-" + month + "-" + day + ".",
                    "Give the year, the month and the day, in that order.");
        }
        return Days.of(year, (int) month, (int) day);
    }

    @SqlFunction(
            value = "TIME make_time(BIGINT hour, BIGINT minute, DOUBLE seconds)",
            doc = "The time of day with these fields.")
    public static long makeTime(long hour, long minute, double seconds) {
        long time = hour * Days.MICROS_PER_HOUR
                + minute * Days.MICROS_PER_MINUTE
                + Math.round(seconds * Days.MICROS_PER_SECOND);
        if (hour < 0
                || hour > 24
                || minute < 0
                || minute >= 60
                || !(seconds >= 0 && seconds < 61)
                || time > Days.MICROS_PER_DAY) {
            throw SqlErrors.invalid(
                    "There is no time " + hour + ":" + minute + ":" + seconds + ".",
                    "For a span of time, use an INTERVAL.");
        }
        return time;
    }

    @SqlFunction(
            value =
                    "TIMESTAMP make_timestamp(BIGINT year, BIGINT month, BIGINT day, BIGINT hour, BIGINT minute, DOUBLE seconds)",
            doc = "The timestamp with these fields.")
    public static long makeTimestamp(long year, long month, long day, long hour, long minute, double seconds) {
        return Timestamps.add(Timestamps.midnightOf(makeDate(year, month, day)), makeTime(hour, minute, seconds));
    }

    @SqlFunction(
            value = {
                "TIMESTAMPTZ make_timestamptz(BIGINT year, BIGINT month, BIGINT day, BIGINT hour, BIGINT minute, DOUBLE seconds)",
                "TIMESTAMPTZ make_timestamptz(BIGINT year, BIGINT month, BIGINT day, BIGINT hour, BIGINT minute, DOUBLE seconds, VARCHAR zone)"
            },
            doc = "The instant with these fields, in that zone or the session's.")
    public static Expr makeInstant(Invocation call) {
        Expr local = call.binder().call("make_timestamp", call.arguments().subList(0, 6));
        return call.operands().size() == 6
                ? call.binder().cast(local, Type.TIMESTAMP_TZ)
                : call.call("timezone", call.operand(6), local);
    }

    @SqlFunction(value = "DATE date|to_date(ANY value)", doc = "The value cast to a date.")
    public static Expr toDate(Invocation call) {
        return call.binder().cast(call.operand(0), Type.DATE);
    }

    @SqlFunction(value = "DATE last_day|last_day_of_month(DATE date)", doc = "The last day of the month.", total = true)
    public static int lastDay(int date) {
        return date - Days.dayOfMonth(date) + Days.lengthOfMonth(Days.year(date), Days.month(date));
    }

    @SqlFunction(value = "BIGINT days_in_month(DATE date)", doc = "How many days the month has.", total = true)
    public static long daysInMonth(int date) {
        return Days.lengthOfMonth(Days.year(date), Days.month(date));
    }

    @SqlFunction(value = "VARCHAR dayname(DATE date)", doc = "The day of the week, in English.", total = true)
    public static Bytes dayName(int date, CallSite site) {
        return site.newResult().append(TimePattern.DAY_NAMES.get(Days.dayOfWeek(date) - 1));
    }

    @SqlFunction(value = "VARCHAR monthname(DATE date)", doc = "The month, in English.", total = true)
    public static Bytes monthName(int date, CallSite site) {
        return site.newResult().append(TimePattern.MONTH_NAMES.get(Days.month(date) - 1));
    }

    @SqlFunction({
        "DATE last_day|last_day_of_month(TIMESTAMP time)",
        "DATE last_day|last_day_of_month(TIMESTAMPTZ time)",
        "BIGINT days_in_month(TIMESTAMP time)",
        "BIGINT days_in_month(TIMESTAMPTZ time)",
        "VARCHAR dayname(TIMESTAMP time)",
        "VARCHAR dayname(TIMESTAMPTZ time)",
        "VARCHAR monthname(TIMESTAMP time)",
        "VARCHAR monthname(TIMESTAMPTZ time)"
    })
    public static Expr ofItsDate(Invocation call) {
        return call.call(call.name(), toDate(call));
    }

    @SqlFunction(value = "ANY date_add(ANY time, ANY amount)", doc = "The same as time + amount.")
    public static Expr add(Invocation call) {
        return call.binder().call("+", call.arguments());
    }

    @SqlFunction(
            value = {
                "DATE date_add|dateadd(VARCHAR unit, BIGINT count, DATE time)",
                "TIME date_add|dateadd(VARCHAR unit, BIGINT count, TIME time)",
                "TIMESTAMP date_add|dateadd(VARCHAR unit, BIGINT count, TIMESTAMP time)",
                "TIMESTAMPTZ date_add|dateadd(VARCHAR unit, BIGINT count, TIMESTAMPTZ time)"
            },
            doc = "Adds so many units, and keeps the type.")
    public static Expr addUnits(Invocation call) {
        DatePart unit = Timestamps.constantPart(call.constant(0));
        Kind kind = call.type(2).kind();
        if (!unit.isUnit() || kind == (Timestamps.isOfClock(unit) ? Kind.DATE : Kind.TIME)) {
            throw JobFailure.user(
                    "A " + kind.keyword() + " cannot be moved by the " + Timestamps.nameOf(unit) + ".",
                    "Use another unit, or add an INTERVAL.");
        }
        Expr amount = call.call("$units", call.operand(1), Boxing.constantOf(unit.length(), Type.INTERVAL));
        return call.binder().cast(call.call("+", call.operand(2), amount), call.type(2));
    }

    @SqlFunction(
            value = "DATE add_months(DATE date, BIGINT months)",
            doc = "Adds months. A day that the new month lacks becomes its last.")
    public static int addMonths(int date, long months) {
        return Days.of(Timestamps.plusMonths(Timestamps.midnightOf(date), months));
    }
}
