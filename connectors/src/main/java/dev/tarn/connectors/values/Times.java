package dev.tarn.connectors.values;

import dev.tarn.core.runtime.DateTime;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.type.Kind;
import dev.tarn.core.value.UnixTimes;

/** Gives a column the dates and times that files store as counts. What is finer than the column's unit is cut off. */
public final class Times {
    private static final long NANOS_PER_TICK = UnixTimes.NANOS / DateTimes.TICKS_PER_SECOND;
    private static final long NANOS_PER_MICRO = UnixTimes.NANOS / UnixTimes.MICROS;

    private Times() {}

    /** Takes a day since the start of 1970. */
    public static void setDate(Converter value, long epochDay) {
        if (takesDateTime(value)) {
            setDateTime(value, epochDay, 0);
        } else if (epochDay != (int) epochDay) {
            throw new Mismatch(epochDay + " days from 1970", BadValue.outOfRange(Kind.DATE));
        } else {
            value.setAs(Kind.DATE, epochDay);
        }
    }

    /** Takes a day and the nanoseconds since its start. {@code given} says whether they are a TIMESTAMP or a TIMESTAMP_TZ. */
    public static void setTime(Converter value, Kind given, long epochDay, long nanosOfDay) {
        if (takesDateTime(value)) {
            setDateTime(value, epochDay, nanosOfDay / NANOS_PER_TICK);
        } else if (Math.abs(epochDay) >= Long.MAX_VALUE / Days.MICROS_PER_DAY) {
            throw new Mismatch(epochDay + " days from 1970", BadValue.outOfRange(given));
        } else {
            value.setAs(given, epochDay * Days.MICROS_PER_DAY + nanosOfDay / NANOS_PER_MICRO);
        }
    }

    /** The same from so many units since the start of 1970. */
    public static void setTimestamp(Converter value, Kind given, long count, long unitsPerSecond) {
        // DuckDB stores the infinities as the greatest counts of any unit.
        if (!takesDateTime(value) && (unitsPerSecond == UnixTimes.MICROS || Math.abs(count) == Long.MAX_VALUE)) {
            value.setAs(given, count);
            return;
        }
        long unitsPerDay = UnixTimes.SECONDS_PER_DAY * unitsPerSecond;
        setTime(
                value,
                given,
                Math.floorDiv(count, unitsPerDay),
                Math.floorMod(count, unitsPerDay) * (UnixTimes.NANOS / unitsPerSecond));
    }

    /** Takes so many units since midnight. Only SQL has such values. */
    public static void setTimeOfDay(Converter value, long count, long unitsPerSecond) {
        if (count < 0 || count > UnixTimes.SECONDS_PER_DAY * unitsPerSecond) {
            throw new Mismatch(Long.toString(count), BadValue.outOfRange(Kind.TIME));
        }
        value.setAs(Kind.TIME, count * (UnixTimes.NANOS / unitsPerSecond) / NANOS_PER_MICRO);
    }

    private static boolean takesDateTime(Converter value) {
        return !value.isForSql() || value.type().kind() == Kind.DATE_TIME;
    }

    private static void setDateTime(Converter value, long epochDay, long ticksOfDay) {
        long day = epochDay + DateTimes.DAYS_BEFORE_1970;
        long ticks = day * DateTimes.TICKS_PER_DAY + ticksOfDay;
        if (day < 0
                || day > DateTimes.LAST_TICK / DateTimes.TICKS_PER_DAY
                || ticks < 0
                || ticks > DateTimes.LAST_TICK) {
            throw new Mismatch(epochDay + " days from 1970", "is outside the years 1 to 9999");
        }
        value.setDateTime(DateTimes.pack(ticks, DateTime.UNSPECIFIED));
    }
}
