package dev.tarn.connectors.values;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.scalar.IsoTimes;

/** The intervals of Parquet and Avro: months, days and milliseconds, each in four bytes with no sign. */
public final class StoredIntervals {
    public static final int BYTES = 3 * Integer.BYTES;

    private static final long MICROS_PER_MILLI = 1_000;

    private StoredIntervals() {}

    public static void convert(byte[] bytes, int from, Converter value) {
        int months = Words.getInt(bytes, from);
        int days = Words.getInt(bytes, from + Integer.BYTES);
        if (months < 0 || days < 0) {
            throw new Mismatch(
                    Integer.toUnsignedString(months) + " months " + Integer.toUnsignedString(days) + " days",
                    "is outside the range of INTERVAL");
        }
        value.setInterval(new Interval(
                months,
                days,
                Integer.toUnsignedLong(Words.getInt(bytes, from + 2 * Integer.BYTES)) * MICROS_PER_MILLI));
    }

    /** Hours that do not fit become days, as in DuckDB. Throws a {@link JobFailure} if no equal interval can be stored. */
    public static Bytes append(Interval value, String column, Bytes target) {
        boolean carries = (value.micros() / MICROS_PER_MILLI) >>> Integer.SIZE != 0;
        long days = value.days() + (carries ? Math.floorDiv(value.micros(), Interval.MICROS_PER_DAY) : 0);
        long millis =
                (carries ? Math.floorMod(value.micros(), Interval.MICROS_PER_DAY) : value.micros()) / MICROS_PER_MILLI;
        if (value.months() < 0 || days < 0 || days > Integer.MAX_VALUE || value.micros() % MICROS_PER_MILLI != 0) {
            throw JobFailure.user(
                    "The column '" + column + "' holds " + IsoTimes.appendInterval(new Bytes(), value)
                            + ", but this format's intervals have no sign and no microseconds.",
                    "Cast it to VARCHAR, or write its length with epoch_us.");
        }
        return target.appendWord(value.months(), Integer.BYTES)
                .appendWord(days, Integer.BYTES)
                .appendWord(millis, Integer.BYTES);
    }
}
