package dev.tarn.functions.sql.number;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.FixedDecimals;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.math.BigInteger;

/** Arithmetic on HUGEINT and on the unscaled values of long decimals. Only results near the limit, and long division, need objects. */
public final class Wide {
    static final int BITS = 128;

    /** A number of so many bits has at most 38 digits. */
    private static final int SAFE_BITS = 126;

    private Wide() {}

    @SqlFunction({"HUGEINT add|+(HUGEINT left, HUGEINT right)", "ANY $add_long|$+(ANY left, ANY right)"})
    public static Bytes add(Bytes left, Bytes right, CallSite site) {
        if (isNearLimit(left) || isNearLimit(right)) {
            return checked(big(left).add(big(right)), left, "+", right, site);
        }
        long low = low(left) + low(right);
        return LongDecimals.append(
                site.newResult(), high(left) + high(right) + (Long.compareUnsigned(low, low(left)) < 0 ? 1 : 0), low);
    }

    @SqlFunction({"HUGEINT subtract|-(HUGEINT left, HUGEINT right)", "ANY $subtract_long|$-(ANY left, ANY right)"})
    public static Bytes subtract(Bytes left, Bytes right, CallSite site) {
        if (isNearLimit(left) || isNearLimit(right)) {
            return checked(big(left).subtract(big(right)), left, "-", right, site);
        }
        long borrow = Long.compareUnsigned(low(left), low(right)) < 0 ? 1 : 0;
        return LongDecimals.append(site.newResult(), high(left) - high(right) - borrow, low(left) - low(right));
    }

    @SqlFunction({"HUGEINT multiply|*(HUGEINT left, HUGEINT right)", "ANY $multiply_long|$*(ANY left, ANY right)"})
    public static Bytes multiply(Bytes left, Bytes right, CallSite site) {
        if (bitLength(left) + bitLength(right) > SAFE_BITS) {
            return checked(big(left).multiply(big(right)), left, "*", right, site);
        }
        long one = low(left);
        long other = low(right);
        long carry = Math.multiplyHigh(one, other) + (one >> 63 & other) + (other >> 63 & one);
        return LongDecimals.append(site.newResult(), carry + high(left) * other + high(right) * one, one * other);
    }

    @SqlFunction("HUGEINT divide|//(HUGEINT left, HUGEINT right)")
    public static Bytes divide(Bytes left, Bytes right, CallSite site) {
        return dividesAsLongs(left, right, site)
                ? LongDecimals.append(site.newResult(), low(left) / low(right))
                : checked(big(left).divide(big(right)), left, "//", right, site);
    }

    @SqlFunction({"HUGEINT mod|%(HUGEINT left, HUGEINT right)", "ANY $remainder_long|$%(ANY left, ANY right)"})
    public static Bytes remainder(Bytes left, Bytes right, CallSite site) {
        return dividesAsLongs(left, right, site)
                ? LongDecimals.append(site.newResult(), low(left) % low(right))
                : LongDecimals.append(site.newResult(), big(left).remainder(big(right)));
    }

    @SqlFunction({"HUGEINT -(HUGEINT value)", "ANY $negate|$negate_long(ANY value)"})
    public static Bytes negate(Bytes value, CallSite site) {
        if (high(value) == Long.MIN_VALUE && low(value) == 0) {
            throw SqlErrors.overflow("-(" + big(value) + ")", site.resultType());
        }
        return LongDecimals.append(site.newResult(), ~high(value) + (low(value) == 0 ? 1 : 0), -low(value));
    }

    @SqlFunction({"HUGEINT abs(HUGEINT value)", "ANY $abs|$abs_long(ANY value)"})
    public static Bytes abs(Bytes value, CallSite site) {
        return high(value) < 0 ? negate(value, site) : value;
    }

    private static boolean dividesAsLongs(Bytes left, Bytes right, CallSite site) {
        if ((high(right) | low(right)) == 0) {
            throw SqlErrors.divisionByZero(SqlErrors.show(left, 0, site));
        }
        return fitsLong(left) && fitsLong(right) && low(right) != -1;
    }

    /** Without its sign. */
    private static int bitLength(Bytes value) {
        long sign = high(value) >> 63;
        return high(value) == sign
                ? Long.SIZE - Long.numberOfLeadingZeros(low(value) ^ sign)
                : BITS - Long.numberOfLeadingZeros(high(value) ^ sign);
    }

    /** If neither of two is, their sum is safe. */
    private static boolean isNearLimit(Bytes value) {
        return high(value) >> (SAFE_BITS - 1 - Long.SIZE) != high(value) >> 63;
    }

    static Bytes checked(BigInteger result, Bytes left, String symbol, Bytes right, CallSite site) {
        if (!FixedDecimals.fits(result, site.resultType())) {
            throw SqlErrors.overflow(
                    SqlErrors.show(left, 0, site) + " " + symbol + " " + SqlErrors.show(right, 1, site),
                    site.resultType());
        }
        return LongDecimals.append(site.newResult(), result);
    }

    static long high(Bytes value) {
        return LongDecimals.high(value.array(), 0);
    }

    static long low(Bytes value) {
        return LongDecimals.low(value.array(), 0);
    }

    static boolean fitsLong(Bytes value) {
        return LongDecimals.fitsLong(value.array(), 0);
    }

    static BigInteger big(Bytes value) {
        return LongDecimals.decode(value.array(), 0);
    }
}
