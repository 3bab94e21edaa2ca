package dev.tarn.core.scalar;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.type.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers as SQL's casts do. Each method takes outer white space and {@code 1_000}, and throws a {@link BadValue}. */
public final class SqlNumbers {
    private static final Pattern IN_OTHER_BASE = Pattern.compile("0[xX](\\p{XDigit}{1,64})|0[bB]([01]{1,256})");
    private static final Pattern GROUP_MARK = Pattern.compile("(?<=\\d)_(?=\\d)");

    private SqlNumbers() {}

    /** Rounds a fraction, with halves away from zero. Also takes {@code 0x1F} and {@code 0b11}. */
    public static long parseInteger(byte[] text, int from, int to, Kind kind) {
        int digits = Ascii.skipSign(text, from, to);
        if (digits < to && Ascii.skipDigits(text, digits, to) == to) {
            return Integers.parse(text, from, to, kind);
        }
        int start = Ascii.skipSpaces(text, from, to);
        if (start == to || Ascii.isLetter(text[start])) {
            throw BadValue.notA(kind);
        }
        BigDecimal value = parseExact(text, start, to, true).orElseThrow(() -> BadValue.notA(kind));
        Bytes whole = Bytes.of(value.setScale(0, RoundingMode.HALF_UP).toPlainString());
        return Integers.parse(whole.array(), 0, whole.length(), kind);
    }

    /** The slow way, for every spelling. */
    static Optional<BigDecimal> parseExact(byte[] text, int from, int to, boolean takesOtherBases) {
        int start = Ascii.skipSpaces(text, from, to);
        Bytes plain = withoutGroupMarks(text, start, Ascii.trimEnd(text, start, to));
        Matcher based = IN_OTHER_BASE.matcher(plain.toString());
        return takesOtherBases && based.matches()
                ? Optional.of(new BigDecimal(
                        based.group(1) != null
                                ? new BigInteger(based.group(1), 16)
                                : new BigInteger(based.group(2), 2)))
                : Numerals.parse(plain.array(), 0, plain.length());
    }

    /** Also takes {@code nan}, {@code inf} and {@code infinity}. A number that is too large is infinite. */
    public static double parseReal(byte[] text, int from, int to, Kind kind) {
        int start = Ascii.skipSpaces(text, from, to);
        int end = Ascii.trimEnd(text, start, to);
        int unsigned = Ascii.skipSign(text, start, end);
        if (Ascii.spells(text, unsigned, end, "nan")) {
            return Double.NaN;
        }
        if (Ascii.spells(text, unsigned, end, "inf") || Ascii.spells(text, unsigned, end, "infinity")) {
            return text[start] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        if (!RealParser.looksDecimal(text, unsigned, end)) {
            throw BadValue.notA(kind);
        }
        try {
            return kind == Kind.FLOAT
                    ? JavaFloatParser.parseFloat(text, start, end - start)
                    : JavaDoubleParser.parseDouble(text, start, end - start);
        } catch (NumberFormatException e) {
            Bytes plain = withoutGroupMarks(text, start, end);
            if (plain.length() >= end - start) {
                throw BadValue.notA(kind);
            }
            return parseReal(plain.array(), 0, plain.length(), kind);
        }
    }

    private static Bytes withoutGroupMarks(byte[] text, int from, int to) {
        return Bytes.of(GROUP_MARK
                .matcher(new String(text, from, to - from, ISO_8859_1))
                .replaceAll(""));
    }
}
