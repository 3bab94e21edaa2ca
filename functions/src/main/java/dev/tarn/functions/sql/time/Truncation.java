package dev.tarn.functions.sql.time;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.DatePart;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.scalar.ZoneClock;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.FiniteTimes;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.time.ZoneOffset;

/** The start of the unit or the bucket in which a time lies. */
@FiniteTimes
public final class Truncation {
    /** Buckets of weeks start on this Monday, and those of months on the first of its month. */
    private static final long ORIGIN = Days.of(2000, 1, 3) * Days.MICROS_PER_DAY;

    private static final ZoneClock UTC = new ZoneClock(ZoneOffset.UTC);

    private Truncation() {}

    @SqlFunction(
            value = {
                "TIMESTAMP date_trunc|datetrunc(VARCHAR unit, DATE time)",
                "TIMESTAMP date_trunc|datetrunc(VARCHAR unit, TIMESTAMP time)",
                "TIMESTAMPTZ date_trunc|datetrunc(VARCHAR unit, TIMESTAMPTZ time)",
                "INTERVAL date_trunc|datetrunc(VARCHAR unit, INTERVAL time)"
            },
            doc = "The start of the year, month, week, day, hour or other unit.")
    public static Expr toUnit(Invocation call) {
        return Timestamps.callWithUnit(call, "$date_trunc");
    }

    @SqlFunction("TIMESTAMP $date_trunc(VARCHAR unit, TIMESTAMP time)")
    public static long ofTimestamp(Bytes unit, long time, CallSite site) {
        return truncate(Timestamps.unitOf(unit, site), time);
    }

    @SqlFunction("TIMESTAMP $date_trunc(VARCHAR unit, DATE time)")
    public static long ofDate(Bytes unit, int date, CallSite site) {
        return ofTimestamp(unit, Timestamps.midnightOf(date), site);
    }

    @SqlFunction("TIMESTAMPTZ $date_trunc(VARCHAR unit, TIMESTAMPTZ time)")
    public static long ofInstant(Bytes unit, long instant, CallSite site) {
        return truncate(Timestamps.unitOf(unit, site), instant, Timestamps.clockOf(site));
    }

    @SqlFunction("INTERVAL $date_trunc(VARCHAR unit, INTERVAL time)")
    public static Bytes ofInterval(Bytes unit, Bytes interval, CallSite site) {
        DatePart part = Timestamps.unitOf(unit, site);
        Interval step = (part == DatePart.ISOYEAR ? DatePart.YEAR : part).length();
        Interval value = Interval.decode(interval);
        Interval kept = step.months() != 0
                ? new Interval(value.months() / step.months() * step.months(), 0, 0)
                : step.days() != 0
                        ? new Interval(value.months(), value.days() / step.days() * step.days(), 0)
                        : new Interval(value.months(), value.days(), value.micros() / step.micros() * step.micros());
        return kept.appendTo(site.newResult());
    }

    static long truncate(DatePart unit, long instant, ZoneClock clock) {
        long offset = clock.offsetAt(instant);
        long local = truncate(unit, Timestamps.add(instant, offset));
        return Timestamps.isOfClock(unit) && unit != DatePart.HOUR ? local - offset : clock.toInstant(local);
    }

    /** Each divisor is written out, since dividing by a constant is much quicker. */
    private static long truncate(DatePart unit, long time) {
        return switch (unit) {
            case MICROSECOND -> time;
            case MILLISECOND -> time - Math.floorMod(time, 1000L);
            case SECOND -> time - Math.floorMod(time, Days.MICROS_PER_SECOND);
            case MINUTE -> time - Math.floorMod(time, Days.MICROS_PER_MINUTE);
            case HOUR -> time - Math.floorMod(time, Days.MICROS_PER_HOUR);
            default -> Timestamps.midnightOf(firstDay(unit, Days.of(time)));
        };
    }

    private static long firstDay(DatePart unit, int date) {
        return switch (unit) {
            case DAY -> date;
            case WEEK -> Days.mondayOf(date);
            case MONTH -> date - Days.dayOfMonth(date) + 1;
            case QUARTER -> Days.of(Days.year(date), (Days.month(date) - 1) / 3 * 3 + 1, 1);
            case ISOYEAR -> Days.startOfIsoYear(Days.isoYear(date));
            default -> {
                long years = unit.length().months() / 12;
                yield Days.of(Days.year(date) / years * years, 1, 1);
            }
        };
    }

