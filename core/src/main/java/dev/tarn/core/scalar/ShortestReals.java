package dev.tarn.core.scalar;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.stream.DoubleStream;

/** Writes floats and doubles with the fewest digits that read back as the same value. One thread uses it. */
public final class ShortestReals {
    private static final int GREATEST_EXACT_POWER = 22;
    private static final double[] POWERS = DoubleStream.iterate(1, power -> power * 10)
            .limit(GREATEST_EXACT_POWER + 1)
            .toArray();

    /** How near to a neighbour's half of the gap a number may be before rounding errors could matter. */
    private static final double MARGIN = 1e-9;

    private final Bytes spelled = new Bytes();

    // The last value: digits × 10^-scale.
    private long digits;
    private int scale;

    /** Such as {@code 1.0}, {@code 0.0001}, {@code 1e-05}, {@code 1.5e+16}, {@code nan} and {@code -inf}. */
    public Bytes append(Bytes target, double value, boolean isFloat) {
        if (!Double.isFinite(value)) {
            return target.append(Double.isNaN(value) ? "nan" : value < 0 ? "-inf" : "inf");
        }
        if (Double.doubleToRawLongBits(value) < 0) {
            target.appendByte('-');
        }
        double size = Math.abs(value);
        if (size < (isFloat ? 0x1p24 : 0x1p53) && size == Math.rint(size)) {
            Integers.append(target, (long) size);
            return target.appendByte('.').appendByte('0');
        }
        if (!findQuickly(size, isFloat)) {
            findAlways(size, isFloat);
        }
        return layOut(target);
    }

    /** Rounds to more and more digits, from the most that any two values differ in, until the error is under half a gap. */
    private boolean findQuickly(double size, boolean isFloat) {
        double gapBelow = isFloat ? size - Math.nextDown((float) size) : size - Math.nextDown(size);
        double gapAbove = isFloat ? Math.ulp((float) size) : Math.ulp(size);
        scale = (isFloat ? 5 : 14) - (int) Math.floor(Math.log10(size));
        for (; scale >= 0 && scale <= GREATEST_EXACT_POWER; scale++) {
            double product = size * POWERS[scale];
            double whole = Math.rint(product);
            double rest = product - whole + Math.fma(size, POWERS[scale], -product);
            double error = Math.abs(rest - Math.rint(rest));
            if (error < gapAbove / 2 * POWERS[scale] * (1 + MARGIN)) {
                digits = (long) whole + (long) Math.rint(rest);
                return error < Math.min(gapBelow * POWERS[scale], 1) / 2 * (1 - MARGIN);
            }
        }
        return false;
    }

    private void findAlways(double size, boolean isFloat) {
        var shortest =
                new BigDecimal(isFloat ? NumberOutput.toString((float) size, true) : NumberOutput.toString(size, true));
        // Java's rule asks for two digits where one would do.
        BigDecimal oneDigit = shortest.round(new MathContext(1));
        BigDecimal chosen = (isFloat ? oneDigit.floatValue() : oneDigit.doubleValue()) == size
                ? oneDigit
                : shortest.stripTrailingZeros();
        BigDecimal gap = chosen.subtract(new BigDecimal(size)).abs().multiply(BigDecimal.valueOf(2));
        if (isFloat
                && (gap.compareTo(chosen.ulp()) == 0 || gap.compareTo(new BigDecimal(Math.ulp((float) size))) == 0)) {
            // DuckDB settles a float's tie by giving the digits of the double.
            findAlways(size, false);
            return;
        }
        digits = chosen.unscaledValue().longValueExact();
        scale = chosen.scale();
    }

    private Bytes layOut(Bytes target) {
        Integers.append(spelled.clear(), digits);
        byte[] text = spelled.array();
        int count = spelled.length();
        int exponent = count - 1 - scale;
        while (text[count - 1] == '0') {
            count--;
        }
        if (exponent < -4 || exponent >= 16) {
            target.appendByte(text[0]);
            if (count > 1) {
                target.appendByte('.').append(text, 1, count - 1);
            }
            return IsoTimes.appendPadded(
                    target.appendByte('e').appendByte(exponent < 0 ? '-' : '+'), Math.abs(exponent), 2);
        }
        if (exponent < 0) {
            return target.appendByte('0')
                    .appendByte('.')
                    .appendWord(Words.repeat('0'), -exponent - 1)
                    .append(text, 0, count);
        }
        int beforePoint = exponent + 1;
        if (count > beforePoint) {
            return target.append(text, 0, beforePoint).appendByte('.').append(text, beforePoint, count - beforePoint);
        }
        target.append(text, 0, count);
        for (; count < beforePoint; count++) {
            target.appendByte('0');
        }
        return target.appendByte('.').appendByte('0');
    }
}
