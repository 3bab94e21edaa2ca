package dev.tarn.core.scalar;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Integers of 128 bits as a column holds them: 16 bytes, most significant first and with the sign flipped, so that they sort. */
public final class LongDecimals {
    public static final int BYTES = 16;

    private LongDecimals() {}

    public static Bytes append(Bytes target, long high, long low) {
        return target.appendWord(Long.reverseBytes(high ^ Long.MIN_VALUE), Long.BYTES)
                .appendWord(Long.reverseBytes(low), Long.BYTES);
    }

    public static Bytes append(Bytes target, long value) {
        return append(target, value >> 63, value);
    }

    /** The value must fit. */
    public static Bytes append(Bytes target, BigInteger value) {
        return append(target, value.shiftRight(Long.SIZE).longValueExact(), value.longValue());
    }

    public static long high(byte[] encoded, int from) {
        return Long.reverseBytes(Words.getLong(encoded, from)) ^ Long.MIN_VALUE;
    }

    public static long low(byte[] encoded, int from) {
        return Long.reverseBytes(Words.getLong(encoded, from + Long.BYTES));
    }

    /** If so, its {@link #low} half is its value. */
    public static boolean fitsLong(byte[] encoded, int from) {
        return high(encoded, from) == low(encoded, from) >> 63;
    }

    public static BigInteger decode(byte[] encoded, int from) {
        return toBigInteger(high(encoded, from), low(encoded, from));
    }

    public static BigInteger toBigInteger(long high, long low) {
        return high == low >> 63
                ? BigInteger.valueOf(low)
                : new BigInteger(
                        ByteBuffer.allocate(BYTES).putLong(high).putLong(low).array());
    }
}
