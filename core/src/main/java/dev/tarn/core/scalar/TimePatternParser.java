package dev.tarn.core.scalar;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.core.bytes.Bytes;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads timestamps by a pattern. A field that the pattern lacks is that of 1900-01-01 00:00. One thread uses it. */
public final class TimePatternParser {
    private static final int ABSENT = -1;
    private static final int FIRST_SHORT_YEAR = 1969;

    private final List<TimePattern.Piece> pieces;
    private final ZoneClock usual;

    /** The numbers that were read, by the letters of their fields. */
    private final int[] fields = new int['z' - 'A' + 1];

    private final Map<ZoneId, ZoneClock> clocks = new HashMap<>();

    private byte[] text = {};
    private int at;
    private int end;
    private long offset;
    private @Nullable ZoneClock named;

    /** The zone is that of the text if the pattern has none. For a TIMESTAMP or a DATE, give UTC. */
    public TimePatternParser(TimePattern pattern, ZoneId zone) {
        pieces = pattern.pieces();
        usual = new ZoneClock(pattern.hasZone() ? ZoneOffset.UTC : zone);
    }

    /** Gives microseconds since 1970 in UTC. Throws a {@link BadValue}. */
    public long parse(byte[] source, int from, int to) {
        text = source;
        at = Ascii.skipSpaces(source, from, to);
        end = to;
        offset = 0;
        named = null;
        Arrays.fill(fields, ABSENT);
        for (int index = 0; index < pieces.size(); index++) {
            read(pieces.get(index));
        }
        require(Ascii.skipSpaces(text, at, end) == end);
        long local = date() * Days.MICROS_PER_DAY + time();
        return named == null ? usual.toInstant(local) - offset : named.toInstant(local);
    }

    private void read(TimePattern.Piece piece) {
        char field = piece.field();
        switch (field) {
            case TimePattern.LITERAL -> readLiteral(piece.text());
            case 'a', 'A' -> readName(TimePattern.DAY_NAMES, field == 'a');
            case 'b', 'B' -> set('m', readName(TimePattern.MONTH_NAMES, field == 'b'));
            case 'p' -> {
                require(end - at >= 2
                        && (Ascii.spells(text, at, at + 2, "am") || Ascii.spells(text, at, at + 2, "pm")));
                set('p', (text[at] | 0x20) == 'p' ? 12 : 0);
                at += 2;
            }
            case 'z' -> readOffset();
            case 'Z' -> readZone();
            case 'f', 'g', 'n' -> {
                int start = at;
                long digits = number(TimePattern.digitsOf(field));
                set('f', (int) ((digits * FixedDecimals.power(9 - (at - start)) + 500) / 1000));
            }
            case 'y' -> set('Y', FIRST_SHORT_YEAR + Math.floorMod(number(2) - FIRST_SHORT_YEAR, 100));
            default -> set(field, number(TimePattern.digitsOf(field)));
        }
    }

    /** White space matches any run of it. */
    private void readLiteral(Bytes literal) {
        for (int index = 0; index < literal.length(); ) {
            require(at < end);
            if (Ascii.isSpace(literal.array()[index])) {
                require(Ascii.isSpace(text[at]));
                at = Ascii.skipSpaces(text, at, end);
                index = Ascii.skipSpaces(literal.array(), index, literal.length());
            } else {
                require(text[at++] == literal.array()[index++]);
            }
        }
    }

    /** Returns its number, from 1. */
    private int readName(List<Bytes> names, boolean isShort) {
        for (int index = 0; index < names.size(); index++) {
            int length = isShort ? 3 : names.get(index).length();
            int same = 0;
            while (same < length
                    && at + same < end
                    && (text[at + same] | 0x20) == (names.get(index).array()[same] | 0x20)) {
                same++;
            }
            if (same == length) {
                at += length;
                return index + 1;
            }
        }
        throw mismatch();
    }

    private void readOffset() {
        require(at < end && (text[at] == '+' || text[at] == '-'));
        int sign = text[at++] == '-' ? -1 : 1;
        long unit = Days.MICROS_PER_HOUR;
        do {
            at += unit < Days.MICROS_PER_HOUR && text[at] == ':' ? 1 : 0;
            require(Ascii.skipDigits(text, at, end) >= at + 2);
            offset += sign * unit * number(2);
            unit /= 60;
        } while (unit >= Days.MICROS_PER_SECOND && at < end && (text[at] == ':' || Ascii.isDigit(text[at])));
    }

    private void readZone() {
        int start = Ascii.skipSpaces(text, at, end);
        at = start;
        while (at < end && (Ascii.isLetter(text[at]) || Ascii.isDigit(text[at]) || "_/+-:".indexOf(text[at]) >= 0)) {
            at++;
        }
        named = clocks.computeIfAbsent(
                ZoneClock.zoneNamed(new String(text, start, at - start, ISO_8859_1))
                        .orElseThrow(TimePatternParser::mismatch),
                ZoneClock::new);
    }

    private long date() {
        int year = get('Y', 1900);
        boolean hasDay = has('d') || has('m');
        require(get('w', 0) <= 6 && get('u', 1) >= 1 && get('u', 1) <= 7);
        require(hasDay
                || (has('U') ? 1 : 0) + (has('V') || has('G') ? 1 : 0) + (has('W') ? 1 : 0) + (has('j') ? 1 : 0) <= 1);
        if (!hasDay && (has('G') || has('V'))) {
            require(!has('Y'));
            return Days.startOfIsoYear(get('G', 1900)) + 7L * (get('V', 1, 53) - 1) + get('u', 1, 7) - 1;
        }
        if (!hasDay && (has('U') || has('W'))) {
            int firstWeekday = has('W') ? 1 : 0;
            long newYear = Days.of(year, 1, 1);
            long firstWeek = newYear + Math.floorMod(firstWeekday - Days.dayOfWeek((int) newYear), 7);
            return firstWeek
                    + 7L * (get(has('W') ? 'W' : 'U', 0, 53) - 1)
                    + (has('w') ? Math.floorMod(get('w', 0, 6) - firstWeekday, 7) : 0);
        }
        if (!hasDay && has('j')) {
            return Days.of(year, 1, 1) + get('j', 1, 366) - 1;
        }
        require(Days.exists(year, get('m', 1), get('d', 1)));
        return Days.of(year, get('m', 1), get('d', 1));
    }

    private long time() {
        int hour = has('I') ? get('I', 1, 12) : get('H', 0, has('p') ? 12 : 23);
        long minutes = (has('p') ? hour % 12 + get('p', 0) : hour) * 60L + get('M', 0, 59);
        return minutes * Days.MICROS_PER_MINUTE + get('S', 0, 59) * Days.MICROS_PER_SECOND + get('f', 0);
    }

    private int number(int mostDigits) {
        int last = Ascii.skipDigits(text, at, Math.min(end, at + mostDigits));
        require(last > at);
        int value = 0;
        while (at < last) {
            value = value * 10 + text[at++] - '0';
        }
        return value;
    }

    private void set(char field, int value) {
        fields[field - 'A'] = value;
    }

    private boolean has(char field) {
        return fields[field - 'A'] != ABSENT;
    }

    private int get(char field, int otherwise) {
        return has(field) ? fields[field - 'A'] : otherwise;
    }

    /** It is the least if it was not read. */
    private int get(char field, int least, int greatest) {
        int value = get(field, least);
        require(value >= least && value <= greatest);
        return value;
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw mismatch();
        }
    }

    private static BadValue mismatch() {
        return new BadValue("does not match the pattern");
    }
}
