package dev.tarn.core.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Little-endian access to byte arrays. */
public final class Words {
    public static final int SLACK = 2 * Long.BYTES;
    public static final long LOW_BITS = 0x0101_0101_0101_0101L;
    public static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    public static long getLong(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    public static void putLong(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    public static int getInt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    public static void putInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    /** Keeps the first {@code count} bytes of a word, from 1 to 8. */
    public static long firstBytes(long word, int count) {
        return word & (-1L >>> (-count << 3));
    }

    /** The first eight bytes as a number. Bytes that sort later never have a lower one. */
    public static long prefix(byte[] bytes, int from, int length) {
        long first = length == 0 ? 0 : firstBytes(getLong(bytes, from), Math.min(Long.BYTES, length));
        return Long.reverseBytes(first) ^ Long.MIN_VALUE;
    }

    /** 1 or 0, with no branch. The JIT compiler would choose one by what an earlier job's rows were like. */
    public static int isLess(long left, long right) {
        long difference = left - right;
        return (int) ((difference ^ ((left ^ right) & (difference ^ left))) >>> 63);
    }

    /** A word with the value in each of its bytes. */
    public static long repeat(int value) {
        return (value & 0xFF) * LOW_BITS;
    }

    /** Sets the high bit of the first byte in which the words agree. Later bits mean nothing. */
    public static long firstMatch(long word, long pattern) {
        long difference = word ^ pattern;
        return (difference - LOW_BITS) & ~difference & HIGH_BITS;
    }

    /** The index of the first byte with the value, or {@code to} if there is none. */
    public static int indexOf(byte[] bytes, int from, int to, int value) {
        long pattern = repeat(value);
        for (int at = from; at < to; at += Long.BYTES) {
            long match = firstMatch(getLong(bytes, at), pattern);
            if (match != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(match) >>> 3));
            }
        }
        return to;
    }

    /** Copies between different arrays, and may overwrite the slack after the target. */
    public static void copy(byte[] source, int from, byte[] target, int at, int length) {
        if (length > SLACK) {
            System.arraycopy(source, from, target, at, length);
        } else {
            putLong(target, at, getLong(source, from));
            putLong(target, at + Long.BYTES, getLong(source, from + Long.BYTES));
        }
    }

    public static boolean equal(byte[] left, int leftFrom, byte[] right, int rightFrom, int length) {
        if (length > SLACK) {
            return Arrays.equals(left, leftFrom, leftFrom + length, right, rightFrom, rightFrom + length);
        }
        long low = getLong(left, leftFrom) ^ getLong(right, rightFrom);
        if (length <= Long.BYTES) {
            return length == 0 || firstBytes(low, length) == 0;
        }
        int last = length - Long.BYTES;
        return (low | (getLong(left, leftFrom + last) ^ getLong(right, rightFrom + last))) == 0;
    }

    /** As unsigned bytes, which for UTF-8 is the order of the code points. */
    public static int compare(byte[] left, int leftFrom, int leftLength, byte[] right, int rightFrom, int rightLength) {
        for (int done = 0, common = Math.min(leftLength, rightLength); done < common; done += Long.BYTES) {
            long shared = firstBytes(-1, Math.min(Long.BYTES, common - done));
            long one = Long.reverseBytes(getLong(left, leftFrom + done) & shared) ^ Long.MIN_VALUE;
            long other = Long.reverseBytes(getLong(right, rightFrom + done) & shared) ^ Long.MIN_VALUE;
            if (one != other) {
                return 1 - 2 * isLess(one, other);
            }
        }
        return leftLength - rightLength;
    }

    /** The same on every machine, and good in all its bits: buckets use the top ones and tables the bottom ones. */
    public static long hash(byte[] bytes, int from, int length) {
        long hash = length * 0x9E37_79B9_7F4A_7C15L;
        if (length <= Long.BYTES) {
            return length == 0 ? 0 : stir(stir(hash ^ firstBytes(getLong(bytes, from), length)));
        }
        hash = stir(hash ^ getLong(bytes, from));
        int last = length - Long.BYTES;
        for (int done = Long.BYTES; done < last; done += Long.BYTES) {
            hash = stir(hash ^ getLong(bytes, from + done));
        }
        return stir(stir(hash ^ getLong(bytes, from + last)));
    }

    /** The hash of a sequence, from that of its start and one more number. */
    public static long hash(long earlier, long number) {
        return stir(stir(earlier ^ number) + 0x9E37_79B9_7F4A_7C15L);
    }

    private static long stir(long value) {
        long product = (value ^ (value >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
        return product ^ (product >>> 29);
    }
}
