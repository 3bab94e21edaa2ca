package dev.tarn.connectors.text;

import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.file.Assumptions;
import dev.tarn.core.file.Dialect;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.scalar.Ascii;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.scalar.FixedDecimals;
import dev.tarn.core.scalar.Integers;
import dev.tarn.core.scalar.RealParser;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.FieldReader;
import dev.tarn.core.vector.Column;
import java.util.List;

/**
 * Loops over fields in the spellings that programs write, on which no option and no assumption bears: {@code -12}, {@code 0.5},
 * {@code 2024-01-31}, {@code 2024-01-31 23:59:59}, and strings that need no unescaping. Any other is left to a {@link FieldReader}.
 */
final class PlainFields {
    private static final int MOST_DIGITS = 18;
    private static final long NONE = Long.MIN_VALUE;
    private static final int DATE_LENGTH = "2024-01-31".length();
    private static final int TIMESTAMP_LENGTH = "2024-01-31 23:59:59".length();

    private enum Form {
        INTEGER,
        FRACTION,
        TIME,
        STRING,
        OTHER
    }

    private final Type type;
    private final int position;
    private final Form form;
    private final boolean quoting;
    private final byte quote;
    private final boolean hasNullStrings;

    PlainFields(Type type, int position, TextFormat format, List<String> nullMarkers, boolean hasNullStrings) {
        this.type = type;
        this.position = position;
        Dialect dialect = format.dialect();
        quoting = dialect.quoting();
        quote = (byte) dialect.quote();
        this.hasNullStrings = hasNullStrings;
        form = format.escape() == null ? formOf(type.kind(), format, nullMarkers) : Form.OTHER;
    }

    private static Form formOf(Kind kind, TextFormat format, List<String> nullMarkers) {
        if (kind == Kind.STRING) {
            Character escape = format.dialect().quoteEscape();
            return nullMarkers.isEmpty()
                            && (escape == null || escape == format.dialect().quote())
                    ? Form.STRING
                    : Form.OTHER;
        }
        if (nullMarkers.stream().anyMatch(marker -> marker.chars().anyMatch(Ascii::isDigit))) {
            return Form.OTHER;
        }
        boolean isUsual = format.culture().isEmpty();
        return switch (kind) {
            case SBYTE, BYTE, SHORT, USHORT, INT, UINT, LONG -> Form.INTEGER;
            case DOUBLE, SHORT_DECIMAL -> isUsual ? Form.FRACTION : Form.OTHER;
            case DATE, TIMESTAMP -> isUsual && format.dateTimeFormat().isEmpty() ? Form.TIME : Form.OTHER;
            default -> Form.OTHER;
        };
    }

    /** Sets rows from {@code from} on, and returns the first that it cannot. */
    int read(CsvScanner scanner, int from, int rows, Column column) {
        return switch (form) {
            case INTEGER -> readIntegers(scanner, from, rows, column.bits());
            case FRACTION -> readFractions(scanner, from, rows, column);
            case TIME -> readTimes(scanner, from, rows, column.bits());
            case STRING, OTHER -> from;
        };
    }

    private int readIntegers(CsvScanner scanner, int from, int rows, long[] target) {
        byte[] bytes = scanner.bytes();
        long least = Math.max(NONE + 1, type.kind().least());
        long greatest = type.kind().greatest();
        for (int row = from; row < rows; row++) {
            int quotes = quotesAt(scanner, row);
            int start = scanner.start(row, position) + quotes;
            int negative = bytes[start] == '-' ? 1 : 0;
            long size = wholeNumber(bytes, start + negative, scanner.end(row, position) - quotes);
            long value = negative == 0 ? size : -size;
            if (size < 0 || value < least || value > greatest) {
                return row;
            }
            target[row] = value;
        }
        return rows;
    }

    /** How many stand at each end of the field. */
    private int quotesAt(CsvScanner scanner, int row) {
        byte[] bytes = scanner.bytes();
        return quoting && bytes[scanner.start(row, position)] == quote && bytes[scanner.end(row, position) - 1] == quote
                ? 1
                : 0;
    }

    /** Negative unless the text is digits with no leading zero. */
    private static long wholeNumber(byte[] bytes, int from, int to) {
        return bytes[from] == '0' && to - from > 1 ? -1 : Integers.parseDigits(bytes, from, to);
    }

