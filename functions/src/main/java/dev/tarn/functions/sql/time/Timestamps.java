package dev.tarn.functions.sql.time;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.core.scalar.DatePart;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.scalar.ZoneClock;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.util.Locale;

/** Calendar arithmetic on microseconds since 1970, which fails instead of leaving the range. */
final class Timestamps {
    private static final String PARTS =
            "Use one such as 'year', 'quarter', 'month', 'week', 'day', 'hour', 'minute' or 'second'.";

    private Timestamps() {}

    static ZoneClock clockOf(CallSite site) {
        return site.state(call -> new ZoneClock(call.zone()));
    }

    static DatePart partOf(Bytes name, CallSite site) {
        return site.prepared(
                name, text -> DatePart.named(text).orElseThrow(() -> SqlErrors.invalid(noSuchPart(text), PARTS)));
    }

    static DatePart constantPart(Expr.Constant name) {
        return DatePart.named(name.text()).orElseThrow(() -> JobFailure.user(noSuchPart(name.text()), PARTS));
    }

    /** Calls a kernel whose first argument names a unit. If that is a constant, a mistake in it is found before any row is read. */
    static Expr callWithUnit(Invocation call, String kernel) {
        if (call.operand(0) instanceof Expr.Constant unit && !unit.absent()) {
            constantPart(unit);
        }
        return call.call(kernel, call.operands().toArray(Expr[]::new));
    }

    private static String noSuchPart(String name) {
        return Excerpts.quote(name) + " is not a part of a date or time.";
    }

    static String nameOf(DatePart part) {
        return part.name().toLowerCase(Locale.ROOT);
    }

    static boolean isOfClock(DatePart part) {
        return part.isUnit() && part.compareTo(DatePart.HOUR) >= 0;
    }

    /** The unit in which a part is counted, such as days for the day of the week. An ISO year is its own. */
    static DatePart unitOf(Bytes name, CallSite site) {
        DatePart part = partOf(name, site);
        return switch (part) {
            case DAYOFWEEK, ISODOW, DAYOFYEAR, JULIAN -> DatePart.DAY;
            case YEARWEEK -> DatePart.WEEK;
            case EPOCH -> DatePart.SECOND;
            case ERA, TIMEZONE, TIMEZONE_HOUR, TIMEZONE_MINUTE ->
                throw SqlErrors.invalid("Time cannot be counted by " + nameOf(part) + ".", PARTS);
            default -> part;
        };
    }

    static long midnightOf(long date) {
        return multiply(date, Days.MICROS_PER_DAY);
    }

    /** A day that the new month lacks becomes its last. */
    static long plusMonths(long timestamp, long months) {
        if (months == 0) {
            return timestamp;
        }
        int date = Days.of(timestamp);
        long count = add(monthsOf(date), toInt(months));
        long year = Math.floorDiv(count, 12);
        int month = Math.floorMod(count, 12) + 1;
        return add(
                midnightOf(Days.of(year, month, Math.min(Days.dayOfMonth(date), Days.lengthOfMonth(year, month)))),
                Days.timeOfDay(timestamp));
    }

    static long plus(long timestamp, Interval interval) {
        return add(add(plusMonths(timestamp, interval.months()), midnightOf(interval.days())), interval.micros());
    }

    /** Months and days keep the time on the wall clock, however long the days between are. Going back, the time is taken first. */
    static long plus(long instant, Interval interval, ZoneClock clock) {
        long first = interval.months() < 0 || interval.days() < 0 || interval.micros() < 0 ? interval.micros() : 0;
        long moved = add(instant, first);
        if (interval.months() != 0) {
            moved = clock.toInstant(plusMonths(clock.toLocal(moved), interval.months()));
        }
        long offset = clock.offsetAt(moved);
        moved = add(moved, midnightOf(interval.days()));
        return add(
                clock.offsetAt(moved) == offset ? moved : clock.toInstant(moved + offset), interval.micros() - first);
    }

    /** Since January of year 0. */
    static long monthsOf(int date) {
        return Days.year(date) * 12L + Days.month(date) - 1;
    }

    static long add(long left, long right) {
        long sum = left + right;
        if (((left ^ sum) & (right ^ sum)) < 0) {
            throw outOfRange(left + " + " + right);
        }
        return sum;
    }

    static long subtract(long left, long right) {
        return add(left, multiply(right, -1));
    }

    static long multiply(long left, long right) {
        long product = left * right;
        if (Math.multiplyHigh(left, right) != product >> 63) {
            throw outOfRange(left + " * " + right);
        }
        return product;
    }

    static int toInt(long count) {
        if (count != (int) count) {
            throw outOfRange(Long.toString(count));
        }
        return (int) count;
    }

    /** Halves go to the even neighbour. */
    static long nearest(double count) {
        if (!(Math.abs(count) < 0x1p63)) {
            throw outOfRange(Double.toString(count));
        }
        return (long) Math.rint(count);
    }

    static EvaluationException outOfRange(String count) {
        return SqlErrors.invalid(
                "A date, time or interval would be out of range: it needs a count of " + count + ".",
                "Check the unit of the numbers that it is made from.");
    }
}
