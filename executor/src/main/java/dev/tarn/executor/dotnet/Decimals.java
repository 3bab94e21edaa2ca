package dev.tarn.executor.dotnet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.executor.bytes.Bytes;
import dev.tarn.executor.bytes.Words;
import dev.tarn.executor.plan.Kind;
import dev.tarn.executor.runtime.DotNetException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.IntFunction;

/**
 * Decimals as a column holds them, in bytes that sort as the values do and that turn into text without arithmetic.
 *
 * <p>For the value 0.d₁d₂… × 10ᵉ there is a byte for e, the digits without trailing zeros, and a 0. All these are
 * inverted if it is negative. The scale comes last, so it plays no part in the order of different values.
 */
public final class Decimals {
    public static final int MAX_SCALE = 28;
    public static final int MAX_BITS = 96;
    private static final int MAX_DIGITS = 29;
    private static final int DIGITS_IN_A_LONG = 18;
    private static final int EXPONENT_BIAS = 0xC0;
    private static final int ZERO = 0x80;

    private Decimals() {}

    /** Drops as few decimals as it must, half to even, for System.Decimal to hold the value. */
    public static BigDecimal fit(BigDecimal exact) {
        if (exact.scale() >= 0 && exact.scale() <= MAX_SCALE && exact.precision() < MAX_DIGITS) {
            return exact;
        }
        return firstThatFits(
                Math.min(exact.scale(), MAX_DIGITS - wholeDigits(exact)),
                scale -> exact.setScale(scale, RoundingMode.HALF_EVEN));
    }

