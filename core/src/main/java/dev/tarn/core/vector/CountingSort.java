package dev.tarn.core.vector;

import java.util.Arrays;

/** Brings the values of each group together, in the order in which they came. */
public final class CountingSort {
    private CountingSort() {}

    /** Sorts the first {@code count} values into {@code sorted}, and leaves in {@code ends} where each group's end there. */
    public static void byGroup(long[] values, int[] groupOfValue, int count, int groups, long[] sorted, int[] ends) {
        Arrays.fill(ends, 0, groups, 0);
        for (int index = 0; index < count; index++) {
            ends[groupOfValue[index]]++;
        }
        for (int group = 0, start = 0; group < groups; group++) {
            int size = ends[group];
            ends[group] = start;
            start += size;
        }
        for (int index = 0; index < count; index++) {
            sorted[ends[groupOfValue[index]]++] = values[index];
        }
    }
}
