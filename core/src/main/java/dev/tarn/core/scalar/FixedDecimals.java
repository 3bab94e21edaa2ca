package dev.tarn.core.scalar;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.type.Type;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;

/** The unscaled values of SQL's decimals, and of HUGEINT, to and from text. */
public final class FixedDecimals {
    private static final long[] POWERS = new long[Type.SHORT_DECIMAL_DIGITS + 1];
    private static final BigInteger[] BIG_POWERS = new BigInteger[2 * Type.LONG_DECIMAL_DIGITS + 1];
    private static final long NOT_PLAIN = Long.MIN_VALUE;

    static {
        Arrays.setAll(BIG_POWERS, BigInteger.TEN::pow);
        Arrays.setAll(POWERS, exponent -> BIG_POWERS[exponent].longValueExact());
    }

    private FixedDecimals() {}

    /** Of ten, up to the 18th. */
    public static long power(int exponent) {
        return POWERS[exponent];
    }

    public static BigInteger bigPower(int exponent) {
        return BIG_POWERS[exponent];
    }

    public static boolean fits(long unscaled, int precision) {
        return precision > Type.SHORT_DECIMAL_DIGITS || (unscaled < POWERS[precision] && unscaled > -POWERS[precision]);
    }

    public static boolean fits(BigInteger unscaled, Type type) {
        return type.name().equals(Type.HUGEINT.name())
                ? unscaled.bitLength() < 2 * Long.SIZE
                : unscaled.abs().compareTo(BIG_POWERS[type.precision()]) < 0;
    }

    /** For a SHORT_DECIMAL. Takes outer white space and an exponent, rounds halves away from zero, and throws a {@link BadValue}. */
    public static long parseShort(byte[] text, int from, int to, Type type) {
        long plain = parsePlain(text, from, to, type.scale());
        return plain != NOT_PLAIN && fits(plain, type.precision())
                ? plain
                : parseAny(text, from, to, type).longValueExact();
    }

    /** The same for a LONG_DECIMAL, whose bytes it appends. */
    public static Bytes parseLong(byte[] text, int from, int to, Type type, Bytes target) {
        long plain = parsePlain(text, from, to, type.scale());
        return plain != NOT_PLAIN
                ? LongDecimals.append(target, plain)
                : LongDecimals.append(target, parseAny(text, from, to, type));
    }

    /** Takes a sign, digits and a point, if they need no rounding and fit a long. */
    private static long parsePlain(byte[] text, int from, int to, int scale) {
        int start = Ascii.skipSign(text, from, to);
        int point = -1;
        long value = 0;
        for (int at = start; at < to; at++) {
            if (Ascii.isDigit(text[at])) {
                value = value * 10 + text[at] - '0';
            } else if (text[at] == '.' && point < 0) {
                point = at;
            } else {
                return NOT_PLAIN;
            }
        }
        int digits = to - start - (point < 0 ? 0 : 1);
        int missing = scale - (point < 0 ? 0 : to - point - 1);
        if (digits == 0 || missing < 0 || digits + missing > Type.SHORT_DECIMAL_DIGITS) {
            return NOT_PLAIN;
        }
        return (text[from] == '-' ? -value : value) * POWERS[missing];
    }

    private static BigInteger parseAny(byte[] text, int from, int to, Type type) {
        BigInteger unscaled = SqlNumbers.parseExact(text, from, to, type.isLike(Type.HUGEINT))
                .orElseThrow(() -> new BadValue("is not a " + type.name()))
                .setScale(type.scale(), RoundingMode.HALF_UP)
                .unscaledValue();
        if (!fits(unscaled, type)) {
            throw new BadValue("is outside the range of " + type.name());
        }
        return unscaled;
    }

    /** A type with no digit before its point shows none. */
    public static Bytes append(Bytes target, long unscaled, Type type) {
        int start = target.length() + (unscaled < 0 ? 1 : 0);
        Integers.append(target, unscaled);
        return placePoint(target, start, type);
    }

    /** The same for the bytes of a LONG_DECIMAL. */
    public static Bytes append(Bytes target, byte[] encoded, int from, Type type) {
        if (LongDecimals.fitsLong(encoded, from)) {
            return append(target, LongDecimals.low(encoded, from), type);
        }
        int start = target.length() + (LongDecimals.high(encoded, from) < 0 ? 1 : 0);
        return placePoint(target.append(LongDecimals.decode(encoded, from).toString()), start, type);
    }

    private static Bytes placePoint(Bytes target, int start, Type type) {
        int scale = type.scale();
        if (scale == 0) {
            return target;
        }
        int digits = target.length() - start;
        int zeros = Math.max(0, scale + (type.precision() > scale ? 1 : 0) - digits);
        byte[] text = target.reserve(zeros + 1L);
        if (zeros > 0) {
            System.arraycopy(text, start, text, start + zeros, digits);
            Arrays.fill(text, start, start + zeros, (byte) '0');
        }
        int point = start + zeros + digits - scale;
        System.arraycopy(text, point, text, point + 1, scale);
        text[point] = '.';
        target.setLength(point + 1 + scale);
        return target;
    }
}
