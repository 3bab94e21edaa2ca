package dev.tarn.core.bytes;

import dev.tarn.core.error.JobFailure;
import java.util.Arrays;

/** Grows arrays by doubling. */
public final class Capacities {
    private static final int LARGEST = Integer.MAX_VALUE - 64;

    private Capacities() {}

    public static int[] atLeast(int[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, grown(array.length, length));
    }

    public static long[] atLeast(long[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, grown(array.length, length));
    }

    public static boolean[] atLeast(boolean[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, grown(array.length, length));
    }

    public static double[] atLeast(double[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, grown(array.length, length));
    }

    public static int grown(int current, long needed) {
        if (needed > LARGEST) {
            throw JobFailure.outOfMemory();
        }
        return (int) Math.min(LARGEST, Math.max(needed, 2L * current));
    }
}
