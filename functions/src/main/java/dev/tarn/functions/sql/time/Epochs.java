package dev.tarn.functions.sql.time;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.type.Kind;
import dev.tarn.functions.sql.bind.FiniteTimes;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.cast.NumberCasts;

/** Timestamps as counts since 1970, and back. */
@FiniteTimes
public final class Epochs {
    private static final long SECONDS_PER_DAY = 86_400;

    private Epochs() {}

    @SqlFunction(
            value = {"DOUBLE $epoch(TIMESTAMP time)", "DOUBLE $epoch(TIMESTAMPTZ time)", "DOUBLE $epoch(TIME time)"},
            total = true)
    public static double seconds(long micros) {
        return (double) micros / Days.MICROS_PER_SECOND;
    }

    @SqlFunction(value = "DOUBLE $epoch(DATE time)", total = true)
    public static double secondsOfDate(int date) {
        return (double) (date * SECONDS_PER_DAY);
    }

    /** A year has 365¼ days, and any other month 30. */
    @SqlFunction(value = "DOUBLE $epoch(INTERVAL time)", total = true)
    public static double secondsOfInterval(Bytes interval) {
        Interval value = Interval.decode(interval);
        int years = value.months() / 12;
        return (years * 365.25 + value.months() % 12 * Interval.DAYS_PER_MONTH + value.days()) * SECONDS_PER_DAY
                + seconds(value.micros());
    }

    @SqlFunction(
            value = {
                "BIGINT epoch_us|unix_micros(TIMESTAMP time)",
                "BIGINT epoch_us|unix_micros(TIMESTAMPTZ time)",
                "BIGINT epoch_us|unix_micros(TIME time)"
            },
            doc = "The microseconds since 1970.",
            total = true)
    public static long micros(long micros) {
        return micros;
    }

    @SqlFunction("BIGINT epoch_us|unix_micros(INTERVAL time)")
    public static long microsOfInterval(Bytes interval) {
        Interval value = Interval.decode(interval);
        return Timestamps.add(
                Timestamps.midnightOf((long) value.months() * Interval.DAYS_PER_MONTH + value.days()), value.micros());
    }

    @SqlFunction(
            value = {"BIGINT epoch_ms|unix_millis(TIMESTAMP time)", "BIGINT epoch_ms|unix_millis(TIMESTAMPTZ time)"},
            doc = "The milliseconds since 1970. Given a number, it is the timestamp that so many give.",
            total = true)
    public static long millis(long micros) {
        return NumberCasts.divideRounding(micros, 1000);
    }

    @SqlFunction(value = "BIGINT epoch_ms|unix_millis(TIME time)", total = true)
    public static long millisOfTime(long micros) {
        return micros / 1000;
    }

    @SqlFunction("BIGINT epoch_ms|unix_millis(INTERVAL time)")
    public static long millisOfInterval(Bytes interval) {
        return (microsOfInterval(interval) - Interval.decode(interval).micros() % 1000) / 1000;
    }

    @SqlFunction(
            value = {
                "BIGINT epoch_ns(TIMESTAMP time)",
                "BIGINT epoch_ns(TIMESTAMPTZ time)",
                "BIGINT epoch_ns(TIME time)",
                "BIGINT epoch_ns(INTERVAL time)"
            },
            doc = "The nanoseconds since 1970.")
    public static Expr nanos(Invocation call) {
        return call.call("*", call.call("epoch_us", call.operand(0)), Expr.Constant.of(Kind.LONG, 1000));
    }

    @SqlFunction(
            value = "DOUBLE to_unixtime(TIMESTAMPTZ time)",
            doc = "The seconds since 1970, with their fraction.",
            total = true)
    public static double unixTime(long micros) {
        return seconds(micros);
    }

    @SqlFunction(
            value = "BIGINT unix_timestamp|unix_seconds(TIMESTAMPTZ time)",
            doc = "The whole seconds since 1970.",
            total = true)
    public static long wholeSeconds(long micros) {
        return Math.floorDiv(micros, Days.MICROS_PER_SECOND);
    }

    @SqlFunction(
            value = "TIMESTAMPTZ to_timestamp|from_unixtime|timestamp_seconds(DOUBLE seconds)",
            doc = "The instant so many seconds after 1970 began in UTC.")
    public static long fromSeconds(double seconds) {
        return Timestamps.nearest(seconds * Days.MICROS_PER_SECOND);
    }

    @SqlFunction(
            value = {
                "TIMESTAMP make_timestamp_ms(BIGINT milliseconds)",
                "TIMESTAMP epoch_ms(BIGINT milliseconds)",
                "TIMESTAMPTZ timestamp_millis(BIGINT milliseconds)"
            },
            doc = "The timestamp so many milliseconds after 1970 began.")
    public static long fromMillis(long millis) {
        return Timestamps.multiply(millis, 1000);
    }

    @SqlFunction(
            value = {
                "TIMESTAMP make_timestamp(BIGINT microseconds)",
                "TIMESTAMPTZ make_timestamptz(BIGINT microseconds)",
                "TIMESTAMPTZ timestamp_micros(BIGINT microseconds)"
            },
            doc = "The timestamp so many microseconds after 1970 began.")
    public static long fromMicros(long micros) {
        if (micros == Long.MAX_VALUE || micros <= -Long.MAX_VALUE) {
            throw Timestamps.outOfRange(Long.toString(micros));
        }
        return micros;
    }

    @SqlFunction(value = "DATE make_date(INTEGER days)", doc = "The date so many days after 1970 began.")
    public static int fromDays(int days) {
        if (!Days.isDate(days)) {
            throw Timestamps.outOfRange(Integer.toString(days));
        }
        return days;
    }
}
