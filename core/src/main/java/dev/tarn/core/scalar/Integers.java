package dev.tarn.core.scalar;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.type.Kind;
import java.util.regex.Pattern;

/** Integers as decimal text. */
public final class Integers {
    /** The characters in the least long. */
    public static final int LONGEST = 20;

    private static final long ZEROS = Words.repeat('0');
    private static final int QUAD = 10_000;

    /** A spreadsheet saves a number of twelve digits or more as it shows it, so that an id becomes {@code 1.23457E+11}. */
    private static final Pattern ROUNDED = Pattern.compile("-?\\d(\\.\\d{1,5})?E\\+1[1-9]");

    /** The four digits of each number below {@link #QUAD}. */
    private static final int[] QUADS = new int[QUAD];

    /** The same without leading zeros, and with how many are left in the high half. */
    private static final long[] SMALL = new long[QUAD];

    static {
        for (int value = 0; value < QUAD; value++) {
            QUADS[value] =
                    (int) ZEROS | value / 1000 | value / 100 % 10 << 8 | value / 10 % 10 << 16 | value % 10 << 24;
            int leadingZeros = Integer.numberOfTrailingZeros((QUADS[value] ^ (int) ZEROS) | 1 << 24) >>> 3;
            SMALL[value] = (long) (Integer.BYTES - leadingZeros) << 32 | QUADS[value] >>> (leadingZeros << 3);
        }
    }

    private Integers() {}

    /** What may follow the digits. */
    public enum Syntax {
        /** Nothing, as for {@code int.Parse}. */
        DIGITS,
        /** A fraction or an exponent that leaves the number whole, as in {@code 3.0} and {@code 1e+05}. */
        WHOLE,
        /** The same where no culture says what a point means, so that {@code 1.000} may be a thousand and is refused. */
        WHOLE_IN_ANY_CULTURE
    }

    /** Takes outer white space and a leading sign. */
    public static long parse(byte[] text, int from, int to, Kind kind) {
        return parse(text, from, to, kind, Syntax.DIGITS);
    }

    public static long parse(byte[] text, int from, int to, Kind kind, Syntax syntax) {
        int length = to - from;
        long value = length >= 1 && length <= Long.BYTES ? parseWord(Words.getLong(text, from), length) : -1;
        if (value >= 0) {
            return inRange(value, kind);
        }
        return kind == Kind.ULONG
                ? parseUnsigned(text, from, to, syntax)
                : inRange(parseAnyLength(text, from, to, kind, syntax), kind);
    }

    private static long inRange(long value, Kind kind) {
        if (value < kind.least() || value > kind.greatest()) {
            throw BadValue.outOfRange(kind);
        }
        return value;
    }

    /** The number that nothing but digits spell, or a negative one if the text is anything else or no long holds it. */
    public static long parseDigits(byte[] text, int from, int to) {
        int length = to - from;
        if (length <= Long.BYTES) {
            return length <= 0 ? -1 : parseWord(Words.getLong(text, from), length);
        }
        long high = length < LONGEST ? parseDigits(text, from, to - Long.BYTES) : -1;
        long low = parseWord(Words.getLong(text, to - Long.BYTES), Long.BYTES);
        // Nineteen digits wrap around at most to a negative number.
        return (high | low) < 0 ? -1 : high * QUAD * QUAD + low;
    }

    /** Up to eight digits at once, or -1 if any is something else. */
    private static long parseWord(long word, int length) {
        long digits = (word ^ ZEROS) << (-length << 3);
        if (((digits | (digits + Words.repeat(0x80 - 10))) & Words.HIGH_BITS) != 0) {
            return -1;
        }
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF_00FF_00FF_00FFL;
        long quads = (pairs * 100 + (pairs >>> 16)) & 0x0000_FFFF_0000_FFFFL;
        return (quads * QUAD + (quads >>> 32)) & 0xFFFF_FFFFL;
    }

    private static long parseUnsigned(byte[] text, int from, int to, Syntax syntax) {
        int start = Ascii.skipSpaces(text, from, to);
        int end = Ascii.trimEnd(text, start, to);
        if (Ascii.skipDigits(text, Ascii.skipSign(text, start, end), end) < end) {
            return parseWhole(text, start, end, Kind.ULONG, syntax);
        }
        int last = end - 1;
        if (last - start < 2 || text[start] == '-') {
            return inRange(parseAnyLength(text, from, to, Kind.ULONG, syntax), Kind.ULONG);
        }
        long tens = parseAnyLength(text, start, last, Kind.ULONG, syntax);
        long value = tens * 10 + text[last] - '0';
        if (Long.divideUnsigned(value, 10) != tens) {
            throw BadValue.outOfRange(Kind.ULONG);
        }
        return value;
    }

