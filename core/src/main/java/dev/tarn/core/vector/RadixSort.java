package dev.tarn.core.vector;

import dev.tarn.core.bytes.Capacities;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Sorts rows by a signed long each, and keeps the order of ties. It goes from the highest bits in which they differ down. */
public final class RadixSort {

    private static final int MOST_BITS = 11;
    private static final int FEW = 24;

    /** One for each depth of the recursion. */
    private final List<int[]> bucketEnds = new ArrayList<>();

    private long[] spareWords = new long[0];
    private int[] spareRows = new int[0];

    /** Sorts that range of both arrays by the first. */
    public void sort(long[] words, int[] rows, int from, int to) {
        sort(words, rows, from, to, 0);
    }

    private void sort(long[] words, int[] rows, int from, int to, int depth) {
        if (to - from <= FEW) {
            insertEach(words, rows, from, to);
            return;
        }
        long least = words[from];
        long greatest = least;
        for (int index = from; index < to; index++) {
            least = Math.min(least, words[index]);
            greatest = Math.max(greatest, words[index]);
        }
        if (least == greatest) {
            return;
        }
        int bits = Math.min(MOST_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from) - 1);
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - bits);
        int buckets = (int) ((greatest - least) >>> shift) + 1;
        if (bucketEnds.size() == depth) {
            bucketEnds.add(new int[1 << MOST_BITS]);
        }
        int[] ends = bucketEnds.get(depth);
        Arrays.fill(ends, 0, buckets, 0);
        for (int index = from; index < to; index++) {
            ends[(int) ((words[index] - least) >>> shift)]++;
        }
        for (int bucket = 0, start = 0; bucket < buckets; bucket++) {
            int size = ends[bucket];
            ends[bucket] = start;
            start += size;
        }
        distribute(words, rows, from, to, least, shift, ends);
        for (int bucket = 0, start = from; shift > 0 && bucket < buckets; start = from + ends[bucket++]) {
            sort(words, rows, start, from + ends[bucket], depth + 1);
        }
    }

    private void distribute(long[] words, int[] rows, int from, int to, long least, int shift, int[] places) {
        if (spareRows.length < to - from) {
            int length = Math.min(rows.length, Capacities.grown(spareRows.length, to - from));
            spareWords = new long[length];
            spareRows = new int[length];
        }
        long[] movedWords = spareWords;
        int[] movedRows = spareRows;
        for (int index = from; index < to; index++) {
            int place = places[(int) ((words[index] - least) >>> shift)]++;
            movedWords[place] = words[index];
            movedRows[place] = rows[index];
        }
        System.arraycopy(movedWords, 0, words, from, to - from);
        System.arraycopy(movedRows, 0, rows, from, to - from);
    }

    private static void insertEach(long[] words, int[] rows, int from, int to) {
        for (int next = from + 1; next < to; next++) {
            long word = words[next];
            int row = rows[next];
            int place = next;
            for (; place > from && words[place - 1] > word; place--) {
                words[place] = words[place - 1];
                rows[place] = rows[place - 1];
            }
            words[place] = word;
            rows[place] = row;
        }
    }
}
