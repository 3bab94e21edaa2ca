package dev.tarn.core.scalar;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.tarn.core.type.Kind;

/** Reads floats and doubles. */
public final class RealParser {
    private RealParser() {}

    /** Also takes {@code inf}, which Python, R and DuckDB write and .NET does not read. */
    public static double parseField(byte[] text, int from, int to, Kind kind) {
        boolean negative = text[from] == '-';
        if (Ascii.spells(text, negative ? from + 1 : from, to, "inf")) {
            return negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        return parse(text, from, to, kind);
    }

    /** Takes outer white space, a sign, an exponent after {@code e} or {@code d}, {@code NaN} and {@code Infinity}. */
    public static double parse(byte[] text, int from, int to, Kind kind) {
        int start = Ascii.skipSpaces(text, from, to);
        int end = Ascii.trimEnd(text, start, to);
        int unsigned = Ascii.skipSign(text, start, end);
        if (Ascii.spells(text, start, end, "nan")) {
            return Double.NaN;
        }
        if (Ascii.spells(text, unsigned, end, "infinity")) {
            return text[start] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        double value = parseFinite(text, start, unsigned, end, kind);
        if (Double.isInfinite(kind == Kind.FLOAT ? (float) value : value)) {
            throw BadValue.outOfRange(kind);
        }
        return value;
    }

    private static double parseFinite(byte[] text, int start, int unsigned, int end, Kind kind) {
        if (!looksDecimal(text, unsigned, end)) {
            throw BadValue.notA(kind);
        }
        try {
            return JavaDoubleParser.parseDouble(text, start, end - start);
        } catch (NumberFormatException e) {
            return parseFortranStyle(new String(text, start, end - start, ISO_8859_1), kind);
        }
    }

    /** Java's syntax is wider than anyone else's: it has hexadecimal and suffixes, and takes control characters as space. */
    static boolean looksDecimal(byte[] text, int unsigned, int end) {
        return end > unsigned
                && isDigitOrPoint(text[unsigned])
                && isDigitOrPoint(text[end - 1])
                && (end - unsigned == 1 || (text[unsigned + 1] | 0x20) != 'x');
    }

    private static double parseFortranStyle(String text, Kind kind) {
        try {
            return JavaDoubleParser.parseDouble(text.replace('d', 'e').replace('D', 'e'));
        } catch (NumberFormatException e) {
            throw BadValue.notA(kind);
        }
    }

    private static boolean isDigitOrPoint(int character) {
        return Ascii.isDigit(character) || character == '.';
    }
}
