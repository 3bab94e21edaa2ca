package dev.tarn.core.scalar;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.core.type.Kind;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads text such as {@code 1 year 2 days 04:05:06}, {@code 1.5h} or {@code 3 weeks ago}. A lone number is seconds. */
public final class IntervalParser {
    private static final Pattern COUNT = Pattern.compile("\\s*+(-?)(\\d{1,19}+)(\\.\\d*+)?+\\s*+([a-z]*+)");
    private static final Pattern CLOCK =
            Pattern.compile("\\s*+(-?)(\\d{1,10}+):([0-5]?\\d)(?::([0-5]?\\d)(?:\\.(\\d{0,6}+)\\d*+)?)?");

    private long months;
    private long days;
    private long micros;

    private IntervalParser() {}

    /** Throws a {@link BadValue}. */
    public static Interval parse(byte[] text, int from, int to) {
        String words = new String(text, from, to - from, ISO_8859_1).strip().toLowerCase(Locale.ROOT);
        try {
            return new IntervalParser().read(words.startsWith("@") ? words.substring(1) : words);
        } catch (ArithmeticException | NumberFormatException e) {
            throw BadValue.outOfRange(Kind.INTERVAL);
        }
    }

    private Interval read(String text) {
        int sign = text.endsWith(" ago") ? -1 : 1;
        int end = sign < 0
                ? text.substring(0, text.length() - "ago".length())
                        .stripTrailing()
                        .length()
                : text.length();
        Matcher count = COUNT.matcher(text);
        Matcher clock = CLOCK.matcher(text);
        int at = 0;
        do {
            if (clock.region(at, text.length()).matches()) {
                addClock(clock);
                break;
            }
            if (!count.region(at, end).lookingAt()) {
                throw malformed();
            }
            boolean isAlone = count.group(4).isEmpty() && at == 0 && count.end() == end;
            add(
                    isAlone ? DatePart.SECOND : DatePart.named(count.group(4)).orElseThrow(IntervalParser::malformed),
                    Long.parseLong(count.group(1) + count.group(2)),
                    Double.parseDouble(count.group(1) + "0" + Objects.requireNonNullElse(count.group(3), "")));
            at = count.end();
        } while (at < end);
        return new Interval(
                Math.toIntExact(sign * months), Math.toIntExact(sign * days), Math.multiplyExact(sign, micros));
    }

    private void addClock(Matcher clock) {
        long seconds = Long.parseLong(clock.group(2)) * 3600
                + Long.parseLong(clock.group(3)) * 60
                + Long.parseLong(Objects.requireNonNullElse(clock.group(4), "0"));
        long fraction = Long.parseLong((Objects.requireNonNullElse(clock.group(5), "") + "000000").substring(0, 6));
        long sign = clock.group(1).isEmpty() ? 1 : -1;
        micros = Math.addExact(
                micros, Math.addExact(Math.multiplyExact(sign * seconds, Days.MICROS_PER_SECOND), sign * fraction));
    }

    /** A fraction goes to the next smaller part. */
    private void add(DatePart unit, long whole, double fraction) {
        if (!unit.isUnit()) {
            throw malformed();
        }
        Interval one = unit.length();
        months = Math.addExact(months, Math.multiplyExact(whole, one.months()));
        days = Math.addExact(days, Math.multiplyExact(whole, one.days()));
        micros = Math.addExact(micros, Math.multiplyExact(whole, one.micros()));
        switch (unit) {
            case MILLENNIUM, CENTURY, DECADE, YEAR -> months += nearest(fraction * one.months());
            case QUARTER -> {
                months += (long) (fraction * one.months());
                days += nearest(fraction * one.months() % 1 * Interval.DAYS_PER_MONTH);
            }
            case MONTH, WEEK, DAY -> {
                double moreDays = fraction * (one.months() * Interval.DAYS_PER_MONTH + one.days());
                days += (long) moreDays;
                micros = Math.addExact(micros, nearest(moreDays % 1 * Days.MICROS_PER_DAY));
            }
            default ->
                micros = Math.addExact(micros, unit == DatePart.MICROSECOND ? 0 : nearest(fraction * one.micros()));
        }
    }

    private static long nearest(double value) {
        return value < 0 ? -Math.round(-value) : Math.round(value);
    }

    private static BadValue malformed() {
        return new BadValue("is not an INTERVAL");
    }
}
