package dev.tarn.core.bytes;

/** A Bloom filter of a table's tags, an eighth of its size, in which a tag sets three bits of one word. */
public final class TagFilter {
    static final int SLOTS_PER_WORD = 8;

    private final long[] words;

    /** Of a table's slots, whose number is a power of two. A free one is 0, and any other has a tag in its high half. */
    TagFilter(long[] slots) {
        words = new long[slots.length / SLOTS_PER_WORD];
        for (int index = 0; index < slots.length; index++) {
            long slot = slots[index];
            long taken = (slot | -slot) >> 63;
            int tag = (int) (slot >>> 32) | (index & ~(int) taken);
            words[wordOf(tag)] |= bitsOf(tag) & taken;
        }
    }

    /** Moves the hashes whose tags may have been added to the front, puts where they stood in {@code rows}, and counts them. */
    public int keep(long[] hashes, int count, int[] rows) {
        int kept = 0;
        for (int row = 0; row < count; row++) {
            int tag = (int) hashes[row];
            long missing = bitsOf(tag) & ~words[wordOf(tag)];
            hashes[kept] = tag;
            rows[kept] = row;
            kept += Long.numberOfLeadingZeros(missing) >>> 6;
        }
        return kept;
    }

    /** The words lie in the order of the slots, so that filling them misses no cache. */
    private int wordOf(int tag) {
        return (tag >>> 3) & (words.length - 1);
    }

    private static long bitsOf(int tag) {
        int mixed = (tag * 0x9E37_79B1) >>> 14;
        return 1L << mixed | 1L << (mixed >>> 6) | 1L << (mixed >>> 12);
    }
}
