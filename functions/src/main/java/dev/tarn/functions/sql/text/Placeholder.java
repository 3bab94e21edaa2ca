package dev.tarn.functions.sql.text;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.scalar.Ascii;
import dev.tarn.core.scalar.ShortestReals;
import dev.tarn.core.value.Failures;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/**
 * How {@code format} or {@code printf} writes one value.
 *
 * @param align one of {@code <}, {@code >} and {@code ^}, or empty for what suits the value
 * @param sign what stands before a number that is not negative
 * @param precision or -1
 * @param grouping what stands between thousands
 * @param type a letter such as {@code d}, or empty
 */
record Placeholder(
        String fill,
        String align,
        String sign,
        boolean alternate,
        boolean zeros,
        int width,
        String grouping,
        int precision,
        String type) {
    private static final int USUAL_PRECISION = 6;
    private static final int GREATEST_PRECISION = 1000;

    /** The value is a string, a boolean, a double or a {@link BigInteger}. */
    String spell(Object value) {
        Failures.expectSize((long) width * fill.length());
        if (value instanceof Boolean flag) {
            return spell(type.isEmpty() || type.equals("s") ? flag.toString() : BigInteger.valueOf(flag ? 1 : 0));
        }
        if (value instanceof String text) {
            requireType("s", "a text");
            return padded(
                    precision < 0 || precision >= text.codePointCount(0, text.length())
                            ? text
                            : text.substring(0, text.offsetByCodePoints(0, precision)),
                    "<");
        }
        if (precision > GREATEST_PRECISION) {
            throw SqlErrors.invalid(
                    "The precision " + precision + " is too great.", "Use at most " + GREATEST_PRECISION + ".");
        }
        return value instanceof BigInteger integer ? spellInteger(integer) : spellReal((Double) value);
    }

    private String spellInteger(BigInteger value) {
        requireType("dxXobBcs", "an integer");
        if (type.equals("c")) {
            if (value.signum() < 0 || value.bitLength() >= Byte.SIZE) {
                throw SqlErrors.invalid(value + " is not the code of an ASCII character.", "Use chr.");
            }
            return padded(Character.toString(value.intValue()), "<");
        }
        int base = switch (type) {
            case "x", "X" -> 16;
            case "o" -> 8;
            case "b", "B" -> 2;
            default -> 10;
        };
        String digits = StringUtils.leftPad(value.abs().toString(base), precision, '0');
        String prefix = !alternate || base == 10 ? "" : base != 8 ? "0" + type : digits.startsWith("0") ? "" : "0";
        return signed(value.signum() < 0, prefix, grouped(digits, digits.length()));
    }

    private String spellReal(double value) {
        requireType("fFeEgGs", "a DOUBLE");
        double size = Math.abs(value);
        boolean negative = Math.copySign(1, value) < 0 && !Double.isNaN(value);
        if (!Double.isFinite(size)) {
            return padded(cased((negative ? "-" : sign) + (Double.isNaN(size) ? "nan" : "inf")), "<");
        }
        if (precision < 0 && (type.isEmpty() || type.equals("s"))) {
            return signed(
                    negative,
                    "",
                    groupedReal(
                            new ShortestReals().append(new Bytes(), size, false).toString()));
        }
        var exact = new BigDecimal(size);
        int digits = precision < 0 ? USUAL_PRECISION : precision;
        return signed(
                negative,
                "",
                groupedReal(
                        switch (type) {
                            case "f", "F" ->
                                exact.setScale(digits, RoundingMode.HALF_EVEN).toPlainString();
                            case "e", "E" -> scientific(rounded(exact, digits + 1), digits);
                            default -> general(exact, Math.max(1, digits));
                        }));
    }

    private String general(BigDecimal exact, int digits) {
        BigDecimal value = rounded(exact, digits).stripTrailingZeros();
        int exponent = exponentOf(value);
        int shown = alternate || (type.isEmpty() && exponent >= 0) ? digits : value.precision();
        if (exponent < -4 || exponent >= digits) {
            return scientific(value, shown - 1);
        }
        return value.setScale(Math.max(type.isEmpty() ? 1 : 0, shown - 1 - exponent), RoundingMode.UNNECESSARY)
                .toPlainString();
    }

    private static BigDecimal rounded(BigDecimal value, int digits) {
        return value.round(new MathContext(digits, RoundingMode.HALF_EVEN));
    }

    private static int exponentOf(BigDecimal value) {
        return value.precision() - value.scale() - 1;
    }

    private static String scientific(BigDecimal value, int decimals) {
        int exponent = exponentOf(value);
        return value.scaleByPowerOfTen(-exponent)
                        .setScale(decimals, RoundingMode.UNNECESSARY)
                        .toPlainString()
                + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    private String groupedReal(String number) {
        return grouped(number, (int) number.chars().takeWhile(Ascii::isDigit).count());
    }

    private String grouped(String number, int wholeDigits) {
        var grouped = new StringBuilder(number);
        for (int at = wholeDigits - 3; at > 0; at -= 3) {
            grouped.insert(at, grouping);
        }
        return grouped.toString();
    }

    private String signed(boolean negative, String prefix, String digits) {
        String start = (negative ? "-" : sign) + prefix;
        String number = cased(digits);
        return zeros ? start + StringUtils.leftPad(number, width - start.length(), '0') : padded(start + number, ">");
    }

    private String cased(String number) {
        return StringUtils.isAllUpperCase(type) ? number.toUpperCase(Locale.ROOT) : number;
    }

    private String padded(String text, String usualAlign) {
        int missing = Math.max(0, width - text.codePointCount(0, text.length()));
        int before = switch (align.isEmpty() ? usualAlign : align) {
            case "<" -> 0;
            case "^" -> missing / 2;
            default -> missing;
        };
        return fill.repeat(before) + text + fill.repeat(missing - before);
    }

    private void requireType(String types, String value) {
        if (!types.contains(type)) {
            throw SqlErrors.invalid(
                    "The format " + Excerpts.quote(type) + " is not one for " + value + ".",
                    "Use d for an integer, f for a DOUBLE and s for a text, or CAST the value.");
        }
    }
}
