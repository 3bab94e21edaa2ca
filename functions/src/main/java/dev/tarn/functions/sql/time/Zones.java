package dev.tarn.functions.sql.time;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.ZoneClock;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.FiniteTimes;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;

/** The job's clock, which is read once, and the wall clocks of zones. */
@FiniteTimes
public final class Zones {
    private Zones() {}

    @SqlFunction(
            value = "TIMESTAMPTZ now|current_timestamp|get_current_timestamp|transaction_timestamp()",
            doc = "When the job started. It is the same for every row.")
    public static Expr now(Invocation call) {
        return Expr.Constant.of(Kind.TIMESTAMP_TZ, call.binder().now());
    }

    @SqlFunction(value = "DATE current_date|today()", doc = "The date of now() in the session's zone.")
    public static Expr today(Invocation call) {
        return call.binder().cast(now(call), Type.DATE);
    }

    @SqlFunction(
            value = "TIMESTAMP localtimestamp|current_localtimestamp()",
            doc = "now() on the session's wall clock.")
    public static Expr localTimestamp(Invocation call) {
        return call.binder().cast(now(call), Type.TIMESTAMP);
    }

    @SqlFunction(
            value = "TIME localtime|current_time|current_localtime()",
            doc = "The time of day of now() in the session's zone.")
    public static Expr localTime(Invocation call) {
        return call.binder().cast(localTimestamp(call), Type.TIME);
    }

    @SqlFunction(value = "TIMESTAMPTZ ago(INTERVAL interval)", doc = "now() - interval.")
    public static Expr ago(Invocation call) {
        return call.call("-", now(call), call.operand(0));
    }

    @SqlFunction(value = "VARCHAR current_timezone()", doc = "The session's zone.")
    public static Expr zone(Invocation call) {
        return Expr.Constant.of(call.binder().zone());
    }

    @SqlFunction(
            value = "TIMESTAMP timezone(VARCHAR zone, TIMESTAMPTZ time)",
            doc =
                    "As AT TIME ZONE: what the zone's clocks show at an instant, or the instant at which they show a timestamp.")
    public static long toLocal(Bytes zone, long instant, CallSite site) {
        return Timestamps.add(instant, clockOf(zone, site).offsetAt(instant));
    }

    @SqlFunction("TIMESTAMPTZ timezone(VARCHAR zone, TIMESTAMP time)")
    public static long toInstant(Bytes zone, long local, CallSite site) {
        return clockOf(zone, site).toInstant(local);
    }

    @SqlFunction(
            value = "TIMESTAMP from_utc_timestamp(TIMESTAMP time, VARCHAR zone)",
            doc = "What the zone's clocks show when UTC's show the time.")
    public static long fromUtc(long time, Bytes zone, CallSite site) {
        return toLocal(zone, time, site);
    }

    @SqlFunction(
            value = "TIMESTAMP to_utc_timestamp(TIMESTAMP time, VARCHAR zone)",
            doc = "What UTC's clocks show when the zone's show the time.")
    public static long toUtc(long time, Bytes zone, CallSite site) {
        return toInstant(zone, time, site);
    }

    /** A column of zones changes from row to row, so each keeps its clock. */
    static ZoneClock clockOf(Bytes zone, CallSite site) {
        Map<ZoneId, ZoneClock> clocks = site.state(call -> new HashMap<>());
        return site.prepared(
                zone,
                name -> clocks.computeIfAbsent(
                        ZoneClock.zoneNamed(name)
                                .orElseThrow(() -> SqlErrors.invalid(
                                        "There is no time zone " + Excerpts.quote(name) + ".",
                                        "Use a name such as 'UTC' or 'Europe/Oslo'.")),
                        ZoneClock::new));
    }
}
