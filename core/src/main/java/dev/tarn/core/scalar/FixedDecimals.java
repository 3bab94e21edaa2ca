package dev.tarn.core.scalar;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;

/** The unscaled values of SQL's decimals, and of HUGEINT, to and from text and to doubles. */
public final class FixedDecimals {
    private static final long[] POWERS = new long[Type.SHORT_DECIMAL_DIGITS + 1];
    private static final BigInteger[] BIG_POWERS = new BigInteger[Type.LONG_DECIMAL_DIGITS + 1];
    private static final double[] REAL_POWERS = new double[Type.LONG_DECIMAL_DIGITS + 1];

    /** What each power lost in becoming a double. */
    private static final double[] POWER_RESTS = new double[REAL_POWERS.length];

    /** A third of 128 bits, which a double holds exactly. */
    private static final long LIMB = (1L << 43) - 1;

    private static final long NOT_PLAIN = Long.MIN_VALUE;

    static {
        Arrays.setAll(BIG_POWERS, BigInteger.TEN::pow);
        Arrays.setAll(POWERS, exponent -> BIG_POWERS[exponent].longValueExact());
        Arrays.setAll(REAL_POWERS, exponent -> BIG_POWERS[exponent].doubleValue());
        Arrays.setAll(
                POWER_RESTS,
                exponent -> BIG_POWERS[exponent]
                        .subtract(new BigDecimal(REAL_POWERS[exponent]).toBigInteger())
                        .doubleValue());
    }

    private FixedDecimals() {}

    /** Of ten, up to the 18th. */
    public static long power(int exponent) {
        return POWERS[exponent];
    }

    /** Of ten, up to the 38th, as nearly as a double holds it. */
    public static double realPower(int exponent) {
        return REAL_POWERS[exponent];
    }

    public static boolean fits(long unscaled, int precision) {
        return precision > Type.SHORT_DECIMAL_DIGITS || (unscaled < POWERS[precision] && unscaled > -POWERS[precision]);
    }

    public static boolean fits(BigInteger unscaled, Type type) {
        return type.name().equals(Type.HUGEINT.name())
                ? unscaled.bitLength() < 2 * Long.SIZE
                : unscaled.abs().compareTo(BIG_POWERS[type.precision()]) < 0;
    }

    /** The nearest double to a decimal. */
    public static double toDouble(long unscaled, int scale) {
        boolean isOneRounding =
                scale == 0 || (POWER_RESTS[scale] == 0 && unscaled > -(1L << 53) && unscaled < 1L << 53);
        return isOneRounding ? unscaled / REAL_POWERS[scale] : toDouble(unscaled >> 63, unscaled, scale);
    }

    /** The same for 128 bits. It divides with pairs of doubles, which settles all but the closest ties. */
    public static double toDouble(long high, long low, int scale) {
        double top = (high >> 22) * 0x1p86;
        double middle = ((high << 21 | low >>> 43) & LIMB) * 0x1p43;
        double bottom = (double) (low & LIMB);
        double value = top + middle + bottom;
        double rest = lostInSum(top, middle) + lostInSum(top + middle, bottom);
        double power = REAL_POWERS[scale];
        double quotient = value / power;
        double correction = (Math.fma(-quotient, power, value) + rest - quotient * POWER_RESTS[scale]) / power;
        double nearest = quotient + correction * (1 + 0x1p-30);
        return nearest == quotient + correction * (1 - 0x1p-30)
                ? nearest
                : new BigDecimal(LongDecimals.toBigInteger(high, low), scale).doubleValue();
    }

    private static double lostInSum(double one, double other) {
        double ofOther = one + other - one;
        return (one - (one + other - ofOther)) + (other - ofOther);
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