    private int readFractions(CsvScanner scanner, int from, int rows, Column column) {
        byte[] bytes = scanner.bytes();
        boolean isDouble = type.kind() == Kind.DOUBLE;
        int mostDigits = isDouble ? Assumptions.DIGITS_OF_DOUBLE : MOST_DIGITS;
        for (int row = from; row < rows; row++) {
            int quotes = quotesAt(scanner, row);
            int start = scanner.start(row, position) + quotes;
            int end = scanner.end(row, position) - quotes;
            int first = bytes[start] == '-' ? start + 1 : start;
            int point = Words.indexOf(bytes, first, end, '.');
            int places = Math.max(0, end - point - 1);
            long whole = wholeNumber(bytes, first, point);
            long fraction = point == end ? 0 : Integers.parseDigits(bytes, point + 1, end);
            int scale = isDouble ? places : type.scale();
            if ((whole | fraction) < 0 || places > scale) {
                return row;
            }
            if (point - first + scale > mostDigits) {
                if (!isDouble || places == 0 || end - start > Decimals.MAX_SCALE) {
                    return row;
                }
                column.setDouble(row, RealParser.parse(bytes, start, end, Kind.DOUBLE));
                continue;
            }
            long size = (whole * FixedDecimals.power(places) + fraction) * FixedDecimals.power(scale - places);
            long unscaled = first == start ? size : -size;
            if (isDouble) {
                // Both are exact, so the quotient is rounded once.
                column.setDouble(row, unscaled / FixedDecimals.realPower(places));
            } else if (FixedDecimals.fits(unscaled, type.precision())) {
                column.setLong(row, unscaled);
            } else {
                return row;
            }
        }
        return rows;
    }

    private int readTimes(CsvScanner scanner, int from, int rows, long[] target) {
        byte[] bytes = scanner.bytes();
        boolean isDate = type.kind() == Kind.DATE;
        for (int row = from; row < rows; row++) {
            int quotes = quotesAt(scanner, row);
            int start = scanner.start(row, position) + quotes;
            if (scanner.end(row, position) - quotes - start != (isDate ? DATE_LENGTH : TIMESTAMP_LENGTH)) {
                return row;
            }
            long day = day(bytes, start);
            long second = isDate ? 0 : secondOfDay(bytes, start + DATE_LENGTH);
            if (day == NONE || second == NONE) {
                return row;
            }
            target[row] = isDate ? day : day * Days.MICROS_PER_DAY + second * Days.MICROS_PER_SECOND;
        }
        return rows;
    }

    private static long day(byte[] bytes, int at) {
        int year = (int) Integers.parseDigits(bytes, at, at + 4);
        int month = twoDigits(bytes, at + 5);
        int day = twoDigits(bytes, at + 8);
        return bytes[at + 4] == '-'
                        && bytes[at + 7] == '-'
                        && year > 0
                        && month >= 1
                        && month <= 12
                        && day >= 1
                        && (day <= 28 || day <= Days.lengthOfMonth(year, month))
                ? Days.of(year, month, day)
                : NONE;
    }

    /** Of the text after a date. */
    private static long secondOfDay(byte[] bytes, int at) {
        int hour = twoDigits(bytes, at + 1);
        int minute = twoDigits(bytes, at + 4);
        int second = twoDigits(bytes, at + 7);
        boolean hasMarks = (bytes[at] == ' ' || bytes[at] == 'T') && bytes[at + 3] == ':' && bytes[at + 6] == ':';
        return hasMarks && (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second < 60
                ? (hour * 60L + minute) * 60 + second
                : NONE;
    }

    private static int twoDigits(byte[] bytes, int at) {
        return (int) Integers.parseDigits(bytes, at, at + 2);
    }

    /** Points an empty column at its strings where they lie, if it can for all the rows. Says whether it could. */
    boolean view(CsvScanner scanner, int rows, Column column) {
        if (form != Form.STRING) {
            return false;
        }
        byte[] bytes = scanner.bytes();
        column.pointAt(bytes);
        for (int row = 0; row < rows; row++) {
            int start = scanner.start(row, position);
            int end = scanner.end(row, position);
            if (start == end && hasNullStrings) {
                column.nullsToSet()[row] = true;
            }
            boolean isQuoted = quoting && end - start > 1 && bytes[start] == quote;
            int from = isQuoted ? start + 1 : start;
            int to = isQuoted ? end - 1 : end;
            if ((isQuoted && Words.indexOf(bytes, from, to, quote) < to) || !Utf8.isValid(bytes, from, to)) {
                column.clear();
                return false;
            }
            column.setRange(row, from, to - from);
        }
        return true;
    }
}
