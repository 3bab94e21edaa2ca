package dev.tarn.executor.sets;

import dev.tarn.core.bytes.Capacities;
import java.util.Arrays;

/** A short bitmap for each group, for codes that all lie in one narrow range. */
final class BitmapSets {
    private static final int MOST_WORDS = 16;
    private static final long FARTHEST = 1L << 62;

    private long[] bits = new long[0];
    private long firstWord;
    private int words;
    private int groups;

    @SuppressWarnings("UnusedVariable") // Only keeps the compiler from dropping the loads.
    private long touched;

    void grow(int groupCount) {
        groups = groupCount;
        bits = Capacities.atLeast(bits, groups * words);
    }

    /** Brings the groups' bitmaps into the cache, in a loop whose misses overlap. */
    void touch(int[] groupOfRow, int rows) {
        long sum = 0;
        for (int row = 0; words > 0 && row < rows; row++) {
            sum += bits[groupOfRow[row] * words] + bits[groupOfRow[row] * words + words - 1];
        }
        touched = sum;
    }

    /** Adds the codes {@code 64 * word + n} for each bit n of the mask, unless they lie outside the range. */
    boolean tryAdd(int group, long word, long mask) {
        long offset = word - firstWord;
        if (offset < 0 || offset >= words) {
            return false;
        }
        bits[group * words + (int) offset] |= mask;
        return true;
    }

    /** Widens the range to take in the word, unless the bitmaps would become too long. */
    boolean tryCover(long word) {
        long newFirst = words == 0 ? word : Math.min(firstWord, word);
        long newEnd = words == 0 ? word + 1 : Math.max(firstWord + words, word + 1);
        if (newEnd - newFirst > MOST_WORDS || Math.abs(word) > FARTHEST >> 6) {
            return false;
        }
        int newWords = (int) (newEnd - newFirst);
        long[] widened = new long[groups * newWords];
        for (int group = 0; words > 0 && group < groups; group++) {
            System.arraycopy(bits, group * words, widened, group * newWords + (int) (firstWord - newFirst), words);
        }
        bits = widened;
        firstWord = newFirst;
        words = newWords;
        return true;
    }

    int size(int group) {
        int size = 0;
        for (int word = 0; word < words; word++) {
            size += Long.bitCount(bits[group * words + word]);
        }
        return size;
    }

    /** Puts the group's codes in order, and returns how many there are. It may write a few places past them. */
    int read(int group, long[] codes) {
        int count = 0;
        for (int word = 0; word < words; word++) {
            long base = (firstWord + word) << 6;
            long mask = bits[group * words + word];
            int at = count;
            count += Long.bitCount(mask);
            // Four at a time, wanted or not, since a branch for each would be mispredicted.
            do {
                codes[at] = base + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                codes[at + 1] = base + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                codes[at + 2] = base + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                codes[at + 3] = base + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                at += 4;
            } while (mask != 0);
        }
        return count;
    }

    long liveBytes() {
        return (long) groups * words * Long.BYTES;
    }

    void clear() {
        Arrays.fill(bits, 0, groups * words, 0);
        groups = 0;
    }
}