    /**
     * Rounds once, to all the digits that fit. An exact quotient keeps the decimals that the dividend has more than the
     * divisor: 1.00 / 2 is 0.50. The divisor must not be zero.
     */
    public static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
        int fewestWholeDigits = wholeDigits(dividend) - wholeDigits(divisor);
        BigDecimal quotient = firstThatFits(
                MAX_DIGITS - fewestWholeDigits, scale -> dividend.divide(divisor, scale, RoundingMode.HALF_EVEN));
        boolean isExact = quotient.multiply(divisor).compareTo(dividend) == 0;
        return trimmed(quotient, isExact ? Math.min(dividend.scale() - divisor.scale(), quotient.scale()) : 0);
    }

    /** Drops the zeros that end the fraction, but leaves at least so many decimals. */
    public static BigDecimal trimmed(BigDecimal value, int fewestDecimals) {
        BigDecimal bare = value.stripTrailingZeros();
        return bare.setScale(Math.max(bare.scale(), Math.max(fewestDecimals, 0)), RoundingMode.UNNECESSARY);
    }

    private static BigDecimal firstThatFits(int mostDecimals, IntFunction<BigDecimal> atScale) {
        for (int scale = Math.max(0, Math.min(mostDecimals, MAX_SCALE)); scale >= 0; scale--) {
            BigDecimal rounded = atScale.apply(scale);
            if (rounded.unscaledValue().abs().bitLength() <= MAX_BITS) {
                return rounded;
            }
        }
        throw new DotNetException("OverflowException", "The value overflows decimal.", "Use a double instead.");
    }

    private static int wholeDigits(BigDecimal value) {
        return value.precision() - value.scale();
    }

    /** Takes outer white space, a sign and a decimal point. */
    public static Bytes parse(byte[] text, int from, int to, Bytes target) {
        int start = Ascii.skipSpaces(text, from, to);
        int end = Ascii.trimEnd(text, start, to);
        int unsigned = start < end && (text[start] == '-' || text[start] == '+') ? start + 1 : start;
        int point = Words.indexOf(text, unsigned, end, '.');
        int digits = 0;
        for (int at = unsigned; at < end; at++) {
            digits += Ascii.isDigit(text[at]) ? 1 : 0;
        }
        if (digits == 0 || digits != end - unsigned - (point < end ? 1 : 0)) {
            throw BadValue.notA(Kind.DECIMAL);
        }
        if (digits <= MAX_SCALE) {
            return encode(text, unsigned, point, end, text[start] == '-', target);
        }
        try {
            return encode(fit(new BigDecimal(new String(text, start, end - start, ISO_8859_1))), target);
        } catch (DotNetException e) {
            throw BadValue.outOfRange(Kind.DECIMAL);
        }
    }

    /** The value is {@code unscaled} over 10 to the power of {@code scale}, which must be from 0 to 28. */
    public static Bytes encode(long unscaled, int scale, Bytes target) {
        if (unscaled == 0) {
            return target.appendByte(ZERO).appendByte(0).appendByte(scale);
        }
        // Negative, so that the least long is no exception.
        long rest = unscaled < 0 ? unscaled : -unscaled;
        int flip = unscaled < 0 ? -1 : 0;
        int zeros = 0;
        for (; rest % 10 == 0; rest /= 10) {
            zeros++;
        }
        int digits = 1;
        for (long power = -10; digits <= DIGITS_IN_A_LONG && rest <= power; power *= 10) {
            digits++;
        }
        int start = target.length();
        byte[] bytes = target.reserve(digits + 3);
        target.setLength(start + digits + 3);
        bytes[start] = (byte) ((EXPONENT_BIAS + digits + zeros - scale) ^ flip);
        for (int at = start + digits; at > start; at--, rest /= 10) {
            bytes[at] = (byte) (('0' - rest % 10) ^ flip);
        }
        bytes[start + digits + 1] = (byte) flip;
        bytes[start + digits + 2] = (byte) scale;
        return target;
    }

    public static Bytes encode(BigDecimal value, Bytes target) {
        if (value.scale() >= 0 && value.precision() <= DIGITS_IN_A_LONG) {
            return encode(value.scaleByPowerOfTen(value.scale()).longValue(), value.scale(), target);
        }
        Bytes text = Bytes.of(value.abs().toPlainString());
        return encode(
                text.array(),
                0,
                Words.indexOf(text.array(), 0, text.length(), '.'),
                text.length(),
                value.signum() < 0,
                target);
    }

    private static Bytes encode(byte[] text, int from, int point, int end, boolean negative, Bytes target) {
        int first = from;
        while (first < end && (text[first] == '0' || first == point)) {
            first++;
        }
        int last = end;
        while (last > first && (text[last - 1] == '0' || last - 1 == point)) {
            last--;
        }
        int flip = negative && first < end ? -1 : 0;
        target.appendByte(first == end ? ZERO : (EXPONENT_BIAS + point - first + (first > point ? 1 : 0)) ^ flip);
        for (int at = first; at < last; at++) {
            if (at != point) {
                target.appendByte(text[at] ^ flip);
            }
        }
        return target.appendByte(flip).appendByte(Math.max(0, end - point - 1));
    }

    public static void appendText(Bytes target, byte[] encoded, int from, int length) {
        int flip = encoded[from] >= 0 ? -1 : 0;
        int digits = length - 3;
        int exponent = exponent(encoded, from, digits);
        int scale = encoded[from + length - 1];
        if (flip != 0) {
            target.appendByte('-');
        }
        for (int place = Math.min(0, exponent - 1); place < exponent + scale; place++) {
            if (place == exponent) {
                target.appendByte('.');
            }
            target.appendByte(place >= 0 && place < digits ? encoded[from + 1 + place] ^ flip : '0');
        }
    }

    private static int exponent(byte[] encoded, int from, int digits) {
        return digits == 0 ? 0 : ((encoded[from] >= 0 ? ~encoded[from] : encoded[from]) & 0xFF) - EXPONENT_BIAS;
    }

    public static BigDecimal decode(byte[] encoded, int from, int length) {
        int scale = encoded[from + length - 1];
        if (exponent(encoded, from, length - 3) + scale <= DIGITS_IN_A_LONG) {
            return BigDecimal.valueOf(unscaled(encoded, from, length, scale), scale);
        }
        var text = new Bytes();
        appendText(text, encoded, from, length);
        return new BigDecimal(text.toString());
    }

    /** How many digits an encoded value has before its point. */
    public static int wholeDigits(Bytes value) {
        return Math.max(0, exponent(value.array(), 0, value.length() - 3));
    }

    public static int scale(Bytes value) {
        return value.array()[value.length() - 1];
    }

    /** The encoded value times 10 to the power of {@code scale}, which must be whole and have at most 18 digits. */
    public static long unscaled(Bytes value, int scale) {
        return unscaled(value.array(), 0, value.length(), scale);
    }

    private static long unscaled(byte[] encoded, int from, int length, int scale) {
        int flip = encoded[from] >= 0 ? -1 : 0;
        int digits = length - 3;
        int places = exponent(encoded, from, digits) + scale;
        long magnitude = 0;
        for (int place = 0; place < places; place++) {
            magnitude = 10 * magnitude + (place < digits ? (encoded[from + 1 + place] ^ flip) - '0' : 0);
        }
        return flip == 0 ? magnitude : -magnitude;
    }

    /** Copies the value with the least scale that holds it. */
    public static Bytes key(Bytes value, Bytes target) {
        int digits = value.length() - 3;
        return target.append(value.array(), 0, value.length() - 1)
                .appendByte(Math.max(0, digits - exponent(value.array(), 0, digits)));
    }
}
