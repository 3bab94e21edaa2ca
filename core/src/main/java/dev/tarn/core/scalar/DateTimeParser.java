package dev.tarn.core.scalar;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.bytes.Words;
import dev.tarn.core.result.DateOrder;
import dev.tarn.core.type.Kind;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/** Reads the usual spellings of dates in files, with English names and the month first. A zoned time becomes UTC. */
public final class DateTimeParser {
    private static final List<String> MONTHS = lowerCaseNames(Month.values());
    private static final List<String> WEEKDAYS = lowerCaseNames(DayOfWeek.values());

    // What follows a number in Japanese, Chinese and Korean to say what it counts. Each takes three bytes.
    private static final byte[] YEAR_SIGNS = "年년".getBytes(UTF_8);
    private static final byte[] MONTH_SIGNS = "月월".getBytes(UTF_8);
    private static final byte[] DAY_SIGNS = "日일".getBytes(UTF_8);
    private static final byte[] HOUR_SIGNS = "時时시".getBytes(UTF_8);
    private static final byte[] MINUTE_SIGNS = "分분".getBytes(UTF_8);
    private static final byte[] SECOND_SIGNS = "秒초".getBytes(UTF_8);
    private static final int SIGN_BYTES = 3;

    private static final int LAST_TWO_DIGIT_YEAR = 2029;
    private static final int LARGEST_OFFSET_HOURS = 14;

    private byte[] text = new byte[0];
    private int at;
    private int end;
    private boolean sawZone;
    private long offset;
    private DateOrder order = DateOrder.NOT_IN_QUESTION;

    /** The day of the date being read, if only its place told it from the month. Otherwise 0. */
    private int dayByPlace;

    private static List<String> lowerCaseNames(Enum<?>[] values) {
        return Arrays.stream(values)
                .map(value -> value.name().toLowerCase(Locale.ROOT))
                .toList();
    }

    /** What all the dates so far have shown. */
    public DateOrder order() {
        return order;
    }

    /** Whether the last date had a zone. */
    public boolean sawZone() {
        return sawZone;
    }

    /** Whether the last date had a zone other than UTC. */
    public boolean wasShifted() {
        return offset != 0;
    }

    /** Returns ticks. */
    public long parse(byte[] source, int from, int to) {
        text = source;
        dayByPlace = 0;
        int start = Ascii.skipSpaces(source, from, to);
        at = start;
        end = Ascii.trimEnd(source, at, to);
        long ticks = (date().toEpochDay() + DateTimes.DAYS_BEFORE_1970) * DateTimes.TICKS_PER_DAY;
        boolean colon = !skip("T ,") && skipOne(':');
        // SAS and web servers put one before the time. After a space it is a time's own, as in Mar 4 13:02:03.
        require(!colon || Words.indexOf(text, start, at, ' ') == at);
        if (colon || seesDigit()) {
            ticks += timeOfDay();
        }
        skip(" ");
        sawZone = at < end;
        offset = zoneOffset();
        ticks -= offset;
        require(at == end && ticks >= 0 && ticks <= DateTimes.LAST_TICK);
        if (dayByPlace > 12 && !order.proved()) {
            order = new DateOrder(true, order.ambiguous());
        } else if (dayByPlace > 0 && order.equals(DateOrder.NOT_IN_QUESTION)) {
            order = new DateOrder(false, new String(source, from, to - from, UTF_8).strip());
        }
        return ticks;
    }

    /** Returns the ticks since midnight, if the text is a time of day and nothing else. */
    public OptionalLong parseTimeOfDay(byte[] source, int from, int to) {
        text = source;
        at = Ascii.skipSpaces(source, from, to);
        end = Ascii.trimEnd(source, at, to);
        try {
            long ticks = timeOfDay();
            return at == end ? OptionalLong.of(ticks) : OptionalLong.empty();
        } catch (BadValue notATime) {
            return OptionalLong.empty();
        }
    }

    private LocalDate date() {
        if (name(WEEKDAYS) > 0) {
            skip(" ,");
        }
        int month = name(MONTHS);
        if (month > 0) {
            return afterMonth(month);
        }
        int start = at;
        int first = number(4);
        return at - start > 2 ? afterYear(first) : afterDayOrMonth(first);
    }

    /** A year with no day has four digits, since {@code Mar 19} could be either. */
    private LocalDate afterMonth(int month) {
        skip(" .,-/");
        if (Ascii.skipDigits(text, at, end) - at == 4) {
            // Mar0419 is a day and a short year, if anything.
            require(text[at] != '0');
            return date(number(4), month, 1);
        }
        int day = number(2);
        skip(" ,-/");
        return date(year(), month, day);
    }

    private LocalDate afterYear(int year) {
        require(skip("-/. ") || sign(YEAR_SIGNS));
        int month = name(MONTHS);
        if (month == 0) {
            month = number(2);
        }
        boolean separated = skip("-/. ") || sign(MONTH_SIGNS);
        int day = separated && at < end ? number(2) : 1;
        sign(DAY_SIGNS);
        return date(year, month, day);
    }

