package dev.tarn.functions.sql.blob;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Kind;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.util.UUID;

/** Makes UUIDs, and reads their fields. */
public final class Uuids {
    private static final int TIME_ORDERED = 7;
    private static final int MICROS_PER_MILLI = 1000;

    private Uuids() {}

    @SqlFunction(
            value = "UUID uuid|uuidv4|gen_random_uuid()",
            total = true,
            random = true,
            doc = "A random UUID. It is not fit to be a secret.")
    public static UUID random(CallSite site) {
        return withVersion(4, site.random().nextLong(), site);
    }

    @SqlFunction(value = "UUID uuidv7()", doc = "A random UUID that starts with the time at which the job began.")
    public static Expr timeOrdered(Invocation call) {
        return call.call("$uuidv7", Expr.Constant.of(Kind.LONG, call.binder().now() / MICROS_PER_MILLI));
    }

    @SqlFunction(value = "UUID $uuidv7(BIGINT millis)", total = true, random = true)
    public static UUID timeOrdered(long millis, CallSite site) {
        return withVersion(TIME_ORDERED, millis << 16 | site.random().nextInt(1 << 16), site);
    }

    /** As RFC 9562 lays out the version and the variant. */
    private static UUID withVersion(int version, long high, CallSite site) {
        return new UUID((high & ~0xF000L) | (long) version << 12, site.random().nextLong() >>> 2 | Long.MIN_VALUE);
    }

    @SqlFunction(value = "UINTEGER uuid_extract_version(UUID id)", total = true, doc = "The UUID's version.")
    public static long version(UUID id) {
        return id.version();
    }

    @SqlFunction(value = "TIMESTAMPTZ uuid_extract_timestamp(UUID id)", doc = "The time in a UUID of version 7.")
    public static long time(UUID id) {
        if (id.version() != TIME_ORDERED) {
            throw SqlErrors.invalid(id + " is not of version 7, and so holds no time.", "");
        }
        return (id.getMostSignificantBits() >>> 16) * MICROS_PER_MILLI;
    }
}
