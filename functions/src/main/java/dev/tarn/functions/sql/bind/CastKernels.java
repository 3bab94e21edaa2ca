package dev.tarn.functions.sql.bind;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.scalar.FixedDecimals;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.value.Boxing;
import dev.tarn.functions.sql.cast.ValueCast;
import dev.tarn.functions.sql.cast.ValueCasts;
import org.jspecify.annotations.Nullable;

/** The kernels that {@link Casts} calls. The call's own types say what is cast to what. */
public final class CastKernels {
    private static final Bytes NO_BYTES = new Bytes(0);

    private record Attempt(ValueCast conversion, Boxing boxing) {}

    private CastKernels() {}

    @SqlFunction("ANY $cast|$cast_bits_to_bits(ANY value)")
    public static long bitsToBits(long value, CallSite site) {
        return convert(value, NO_BYTES, site.newResult(), site);
    }

    @SqlFunction("ANY $cast|$cast_bytes_to_bits(ANY value)")
    public static long bytesToBits(Bytes value, CallSite site) {
        return convert(0, value, site.newResult(), site);
    }

    @SqlFunction("ANY $cast|$cast_bits_to_bytes(ANY value)")
    public static Bytes bitsToBytes(long value, CallSite site) {
        Bytes result = site.newResult();
        convert(value, NO_BYTES, result, site);
        return result;
    }

    @SqlFunction("ANY $cast|$cast_bytes_to_bytes(ANY value)")
    public static Bytes bytesToBytes(Bytes value, CallSite site) {
        Bytes result = site.newResult();
        convert(0, value, result, site);
        return result;
    }

    @SqlFunction(value = "ANY $try_cast|$try_cast_bits(ANY value)", total = true)
    public static @Nullable Object tryBits(long value, CallSite site) {
        return attempt(value, NO_BYTES, site);
    }

    @SqlFunction(value = "ANY $try_cast|$try_cast_bytes(ANY value)", total = true)
    public static @Nullable Object tryBytes(Bytes value, CallSite site) {
        return attempt(0, value, site);
    }

    @SqlFunction(value = "ANY $cast|$cast_to_short_decimal(ANY value, BIGINT factor)", total = true)
    public static long toShortDecimal(long value, long factor) {
        return value * factor;
    }

    @SqlFunction(value = "ANY $cast|$cast_to_long_decimal(ANY value, BIGINT factor)", total = true)
    public static Bytes toLongDecimal(long value, long factor, CallSite site) {
        return LongDecimals.append(site.newResult(), Math.multiplyHigh(value, factor), value * factor);
    }

    @SqlFunction(value = "DOUBLE $cast|$cast_decimal_to_double(ANY value, INTEGER scale)", total = true)
    public static double toDouble(long value, int scale) {
        return FixedDecimals.toDouble(value, scale);
    }

    @SqlFunction(value = "DATE $cast|$cast_to_date(TIMESTAMP value)", total = true)
    public static int toDate(long value) {
        return Days.isInfinite(value, false) ? Long.signum(value) * Integer.MAX_VALUE : Days.of(value);
    }

    private static long convert(long bits, Bytes bytes, Bytes target, CallSite site) {
        ValueCast conversion = site.state(call -> conversionOf(call, false));
        try {
            return conversion.apply(bits, bytes, target);
        } catch (BadValue bad) {
            String shown = site.operandType(0).kind().width() == 0
                    ? SqlErrors.show(bytes, 0, site)
                    : SqlErrors.show(bits, 0, site);
            throw SqlErrors.invalid(
                    "The " + SqlTypes.nameOf(site.operandType(0)) + " " + shown + " cannot be cast to "
                            + SqlTypes.nameOf(site.resultType()) + ".",
                    "Use TRY_CAST to get null for such values"
                            + (site.resultType().kind() == Kind.BINARY ? ", or encode(text) for its UTF-8." : "."));
        }
    }

    private static @Nullable Object attempt(long bits, Bytes bytes, CallSite site) {
        Attempt attempt = site.state(call -> new Attempt(conversionOf(call, true), new Boxing(call.resultType())));
        Bytes target = site.newResult();
        try {
            long result = attempt.conversion().apply(bits, bytes, target);
            return site.resultType().kind().width() == 0
                    ? attempt.boxing().box(target)
                    : attempt.boxing().box(result);
        } catch (BadValue bad) {
            return null;
        }
    }

    private static ValueCast conversionOf(CallSite site, boolean lenient) {
        return new ValueCasts(site.zone(), lenient)
                .between(site.operandType(0), site.resultType())
                .orElseThrow();
    }
}
