package dev.tarn.core.scalar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.type.Kind;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Reads SQL's dates, times and timestamps, which put the year first. Each method takes outer white space, and throws a
 * {@link BadValue}. One thread uses it.
 */
public final class IsoTimeParser {
    private static final long NO_OFFSET = Long.MIN_VALUE;
    private static final int MOST_YEAR_DIGITS = 7;

    private final ZoneClock clock;
    private final Bytes zoneName = new Bytes();
    private @Nullable ZoneClock namedClock;

    private byte[] text = {};
    private int at;
    private int end;
    private Kind wanted = Kind.DATE;

    // What follows the date.
    private long time;
    private long offset;
    private boolean namesZone;

    /** The zone is that of a TIMESTAMPTZ whose text has none. */
    public IsoTimeParser(ZoneId zone) {
        clock = new ZoneClock(zone);
    }

    /** The bits of a DATE, TIME, TIMESTAMP or TIMESTAMP_TZ. What the kind has no place for is checked and then dropped. */
    public long parse(byte[] source, int from, int to, Kind kind) {
        text = source;
        at = Ascii.skipSpaces(source, from, to);
        end = Ascii.trimEnd(source, at, to);
        wanted = kind;
        time = 0;
        offset = NO_OFFSET;
        namesZone = false;
        if (Ascii.spells(text, at, end, "epoch")) {
            return 0;
        }
        int digitsEnd = Ascii.skipDigits(text, at, end);
        if (kind == Kind.TIME && digitsEnd < end && text[digitsEnd] == ':') {
            readTime();
            return time;
        }
        long date = readDate();
        if (at < end) {
            require(take('T') || take(' '));
            at = Ascii.skipSpaces(text, at, end);
            readTime();
        }
        return kind == Kind.DATE ? date : kind == Kind.TIME ? time % Days.MICROS_PER_DAY : timestamp(date);
    }

    /** Whether the last text had an offset or the name of a zone. */
    public boolean hadZone() {
        return namesZone || offset != NO_OFFSET;
    }

    private long timestamp(long date) {
        if (Math.abs(date) >= Long.MAX_VALUE / Days.MICROS_PER_DAY - 1) {
            throw BadValue.outOfRange(wanted);
        }
        long local = date * Days.MICROS_PER_DAY + time;
        if (wanted == Kind.TIMESTAMP) {
            return local;
        }
        return offset != NO_OFFSET ? local - offset : (namesZone ? requireNonNull(namedClock) : clock).toInstant(local);
    }

    private long readDate() {
        boolean negative = take('-');
        long year = number(1, MOST_YEAR_DIGITS);
        require(at < end);
        byte separator = text[at++];
        require(separator == '-' || separator == '/' || separator == ' ' || separator == '\\');
        int month = number(1, 2);
        require(take(separator));
        int day = number(1, 2);
        if (end - at >= " (BC)".length() && text[at + 1] == '(') {
            require(!negative && year > 0 && Ascii.spells(text, at + 2, at + 4, "bc") && text[at + 4] == ')');
            at += " (BC)".length();
            year = 1 - year;
        }
        year = negative ? -year : year;
        require(Days.exists(year, month, day));
        return Days.of(year, month, day);
    }

    private void readTime() {
        int hour = number(1, 2);
        require(take(':'));
        int minute = at == end ? 0 : number(1, 2);
        boolean hasSeconds = take(':') && at < end;
        int second = hasSeconds ? number(1, 2) : 0;
        time = ((hour * 60L + minute) * 60 + second) * Days.MICROS_PER_SECOND;
        if (hasSeconds && take('.')) {
            for (long unit = Days.MICROS_PER_SECOND / 10; at < end && Ascii.isDigit(text[at]); unit /= 10) {
                time += unit * (text[at++] - '0');
            }
        }
        require(minute < 60 && second < 60 && time <= Days.MICROS_PER_DAY);
        if (at < end) {
            readZone();
        }
    }

    private void readZone() {
        if (take('Z')) {
            offset = 0;
        } else if (take(' ') && !Ascii.isDigit(text[Ascii.skipSign(text, at, end - 1)])) {
            readZoneName();
        } else {
            boolean negative = take('-');
            require(negative || take('+'));
            long size = number(2, 2) * Days.MICROS_PER_HOUR;
            for (long unit = Days.MICROS_PER_MINUTE; at < end && unit >= Days.MICROS_PER_SECOND; unit /= 60) {
                take(':');
                size += unit * number(2, 2);
            }
            offset = negative ? -size : size;
        }
        require(at == end);
    }

    private void readZoneName() {
        if (namedClock == null || !zoneName.matches(text, at, end)) {
            ZoneId zone =
                    ZoneClock.zoneNamed(new String(text, at, end - at, UTF_8)).orElseThrow(() -> BadValue.notA(wanted));
            namedClock = new ZoneClock(zone);
            zoneName.clear().append(text, at, end - at);
        }
        namesZone = true;
        at = end;
    }

    private int number(int fewestDigits, int mostDigits) {
        int start = at;
        int value = 0;
        while (at < end && at - start < mostDigits && Ascii.isDigit(text[at])) {
            value = value * 10 + text[at++] - '0';
        }
        require(at - start >= fewestDigits);
        return value;
    }

    private boolean take(int character) {
        boolean found = at < end && text[at] == character;
        at += found ? 1 : 0;
        return found;
    }

    private void require(boolean holds) {
        if (!holds) {
            throw BadValue.notA(wanted);
        }
    }
}
