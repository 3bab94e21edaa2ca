package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Capacities;
import java.util.Arrays;

/**
 * Finds which of some longs would stand at an index if they were sorted. Each pass counts them by ranges and keeps the range that has
 * the index, so the values are only ever read in order, and may lie on disk.
 */
final class RadixSelect {
    private static final int MOST_BITS = 12;
    private static final int MOST_COPIED = 1 << 15;
    private static final int MOST_SORTED = 48;

    /** What it takes at most. */
    static final int BYTES = ((1 << MOST_BITS) + 2 * MOST_COPIED) * Long.BYTES;

    /** They can be gone through any number of times. */
    @FunctionalInterface
    interface Values {
        void forEach(Run action);
    }

    @FunctionalInterface
    interface Run {
        void accept(long[] values, int from, int to);
    }

    private long[] counts = new long[0];
    private long[] copies = new long[0];
    private int copied;

    // The range that has the index, with how many values are below it and in it.
    private long least;
    private long greatest;
    private long below;
    private long within;

    private Values all = action -> {};
    private long total;

    void open(Values values, long count) {
        all = values;
        total = count;
        below = 0;
        within = 0;
    }

    /** A neighbour of the last index is usually found at no cost. */
    long at(long index) {
        if (index < below || index >= below + within) {
            narrowTo(index);
        }
        return least == greatest ? least : copies[(int) (index - below)];
    }

    private void narrowTo(long index) {
        Values values = all;
        below = 0;
        within = total;
        least = Long.MAX_VALUE;
        greatest = Long.MIN_VALUE;
        values.forEach(this::widen);
        while (least != greatest) {
            if (within <= MOST_SORTED) {
                copyRange(values);
                Arrays.sort(copies, 0, copied);
                return;
            }
            if (within <= MOST_COPIED && within < total) {
                copyRange(values);
                int count = copied;
                values = action -> action.accept(copies, 0, count);
            }
            keepPartWith(index, values);
        }
    }

    private void widen(long[] values, int from, int to) {
        long low = least;
        long high = greatest;
        for (int at = from; at < to; at++) {
            low = Math.min(low, values[at]);
            high = Math.max(high, values[at]);
        }
        least = low;
        greatest = high;
    }

    private void keepPartWith(long index, Values values) {
        int bits = Math.min(MOST_BITS, Long.SIZE - Long.numberOfLeadingZeros(within) - 2);
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - bits);
        int lastPart = (int) ((greatest - least) >>> shift);
        counts = Capacities.atLeast(counts, lastPart + 1);
        Arrays.fill(counts, 0, lastPart + 1, 0);
        values.forEach((run, from, to) -> count(run, from, to, shift));
        int part = 0;
        while (below + counts[part] <= index) {
            below += counts[part++];
        }
        within = counts[part];
        least += (long) part << shift;
        greatest = part == lastPart ? greatest : least + (1L << shift) - 1;
    }

    private void count(long[] values, int from, int to, int shift) {
        long[] parts = counts;
        long low = least;
        long span = greatest - low;
        for (int at = from; at < to; at++) {
            if (isAtMost(values[at] - low, span)) {
                parts[(int) ((values[at] - low) >>> shift)]++;
            }
        }
    }

    /** The values may be the copies themselves. */
    private void copyRange(Values values) {
        copies = Capacities.atLeast(copies, (int) within);
        copied = 0;
        values.forEach(this::copy);
    }

    private void copy(long[] values, int from, int to) {
        long low = least;
        long span = greatest - low;
        for (int at = from; at < to; at++) {
            if (isAtMost(values[at] - low, span)) {
                copies[copied++] = values[at];
            }
        }
    }

    /** Both are unsigned. */
    private static boolean isAtMost(long distance, long span) {
        return distance + Long.MIN_VALUE <= span + Long.MIN_VALUE;
    }
}
