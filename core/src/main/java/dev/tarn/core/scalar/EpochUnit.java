package dev.tarn.core.scalar;

import static dev.tarn.core.error.Terms.option;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Wording;
import dev.tarn.core.type.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;

/** The values of {@code dateTimeFormat} that make a date a number: a count since the start of 1970 in UTC. */
public enum EpochUnit {
    SECONDS("unixSeconds", "seconds", 0),
    MILLISECONDS("unixMilliseconds", "milliseconds", 3),
    MICROSECONDS("unixMicroseconds", "microseconds", 6),
    NANOSECONDS("unixNanoseconds", "nanoseconds", 9);

    private static final int TICK_DECIMALS = 7;
    private static final long TICKS_BEFORE_1970 = DateTimes.DAYS_BEFORE_1970 * DateTimes.TICKS_PER_DAY;
    private static final BigDecimal EPOCH = BigDecimal.valueOf(TICKS_BEFORE_1970);
    private static final BigDecimal LAST_TICK = BigDecimal.valueOf(DateTimes.LAST_TICK);

    /** So many digits count the seconds up to the year 5138, and a smaller unit needs more from 1973 on. */
    private static final int DIGITS_OF_SECONDS = 11;

    private final String format;
    private final String plural;
    private final int decimals;

    EpochUnit(String format, String plural, int decimals) {
        this.format = format;
        this.plural = plural;
        this.decimals = decimals;
    }

    public static Optional<EpochUnit> named(String dateTimeFormat) {
        return Arrays.stream(values())
                .filter(unit -> unit.format.equalsIgnoreCase(dateTimeFormat))
                .findFirst();
    }

    /** How to read a number that stands where a date should. Empty if the value is no number. */
    public static Optional<Wording> hintFor(String value) {
        Bytes text = Bytes.of(value.strip());
        return Numerals.parse(text.array(), 0, text.length()).map(count -> {
            EpochUnit likely = Arrays.stream(values())
                    .filter(unit -> count.precision() - count.scale() <= DIGITS_OF_SECONDS + unit.decimals)
                    .findFirst()
                    .orElse(NANOSECONDS);
            return Wording.of(
                    "If this counts " + likely.plural + " since 1970, add ",
                    option("dateTimeFormat", likely.format),
                    ". If its digits spell a date, give their form, as in ",
                    new Wording("dateTimeFormat:\"yyyyMMdd\"", "dateformat = '%Y%m%d'"),
                    ".");
        });
    }

    /** Empty if the text is no number. What is finer than a tick is cut off. */
    public OptionalLong ticksOf(byte[] text, int from, int to) {
        int start = Ascii.skipSpaces(text, from, to);
        int end = Ascii.trimEnd(text, start, to);
        // With at most so many digits, a count is within the calendar.
        if (start < end
                && end - start <= DIGITS_OF_SECONDS + decimals
                && decimals <= TICK_DECIMALS
                && Ascii.skipDigits(text, start, end) == end) {
            return OptionalLong.of(TICKS_BEFORE_1970
                    + Integers.parse(text, start, end, Kind.LONG) * Decimals.powerOfTen(TICK_DECIMALS - decimals));
        }
        return Numerals.parse(text, start, end).stream()
                .mapToLong(this::ticksOf)
                .findFirst();
    }

    private long ticksOf(BigDecimal count) {
        BigDecimal ticks = count.scaleByPowerOfTen(TICK_DECIMALS - decimals)
                .setScale(0, RoundingMode.FLOOR)
                .add(EPOCH);
        if (ticks.signum() < 0 || ticks.compareTo(LAST_TICK) > 0) {
            throw new BadValue("is outside the years 1 to 9999, as " + plural + " since 1970");
        }
        return ticks.longValue();
    }

    /** Appends a column's DateTime as a whole count. What is finer than the unit is cut off. */
    public Bytes append(Bytes target, long bits) {
        return target.append(BigDecimal.valueOf(DateTimes.ticksOf(bits) - TICKS_BEFORE_1970, TICK_DECIMALS - decimals)
                .setScale(0, RoundingMode.FLOOR)
                .toPlainString());
    }
}
