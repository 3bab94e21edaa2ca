package dev.tarn.core.scalar;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import java.util.Arrays;

/**
 * SQL's interval. Its parts are kept apart, since months and days vary in length, but it is compared as if a month had 30 days
 * of 24 hours. A column holds that length first, so that its bytes sort, and then the months and the days.
 */
public record Interval(int months, int days, long micros) implements Comparable<Interval> {
    public static final long MICROS_PER_DAY = 86_400_000_000L;
    public static final int DAYS_PER_MONTH = 30;

    /** How many of the bytes give the length. */
    public static final int LENGTH_BYTES = 2 * Long.BYTES;

    private long wholeDays() {
        return (long) months * DAYS_PER_MONTH + days + Math.floorDiv(micros, MICROS_PER_DAY);
    }

    private long microsOfDay() {
        return Math.floorMod(micros, MICROS_PER_DAY);
    }

    public Bytes appendTo(Bytes target) {
        return LongDecimals.append(target, wholeDays(), microsOfDay())
                .appendWord(months, Integer.BYTES)
                .appendWord(days, Integer.BYTES);
    }

    public static Interval decode(Bytes value) {
        return decode(value.array(), 0);
    }

    public static Interval decode(byte[] encoded, int from) {
        int months = Words.getInt(encoded, from + LENGTH_BYTES);
        int days = Words.getInt(encoded, from + LENGTH_BYTES + Integer.BYTES);
        long daysInMicros = LongDecimals.high(encoded, from) - (long) months * DAYS_PER_MONTH - days;
        return new Interval(months, days, daysInMicros * MICROS_PER_DAY + LongDecimals.low(encoded, from));
    }

    /** Copies the one form of all the intervals that equal this one. It serves only to be compared. */
    public static Bytes key(Bytes value, Bytes target) {
        return target.append(value.array(), 0, LENGTH_BYTES).appendWord(0, Long.BYTES);
    }

    public static int compare(Bytes left, Bytes right) {
        return Arrays.compareUnsigned(left.array(), 0, LENGTH_BYTES, right.array(), 0, LENGTH_BYTES);
    }

    @Override
    public int compareTo(Interval other) {
        int byDays = Long.compare(wholeDays(), other.wholeDays());
        return byDays != 0 ? byDays : Long.compare(microsOfDay(), other.microsOfDay());
    }
}
