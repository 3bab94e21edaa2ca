package dev.tarn.core.vector;

import java.util.Arrays;

/** Loops that pick an array's elements by their positions. No load waits for another, so their cache misses overlap. */
public final class Positions {
    /** Only a large dictionary asks for more, and those must not outlast the memory that was reserved for it. */
    private static final int MOST_SHARED = 1 << 17;

    private static volatile int[] inOrder = {};

    private Positions() {}

    /** At least so many numbers from 0 up, which must not be changed. */
    public static int[] inOrder(int count) {
        int[] numbers = inOrder;
        if (numbers.length < count) {
            numbers = new int[Math.max(count, Math.min(MOST_SHARED, 2 * numbers.length))];
            Arrays.setAll(numbers, number -> number);
            if (count <= MOST_SHARED) {
                inOrder = numbers;
            }
        }
        return numbers;
    }

    /** The target may be the positions themselves. */
    public static void gather(int[] source, int[] positions, int count, int[] target) {
        for (int index = 0; index < count; index++) {
            target[index] = source[positions[index]];
        }
    }

    public static void gather(long[] source, int[] positions, int count, long[] target, int at) {
        for (int index = 0; index < count; index++) {
            target[at + index] = source[positions[index]];
        }
    }

    /** Drops the positions at which the column is null, and returns how many are left. */
    public static int withoutNulls(Column column, int[] positions, int count) {
        if (!column.hasNulls()) {
            return count;
        }
        boolean[] nulls = column.nulls();
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int position = positions[index];
            positions[kept] = position;
            kept += nulls[position] ? 0 : 1;
        }
        return kept;
    }

    /** Says whether any was true. */
    static boolean gather(boolean[] source, int[] positions, int count, boolean[] target, int at) {
        boolean any = false;
        for (int index = 0; index < count; index++) {
            boolean value = source[positions[index]];
            target[at + index] = value;
            any |= value;
        }
        return any;
    }
}