    private LocalDate afterDayOrMonth(int first) {
        boolean dotted = skip(".");
        boolean separated = skip("-/ ") || dotted;
        int month = name(MONTHS);
        if (month > 0) {
            skip(" .,-/");
            return date(year(), month, first);
        }
        require(separated);
        int second = number(2);
        require(skip("-/. "));
        int year = year();
        if (dotted || (first > 12 && second <= 12)) {
            throw new BadValue("has the day first, and Tarn reads the month first");
        }
        dayByPlace = first == second ? 0 : second;
        return date(year, first, second);
    }

    private int year() {
        int start = at;
        int year = number(4);
        if (at - start > 2) {
            return year;
        }
        return year + (year <= LAST_TWO_DIGIT_YEAR % 100 ? 2000 : 1900);
    }

    private static LocalDate date(int year, int month, int day) {
        if (year < 1
                || month < 1
                || month > 12
                || day < 1
                || day > Month.of(month).length(Year.isLeap(year))) {
            throw new BadValue("is not a day in the calendar");
        }
        return LocalDate.of(year, month, day);
    }

    private long timeOfDay() {
        int hour = number(2);
        if (sign(HOUR_SIGNS)) {
            return afterHourSign(hour);
        }
        boolean hasMinutes = skipOne(':');
        int minute = hasMinutes ? number(2) : 0;
        boolean hasSeconds = hasMinutes && skipOne(':');
        int second = hasSeconds ? number(2) : 0;
        long fraction = hasSeconds && (skipOne('.') || skipOne(',')) ? fraction() : 0;
        skip(" ");
        if (word("am")) {
            require(hour <= 12);
            hour %= 12;
        } else if (word("pm")) {
            hour += hour < 12 ? 12 : 0;
        } else {
            require(hasMinutes);
        }
        return time(hour, minute, second) + fraction;
    }

    private long afterHourSign(int hour) {
        if (!seesDigit()) {
            return time(hour, 0, 0);
        }
        int minute = number(2);
        require(sign(MINUTE_SIGNS));
        if (!seesDigit()) {
            return time(hour, minute, 0);
        }
        long ticks = time(hour, minute, number(2)) + (skipOne('.') ? fraction() : 0);
        require(sign(SECOND_SIGNS));
        return ticks;
    }

    private static long time(int hour, int minute, int second) {
        require(hour < 24 && minute < 60 && second < 60);
        return ((hour * 60L + minute) * 60 + second) * DateTimes.TICKS_PER_SECOND;
    }

    /** In ticks, rounded to the nearest. */
    private long fraction() {
        require(seesDigit());
        long tenthsOfTicks = 0;
        for (long unit = DateTimes.TICKS_PER_SECOND; seesDigit(); unit /= 10) {
            tenthsOfTicks += (text[at++] - '0') * unit;
        }
        return (tenthsOfTicks + 5) / 10;
    }

    private long zoneOffset() {
        if (at == end || word("z") || word("utc") || (word("gmt") && at == end)) {
            return 0;
        }
        boolean behind = skipOne('-');
        require(behind || skipOne('+'));
        int start = at;
        int hours = number(4);
        int minutes = at - start > 2 ? hours % 100 : 0;
        if (at - start > 2) {
            hours /= 100;
        } else if (skipOne(':')) {
            minutes = number(2);
        }
        require(hours <= LARGEST_OFFSET_HOURS && minutes < 60);
        return (hours * 60L + minutes) * 60 * DateTimes.TICKS_PER_SECOND * (behind ? -1 : 1);
    }

    private int number(int mostDigits) {
        int start = at;
        int value = 0;
        while (seesDigit()) {
            value = value * 10 + text[at++] - '0';
        }
        require(at > start && at - start <= mostDigits);
        return value;
    }

    /** Takes a whole name or its first three letters. Returns its number from 1, or 0 if none is next. */
    private int name(List<String> names) {
        int wordEnd = endOfWord();
        for (int index = 0; wordEnd > at && index < names.size(); index++) {
            String name = names.get(index);
            if ((wordEnd - at == 3 || wordEnd - at == name.length()) && Ascii.starts(text, at, wordEnd, name)) {
                at = wordEnd;
                return index + 1;
            }
        }
        return 0;
    }

    private boolean word(String word) {
        int wordEnd = endOfWord();
        boolean found = Ascii.spells(text, at, wordEnd, word);
        at = found ? wordEnd : at;
        return found;
    }

    private int endOfWord() {
        int wordEnd = at;
        while (wordEnd < end && Ascii.isLetter(text[wordEnd])) {
            wordEnd++;
        }
        return wordEnd;
    }

    private boolean seesDigit() {
        return at < end && Ascii.isDigit(text[at]);
    }

    private boolean skipOne(char character) {
        boolean found = at < end && text[at] == character;
        at += found ? 1 : 0;
        return found;
    }

    /** Skips any run of the characters, and says whether there was one. */
    private boolean skip(String characters) {
        int start = at;
        while (at < end && characters.indexOf(text[at]) >= 0) {
            at++;
        }
        return at > start;
    }

    /** Skips one of the signs and any spaces after it, and says whether there was one. */
    private boolean sign(byte[] signs) {
        for (int from = 0; from < signs.length && end - at >= SIGN_BYTES && text[at] < 0; from += SIGN_BYTES) {
            if (Arrays.equals(text, at, at + SIGN_BYTES, signs, from, from + SIGN_BYTES)) {
                at += SIGN_BYTES;
                skip(" ");
                return true;
            }
        }
        return false;
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw BadValue.notA(Kind.DATE_TIME);
        }
    }
}
