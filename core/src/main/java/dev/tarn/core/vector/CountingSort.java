package dev.tarn.core.vector;

import java.util.Arrays;

/** Brings the values of each group together, in the order in which they came. */
public final class CountingSort {
    private CountingSort() {}

    /** Sorts the first {@code count} values into {@code sorted}, and leaves in {@code ends} where each group's end there. */
    public static void byGroup(long[] values, int[] groupOfValue, int count, int groups, long[] sorted, int[] ends) {
        findStarts(groupOfValue, count, groups, ends);
        for (int index = 0; index < count; index++) {
            sorted[ends[groupOfValue[index]]++] = values[index];
        }
    }

    /** The same for the numbers from 0 up to {@code count}. */
    public static void positionsByGroup(int[] groupAt, int count, int groups, int[] sorted, int[] ends) {
        findStarts(groupAt, count, groups, ends);
        for (int position = 0; position < count; position++) {
            sorted[ends[groupAt[position]]++] = position;
        }
    }

    private static void findStarts(int[] groupAt, int count, int groups, int[] starts) {
        Arrays.fill(starts, 0, groups, 0);
        for (int index = 0; index < count; index++) {
            starts[groupAt[index]]++;
        }
        for (int group = 0, start = 0; group < groups; group++) {
            int size = starts[group];
            starts[group] = start;
            start += size;
        }
    }
}
