package dev.tarn.core.scalar;

import dev.tarn.core.bytes.Bytes;

/** SQL's dates, times and intervals as text. */
public final class IsoTimes {
    private static final Bytes BEFORE_CHRIST = Bytes.of(" (BC)");
    private static final Bytes YEAR = Bytes.of(" year");
    private static final Bytes MONTH = Bytes.of(" month");
    private static final Bytes DAY = Bytes.of(" day");

    private IsoTimes() {}

    public static Bytes appendDate(Bytes target, int date) {
        int year = Days.year(date);
        appendPadded(target, year > 0 ? year : 1 - year, 4).appendByte('-');
        Integers.appendPadded(target, Days.month(date), 2).appendByte('-');
        Integers.appendPadded(target, Days.dayOfMonth(date), 2);
        return year > 0 ? target : target.append(BEFORE_CHRIST);
    }

    /** The hours may be more than a day's. The fraction has no trailing zeros. */
    public static Bytes appendTime(Bytes target, long micros) {
        long seconds = Math.abs(micros / Days.MICROS_PER_SECOND);
        int fraction = (int) Math.abs(micros % Days.MICROS_PER_SECOND);
        appendPadded(micros < 0 ? target.appendByte('-') : target, seconds / 3600, 2)
                .appendByte(':');
        Integers.appendPadded(target, (int) (seconds / 60 % 60), 2).appendByte(':');
        Integers.appendPadded(target, (int) (seconds % 60), 2);
        if (fraction != 0) {
            appendPadded(target.appendByte('.'), fraction, 6);
            while (target.array()[target.length() - 1] == '0') {
                target.setLength(target.length() - 1);
            }
        }
        return target;
    }

    public static Bytes appendTimestamp(Bytes target, long micros) {
        return appendTime(appendDate(target, Days.of(micros)).appendByte(' '), Days.timeOfDay(micros));
    }

    /** Such as {@code +01} or {@code -03:30}. */
    public static Bytes appendOffset(Bytes target, long micros) {
        int minutes = (int) Math.abs(micros / Days.MICROS_PER_MINUTE);
        Integers.appendPadded(target.appendByte(micros < 0 ? '-' : '+'), minutes / 60, 2);
        return minutes % 60 == 0 ? target : Integers.appendPadded(target.appendByte(':'), minutes % 60, 2);
    }

    public static Bytes appendInterval(Bytes target, Interval value) {
        int start = target.length();
        appendCount(target, value.months() / 12, YEAR);
        appendCount(target, value.months() % 12, MONTH);
        appendCount(target, value.days(), DAY);
        if (value.micros() != 0 || target.length() == start) {
            return appendTime(target, value.micros());
        }
        target.setLength(target.length() - 1);
        return target;
    }

    private static void appendCount(Bytes target, int count, Bytes unit) {
        if (count != 0) {
            Integers.append(target, count);
            target.append(unit);
            (count == 1 || count == -1 ? target : target.appendByte('s')).appendByte(' ');
        }
    }

    /** Appends a number that is not negative, with at least so many digits. */
    public static Bytes appendPadded(Bytes target, long value, int digits) {
        for (int width = digits - 1; width > 0 && value < FixedDecimals.power(width); width--) {
            target.appendByte('0');
        }
        Integers.append(target, value);
        return target;
    }
}