    @SqlFunction(
            value = {
                "DATE time_bucket(INTERVAL width, DATE time)",
                "TIMESTAMP time_bucket(INTERVAL width, TIMESTAMP time)",
                "TIMESTAMPTZ time_bucket(INTERVAL width, TIMESTAMPTZ time)"
            },
            doc =
                    "The start of the bucket of that width. Buckets are counted from an origin, or else from Monday 2000-01-03, or January 2000.")
    public static Expr bucket(Invocation call) {
        Type type = call.type(1).kind() == Kind.TIMESTAMP_TZ ? Type.TIMESTAMP_TZ : Type.TIMESTAMP;
        Expr start = type.kind() == Kind.TIMESTAMP_TZ
                ? call.call("time_bucket", call.operand(0), call.operand(1), Expr.Constant.of("UTC"))
                : call.call("time_bucket", call.operand(0), call.operand(1), Expr.Constant.of(type.kind(), ORIGIN));
        return call.binder().cast(start, call.type(1));
    }

    @SqlFunction({
        "DATE time_bucket(INTERVAL width, DATE time, INTERVAL offset)",
        "TIMESTAMP time_bucket(INTERVAL width, TIMESTAMP time, INTERVAL offset)",
        "TIMESTAMPTZ time_bucket(INTERVAL width, TIMESTAMPTZ time, INTERVAL offset)"
    })
    public static Expr shiftedBucket(Invocation call) {
        if (call.type(1).kind() == Kind.TIMESTAMP_TZ) {
            Expr utc = Expr.Constant.of("UTC");
            return call.call(
                    "timezone",
                    utc,
                    call.call(
                            "time_bucket",
                            call.operand(0),
                            call.call("timezone", utc, call.operand(1)),
                            call.operand(2)));
        }
        Expr start = call.call("time_bucket", call.operand(0), call.call("-", call.operand(1), call.operand(2)));
        return call.binder().cast(call.call("+", start, call.operand(2)), call.type(1));
    }

    @SqlFunction("DATE time_bucket(INTERVAL width, DATE time, DATE origin)")
    public static int bucketOfDate(Bytes width, int date, int origin, CallSite site) {
        return Days.of(bucketFrom(width, Timestamps.midnightOf(date), Timestamps.midnightOf(origin), site));
    }

    @SqlFunction({
        "TIMESTAMP time_bucket(INTERVAL width, TIMESTAMP time, TIMESTAMP origin)",
        "TIMESTAMPTZ time_bucket(INTERVAL width, TIMESTAMPTZ time, TIMESTAMPTZ origin)"
    })
    public static long bucketFrom(Bytes width, long time, long origin, CallSite site) {
        return bucket(width, time, origin, UTC, site);
    }

    @SqlFunction("TIMESTAMPTZ time_bucket(INTERVAL width, TIMESTAMPTZ time, VARCHAR zone)")
    public static long bucketIn(Bytes width, long instant, Bytes zone, CallSite site) {
        ZoneClock clock = Zones.clockOf(zone, site);
        return bucket(width, instant, clock.toInstant(ORIGIN), clock, site);
    }

    private static long bucket(Bytes encoded, long time, long origin, ZoneClock clock, CallSite site) {
        Interval width = Interval.decode(encoded);
        if (width.months() > 0 && width.days() == 0 && width.micros() == 0) {
            long month = Timestamps.monthsOf(Days.of(clock.toLocal(time)));
            long first =
                    month - Math.floorMod(month - Timestamps.monthsOf(Days.of(clock.toLocal(origin))), width.months());
            return clock.toInstant(
                    Timestamps.midnightOf(Days.of(Math.floorDiv(first, 12), Math.floorMod(first, 12) + 1, 1)));
        }
        long micros = width.months() == 0 ? Epochs.microsOfInterval(encoded) : 0;
        if (micros <= 0) {
            throw SqlErrors.invalid(
                    "A bucket cannot be " + SqlErrors.show(encoded, 0, site) + " wide.",
                    "Give a positive width, either in months or in days and time.");
        }
        return width.micros() == 0
                ? clock.toInstant(floor(clock.toLocal(time), clock.toLocal(origin), micros))
                : floor(time, origin, micros);
    }

    private static long floor(long time, long origin, long width) {
        return Timestamps.subtract(time, Math.floorMod(Timestamps.subtract(time, origin), width));
    }
}
