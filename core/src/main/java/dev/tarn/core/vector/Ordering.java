package dev.tarn.core.vector;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Kind;

/** Maps values to longs that sort as the values do. */
public final class Ordering {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long SECONDS_PER_DAY = Interval.MICROS_PER_DAY / MICROS_PER_SECOND;

    private Ordering() {}

    /** Its own inverse. A 32-bit value's rank fits in 32 bits too. */
    public static long rank(Kind kind, long bits) {
        if (kind == Kind.ULONG) {
            return bits ^ Long.MIN_VALUE;
        }
        if (bits >= 0 || !kind.isFloating()) {
            return bits;
        }
        return bits ^ (kind == Kind.FLOAT ? Integer.MAX_VALUE : Long.MAX_VALUE);
    }

    /** For a value of varying width whose bytes sort. A greater value never has a lower rank, but may have the same. */
    public static long roughRank(Kind kind, Bytes value) {
        if (value.length() == 0) {
            return Long.MIN_VALUE;
        }
        byte[] bytes = value.array();
        long high = LongDecimals.high(bytes, 0);
        return switch (kind) {
            case LONG_DECIMAL ->
                LongDecimals.fitsLong(bytes, 0)
                        ? LongDecimals.low(bytes, 0)
                        : high < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
            case INTERVAL -> high * SECONDS_PER_DAY + LongDecimals.low(bytes, 0) / MICROS_PER_SECOND;
            default -> Words.prefix(bytes, 0, value.length());
        };
    }
}
