package dev.tarn.functions.sql.cast;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.FixedDecimals;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Casts among numbers and booleans. An integer or a boolean is handled as a decimal with no scale. */
public final class NumberCasts {

    private NumberCasts() {}

    static boolean takes(Type type) {
        return type.kind().isNumeric() || type.kind().isFixedDecimal() || type.kind() == Kind.BOOL;
    }

    static ValueCast between(Type from, Type to) {
        if (from.kind().isFloating()) {
            return from.kind() == Kind.FLOAT
                    ? (bits, bytes, target) -> fromReal(Float.intBitsToFloat((int) bits), to, target)
                    : (bits, bytes, target) -> fromReal(Double.longBitsToDouble(bits), to, target);
        }
        int scale = from.scale();
        if (from.kind() == Kind.LONG_DECIMAL && to.kind() == Kind.DOUBLE) {
            return (bits, bytes, target) -> Double.doubleToRawLongBits(FixedDecimals.toDouble(
                    LongDecimals.high(bytes.array(), 0), LongDecimals.low(bytes.array(), 0), scale));
        }
        return switch (from.kind()) {
            case LONG_DECIMAL ->
                (bits, bytes, target) -> LongDecimals.fitsLong(bytes.array(), 0)
                        ? fromExact(LongDecimals.low(bytes.array(), 0), scale, to, target)
                        : fromExact(LongDecimals.decode(bytes.array(), 0), scale, to, target);
            case ULONG ->
                (bits, bytes, target) -> bits >= 0
                        ? fromExact(bits, 0, to, target)
                        : fromExact(LongDecimals.toBigInteger(0, bits), 0, to, target);
            default -> (bits, bytes, target) -> fromExact(bits, scale, to, target);
        };
    }

    /** Rounds halves away from zero. The divisor is a power of ten. */
    public static long divideRounding(long dividend, long divisor) {
        long rest = dividend % divisor;
        return dividend / divisor + (2 * Math.abs(rest) >= divisor ? Long.signum(rest) : 0);
    }

    /** Rounds halves away from zero. */
    public static double round(double value) {
        double even = Math.rint(value);
        return Math.abs(value - even) == 0.5 ? value + Math.copySign(0.5, value) : even;
    }

    private static long fromExact(long unscaled, int scale, Type to, Bytes target) {
        Kind kind = to.kind();
        if (kind == Kind.BOOL) {
            return unscaled != 0 ? 1 : 0;
        }
        if (kind == Kind.DOUBLE) {
            return Double.doubleToRawLongBits(FixedDecimals.toDouble(unscaled, scale));
        }
        int shift = to.scale() - scale;
        if (kind != Kind.FLOAT && Math.abs(shift) <= Type.SHORT_DECIMAL_DIGITS) {
            long factor = FixedDecimals.power(Math.abs(shift));
            long value = shift < 0 ? divideRounding(unscaled, factor) : unscaled * factor;
            if (shift <= 0 || Math.multiplyHigh(unscaled, factor) == value >> 63) {
                return store(value, to, target);
            }
        }
        return fromExact(BigInteger.valueOf(unscaled), scale, to, target);
    }

    private static long fromExact(BigInteger unscaled, int scale, Type to, Bytes target) {
        var value = new BigDecimal(unscaled, scale);
        return switch (to.kind()) {
            case BOOL -> unscaled.signum() != 0 ? 1 : 0;
            case FLOAT -> Float.floatToRawIntBits(value.floatValue());
            case DOUBLE -> Double.doubleToRawLongBits(value.doubleValue());
            default -> store(value.setScale(to.scale(), RoundingMode.HALF_UP).unscaledValue(), to, target);
        };
    }

    /** Halves go to the even integer, but away from zero in a decimal. */
    private static long fromReal(double value, Type to, Bytes target) {
        if (to.kind() == Kind.BOOL) {
            return value != 0 ? 1 : 0;
        }
        if (to.kind().isFloating()) {
            require(to.kind() == Kind.DOUBLE || Float.isInfinite((float) value) == Double.isInfinite(value));
            return to.kind() == Kind.FLOAT ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
        }
        boolean isInteger = to.kind().isIntegral() || to.name().equals(Type.HUGEINT.name());
        double whole = isInteger ? Math.rint(value) : round(value * FixedDecimals.realPower(to.scale()));
        require(Math.abs(whole) < (isInteger ? 0x1p127 : FixedDecimals.realPower(to.precision())));
        return Math.abs(whole) < 0x1p63
                ? store((long) whole, to, target)
                : store(new BigDecimal(whole).toBigInteger(), to, target);
    }

    private static long store(long unscaled, Type to, Bytes target) {
        Kind kind = to.kind();
        require(
                kind.isIntegral()
                        ? unscaled >= kind.least() && unscaled <= kind.greatest()
                        : FixedDecimals.fits(unscaled, to.precision()));
        if (kind == Kind.LONG_DECIMAL) {
            LongDecimals.append(target, unscaled);
        }
        return unscaled;
    }

    private static long store(BigInteger unscaled, Type to, Bytes target) {
        if (unscaled.bitLength() < Long.SIZE) {
            return store(unscaled.longValue(), to, target);
        }
        if (to.kind() == Kind.ULONG) {
            require(unscaled.signum() > 0 && unscaled.bitLength() == Long.SIZE);
            return unscaled.longValue();
        }
        require(to.kind() == Kind.LONG_DECIMAL && FixedDecimals.fits(unscaled, to));
        return LongDecimals.append(target, unscaled).length();
    }

    private static void require(boolean isInRange) {
        if (!isInRange) {
            throw new BadValue("is out of range");
        }
    }
}