    private static long parseAnyLength(byte[] text, int from, int to, Kind kind, Syntax syntax) {
        int at = Ascii.skipSpaces(text, from, to);
        int end = Ascii.trimEnd(text, at, to);
        boolean negative = at < end && text[at] == '-';
        if (negative || (at < end && text[at] == '+')) {
            at++;
        }
        if (at == end) {
            throw BadValue.notA(kind);
        }
        // Built up below zero, where there is room for the least long.
        long negated = 0;
        boolean overflow = false;
        for (; at < end; at++) {
            if (!Ascii.isDigit(text[at])) {
                return parseWhole(text, Ascii.skipSpaces(text, from, to), end, kind, syntax);
            }
            overflow |= negated < Long.MIN_VALUE / 10;
            negated = negated * 10 - (text[at] - '0');
            overflow |= negated > 0;
        }
        if (overflow || (!negative && negated == Long.MIN_VALUE)) {
            throw BadValue.outOfRange(kind);
        }
        return negative ? negated : -negated;
    }

    /** Takes text that has more than a sign and digits, and no outer white space. */
    private static long parseWhole(byte[] text, int start, int end, Kind kind, Syntax syntax) {
        int unsigned = Ascii.skipSign(text, start, end);
        int point = Ascii.skipDigits(text, unsigned, end);
        if (syntax == Syntax.DIGITS || point == unsigned) {
            throw BadValue.notA(kind);
        }
        int zerosEnd = point + 1;
        while (zerosEnd < end && text[zerosEnd] == '0') {
            zerosEnd++;
        }
        if (text[point] != '.' || zerosEnd < end) {
            return parseScientific(text, start, end, kind);
        }
        boolean mayBeThousands = end - point == ".000".length() && point - unsigned <= 3 && text[unsigned] != '0';
        if (mayBeThousands && syntax == Syntax.WHOLE_IN_ANY_CULTURE) {
            throw new BadValue("has a point that may mark decimals or thousands");
        }
        return parse(text, start, point, kind);
    }

    private static long parseScientific(byte[] text, int start, int end, Kind kind) {
        Bytes digits = Numerals.parse(text, start, end)
                .filter(number -> number.stripTrailingZeros().scale() <= 0)
                .map(number -> Bytes.of(number.toBigInteger().toString()))
                .orElseThrow(() -> BadValue.notA(kind));
        long value = parse(digits.array(), 0, digits.length(), kind);
        if (ROUNDED.matcher(new String(text, start, end - start, ISO_8859_1)).matches()) {
            throw new BadValue("may have lost its last digits in a spreadsheet");
        }
        return value;
    }

    public static void append(Bytes target, long value) {
        target.setLength(write(target.reserve(LONGEST), target.length(), value));
    }

    public static void append(Bytes target, long bits, Kind kind) {
        if (bits < 0 && kind == Kind.ULONG) {
            append(target, Long.divideUnsigned(bits, 10));
            append(target, Long.remainderUnsigned(bits, 10));
        } else {
            append(target, bits);
        }
    }

    /** Returns where the text ends. */
    public static int write(byte[] target, int at, long value) {
        return value >= 0 && value < QUAD ? writeSmall(target, at, (int) value) : writeLarge(target, at, value);
    }

    private static int writeSmall(byte[] target, int at, int value) {
        long text = SMALL[value];
        Words.putInt(target, at, (int) text);
        return at + (int) (text >>> 32);
    }

    private static int writeLarge(byte[] target, int at, long value) {
        target[at] = '-';
        int start = value < 0 ? at + 1 : at;
        long high = Math.abs(value / QUAD);
        int low = (int) Math.abs(value % QUAD);
        if (high == 0) {
            return writeSmall(target, start, low);
        }
        int end = write(target, start, high);
        Words.putInt(target, end, QUADS[low]);
        return end + Integer.BYTES;
    }

    /** Appends a number that has at most {@code width} digits, from 1 to 4, with leading zeros. */
    static Bytes appendPadded(Bytes target, int value, int width) {
        return target.appendWord(QUADS[value] >>> ((Integer.BYTES - width) << 3), width);
    }
}
