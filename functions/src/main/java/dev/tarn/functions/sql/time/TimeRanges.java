package dev.tarn.functions.sql.time;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.scalar.ZoneClock;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Failures;
import dev.tarn.core.vector.ValueCodec;
import dev.tarn.functions.sql.bind.FiniteTimes;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;

/** Lists of evenly spaced times. Each is the one before it plus the step, so a month's end that was cut short stays so. */
@FiniteTimes
public final class TimeRanges {
    private static final ValueCodec TIMES = new ValueCodec(Type.TIMESTAMP.orNull());

    private TimeRanges() {}

    @SqlFunction(
            value = {
                "TIMESTAMP[] range(TIMESTAMP start, TIMESTAMP stop, INTERVAL step)",
                "TIMESTAMPTZ[] range(TIMESTAMPTZ start, TIMESTAMPTZ stop, INTERVAL step)"
            },
            doc = "A list of the times from the start that come before the stop.")
    public static Bytes range(long start, long stop, Bytes step, CallSite site) {
        return list(start, stop, Interval.decode(step), false, site);
    }

    @SqlFunction(
            value = {
                "TIMESTAMP[] generate_series|sequence(TIMESTAMP start, TIMESTAMP stop, INTERVAL step)",
                "TIMESTAMPTZ[] generate_series|sequence(TIMESTAMPTZ start, TIMESTAMPTZ stop, INTERVAL step)"
            },
            doc = "As `range`, but with the stop.")
    public static Bytes series(long start, long stop, Bytes step, CallSite site) {
        return list(start, stop, Interval.decode(step), true, site);
    }

    @SqlFunction(
            value = {"DATE[] sequence(DATE start, DATE stop)", "DATE[] sequence(DATE start, DATE stop, INTERVAL step)"},
            doc = "A list of the dates from the start to the stop, a day or the step apart.")
    public static Expr dates(Invocation call) {
        Expr step = call.operandOr(
                2,
                call.call(
                        "to_days",
                        call.call(
                                "$case",
                                call.call("<=", call.operand(0), call.operand(1)),
                                Expr.Constant.of(Kind.INT, 1),
                                Expr.Constant.of(Kind.INT, -1))));
        return call.binder()
                .cast(call.call("generate_series", call.operand(0), call.operand(1), step), Type.listOf(Type.DATE));
    }

    private static Bytes list(long start, long stop, Interval step, boolean inclusive, CallSite site) {
        boolean rises = step.months() > 0 || step.days() > 0 || step.micros() > 0;
        boolean falls = step.months() < 0 || step.days() < 0 || step.micros() < 0;
        if (rises && falls) {
            throw SqlErrors.invalid(
                    "The step has both a positive and a negative part.", "Give its months, days and time one sign.");
        }
        ZoneClock clock = site.operandType(0).kind() == Kind.TIMESTAMP_TZ ? Timestamps.clockOf(site) : null;
        Bytes times = site.newResult();
        long time = start;
        while ((rises || falls) && (time == stop ? inclusive : (time < stop) == rises)) {
            TIMES.append(time, times);
            Failures.expectSize(times.length());
            time = clock == null ? Timestamps.plus(time, step) : Timestamps.plus(time, step, clock);
        }
        return times;
    }
}
