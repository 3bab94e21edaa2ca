package dev.tarn.core.scalar;

import java.time.Month;
import java.time.Year;

/** The Gregorian calendar on days since 1970, without objects. Year 0 is 1 BC. */
public final class Days {
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    public static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;

    /** The calendar repeats after 400 years. */
    private static final int DAYS_PER_ERA = 146_097;

    /** Years are counted from a 1 March before any date, so that leap days come last and no quotient is negative. */
    private static final long YEARS_BEFORE_0 = 400 * 20_000;

    private static final long DAYS_BEFORE_1970 = YEARS_BEFORE_0 / 400 * DAYS_PER_ERA + 719_468;

    private Days() {}

    public static long of(long year, int month, int day) {
        long years = year + YEARS_BEFORE_0 - (month <= 2 ? 1 : 0);
        int sinceMarch = (153 * (month <= 2 ? month + 9 : month - 3) + 2) / 5;
        return years * 365 + years / 4 - years / 100 + years / 400 + sinceMarch + day - 1 - DAYS_BEFORE_1970;
    }

    /** The day in which a timestamp lies. */
    public static int of(long micros) {
        return (int) Math.floorDiv(micros, MICROS_PER_DAY);
    }

    public static long timeOfDay(long micros) {
        return Math.floorMod(micros, MICROS_PER_DAY);
    }

    public static int year(int date) {
        return (int) (civil(date) >> 9);
    }

    public static int month(int date) {
        return (int) civil(date) >> 5 & 15;
    }

    public static int dayOfMonth(int date) {
        return (int) civil(date) & 31;
    }

    /** Monday is 1 and Sunday 7. */
    public static int dayOfWeek(int date) {
        return Math.floorMod(date + 3L, 7) + 1;
    }

    public static int dayOfYear(int date) {
        return (int) (date - of(year(date), 1, 1)) + 1;
    }

    public static long mondayOf(long date) {
        return date - Math.floorMod(date + 3, 7);
    }

    /** An ISO week belongs to the year that has its Thursday. */
    public static int isoYear(int date) {
        return year((int) mondayOf(date) + 3);
    }

    public static int isoWeek(int date) {
        return (dayOfYear((int) mondayOf(date) + 3) + 6) / 7;
    }

    public static long startOfIsoYear(long year) {
        return mondayOf(of(year, 1, 4));
    }

    public static int lengthOfMonth(long year, int month) {
        return Month.of(month).length(Year.isLeap(year));
    }

    public static boolean exists(long year, long month, long day) {
        return Math.abs(year) < YEARS_BEFORE_0
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= lengthOfMonth(year, (int) month)
                && isDate(of(year, (int) month, (int) day));
    }

    /** Other tools take the ends of the range for infinity. */
    public static boolean isDate(long days) {
        return days > -Integer.MAX_VALUE && days < Integer.MAX_VALUE;
    }

    /** Whether the bits of a date, or else of a timestamp, stand for infinity. */
    public static boolean isInfinite(long bits, boolean isDate) {
        return Math.abs(bits) == infinity(isDate);
    }

    public static long infinity(boolean ofDates) {
        return ofDates ? Integer.MAX_VALUE : Long.MAX_VALUE;
    }

    /** The year above four bits for the month and five for the day. */
    private static long civil(int date) {
        long quarterDays = 4 * (date + DAYS_BEFORE_1970) + 3;
        int ofCentury = (int) (quarterDays % DAYS_PER_ERA) | 3;
        int ofYear = ofCentury % 1461 / 4;
        int sinceMarch = (5 * ofYear + 2) / 153;
        int day = ofYear - (153 * sinceMarch + 2) / 5 + 1;
        long year = quarterDays / DAYS_PER_ERA * 100 + ofCentury / 1461 - YEARS_BEFORE_0;
        return sinceMarch < 10
                ? year << 9 | (sinceMarch + 3L) << 5 | day
                : (year + 1) << 9 | (sinceMarch - 9L) << 5 | day;
    }
}
