package dev.tarn.executor.sets;

import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.vector.CountingSort;
import dev.tarn.core.vector.RadixSort;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Sets of any codes. New codes go on one list with their groups, which is sorted and freed of repeats when it fills. A
 * large set of 32-bit codes leaves the list for a Roaring bitmap.
 */
final class SparseSets {
    static final int LARGE = 4096;
    private static final int FIRST_COMPACTION = 1 << 16;
    private static final int CONTAINER_OVERHEAD = 48;

    private final boolean narrow;
    private final RadixSort radix = new RadixSort();
    private final Map<Integer, RoaringBitmap> large = new HashMap<>();
    private long largeBytes;
    private long measuredBytes;

    private int[] groupOf = new int[0];
    private long[] codes = new long[0];
    private int size;
    private int groups;

    /** After {@link #compact}, a group's codes stand in order from {@code starts[group]}. */
    private int[] starts = new int[1];

    private long[] byGroup = new long[0];

    SparseSets(boolean narrow) {
        this.narrow = narrow;
    }

    void grow(int groupCount) {
        groups = groupCount;
    }

    void add(int group, long code) {
        if (size == codes.length) {
            makeRoom();
        }
        groupOf[size] = group;
        codes[size++] = code;
    }

    private void makeRoom() {
        if (size >= FIRST_COMPACTION) {
            compact();
        }
        if (size >= codes.length / 2) {
            codes = Capacities.atLeast(codes, codes.length + 64);
            groupOf = Arrays.copyOf(groupOf, codes.length);
        }
    }

    /** Measuring a union visits all its containers, so between measurements new members are counted as unshared. */
    void addAll(int group, RoaringBitmap more) {
        large.computeIfAbsent(group, unused -> new RoaringBitmap()).or(more);
        largeBytes += heapBytes(more);
        if (largeBytes > 2 * measuredBytes) {
            measuredBytes =
                    large.values().stream().mapToLong(SparseSets::heapBytes).sum();
            largeBytes = measuredBytes;
        }
    }

    private static long heapBytes(RoaringBitmap bitmap) {
        return bitmap.isEmpty()
                ? 0
                : bitmap.getLongSizeInBytes() + (long) bitmap.getContainerCount() * CONTAINER_OVERHEAD;
    }

    void compact() {
        sortByGroup();
        int from = 0;
        size = 0;
        for (int group = 0; group < groups; group++) {
            int to = starts[group];
            starts[group] = size;
            // These rows' groups have been read, and may be shuffled along.
            radix.sort(byGroup, groupOf, from, to);
            for (int index = from; index < to; index++) {
                if (index == from || byGroup[index] != byGroup[index - 1]) {
                    groupOf[size] = group;
                    codes[size++] = byGroup[index];
                }
            }
            if (narrow && (size - starts[group] >= LARGE || bitmap(group) != null)) {
                moveToBitmap(group);
            }
            from = to;
        }
        starts[groups] = size;
    }

    /** A counting sort into {@code byGroup}, which leaves each group's end in {@code starts}. */
    private void sortByGroup() {
        starts = Capacities.atLeast(starts, groups + 1);
        byGroup = Capacities.atLeast(byGroup, size);
        CountingSort.byGroup(codes, groupOf, size, groups, byGroup, starts);
    }

    private void moveToBitmap(int group) {
        int[] members = new int[size - starts[group]];
        Arrays.setAll(members, index -> flipSign((int) codes[starts[group] + index]));
        addAll(group, RoaringBitmap.bitmapOf(members));
        size = starts[group];
    }

    /** Roaring orders its members as unsigned numbers. */
    static int flipSign(int value) {
        return value ^ Integer.MIN_VALUE;
    }

    @Nullable
    RoaringBitmap bitmap(int group) {
        return large.isEmpty() ? null : large.get(group);
    }

    long size(int group) {
        RoaringBitmap bitmap = bitmap(group);
        return bitmap == null ? starts[group + 1] - starts[group] : bitmap.getLongCardinality();
    }

    /** Copies the codes of a group with no bitmap, leaving out the first {@code skipped}, and returns how many. */
    int read(int group, int skipped, long[] target) {
        int from = starts[group] + skipped;
        int count = Math.min(target.length, starts[group + 1] - from);
        System.arraycopy(codes, from, target, 0, count);
        return count;
    }

    long liveBytes() {
        return (long) size * (Integer.BYTES + 2 * Long.BYTES) + (long) groups * Integer.BYTES + largeBytes;
    }

    void clear() {
        large.clear();
        largeBytes = 0;
        measuredBytes = 0;
        size = 0;
        groups = 0;
    }
}
