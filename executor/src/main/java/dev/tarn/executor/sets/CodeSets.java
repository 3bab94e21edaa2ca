package dev.tarn.executor.sets;

import org.jspecify.annotations.Nullable;
import org.roaringbitmap.BatchIterator;
import org.roaringbitmap.RoaringBitmap;

/** A set of 64-bit codes for each group: bitmaps while the codes stay close together, sparse sets from then on. */
final class CodeSets {
    private final SparseSets sparse;
    private BitmapSets bitmaps = new BitmapSets();
    private boolean dense = true;
    private int groups;

    private final long[] chunk = new long[SparseSets.LARGE];
    private final int[] members = new int[SparseSets.LARGE];
    private @Nullable BatchIterator openBitmap;
    private int openGroup;
    private int codesRead;

    /** Narrow codes fit in 32 bits. */
    CodeSets(boolean narrow) {
        sparse = new SparseSets(narrow);
    }

    void grow(int groupCount) {
        groups = groupCount;
        bitmaps.grow(groups);
        sparse.grow(groups);
    }

    void expect(int[] groupOfRow, int rows) {
        bitmaps.touch(groupOfRow, rows);
    }

    void add(int group, long code) {
        if (!dense) {
            sparse.add(group, code);
        } else if (!bitmaps.tryAdd(group, code >> 6, 1L << code)) {
            addWord(group, code >> 6, 1L << code);
        }
    }

    /** Adds the codes {@code 64 * word + n} for each bit n of the mask. */
    void addWord(int group, long word, long mask) {
        if (dense
                && (bitmaps.tryAdd(group, word, mask)
                        || (bitmaps.tryCover(word) && bitmaps.tryAdd(group, word, mask)))) {
            return;
        }
        becomeSparse();
        for (long rest = mask; rest != 0; rest &= rest - 1) {
            sparse.add(group, (word << 6) + Long.numberOfTrailingZeros(rest));
        }
    }

    void addAll(int group, RoaringBitmap bitmap) {
        becomeSparse();
        sparse.addAll(group, bitmap);
    }

    private void becomeSparse() {
        if (!dense) {
            return;
        }
        for (int group = 0; group < groups; group++) {
            int count = bitmaps.read(group, chunk);
            for (int index = 0; index < count; index++) {
                sparse.add(group, chunk[index]);
            }
        }
        bitmaps = new BitmapSets();
        dense = false;
    }

    /** Must come between adding and reading. */
    void seal() {
        if (!dense) {
            sparse.compact();
        }
    }

    long size(int group) {
        return dense ? bitmaps.size(group) : sparse.size(group);
    }

    @Nullable
    RoaringBitmap bitmap(int group) {
        return sparse.bitmap(group);
    }

    /** Starts to read a group's codes in order. Returns how many of them {@link #chunk} now holds. */
    int firstChunk(int group) {
        if (dense) {
            return bitmaps.read(group, chunk);
        }
        RoaringBitmap bitmap = sparse.bitmap(group);
        openBitmap = bitmap == null ? null : bitmap.getBatchIterator();
        openGroup = group;
        codesRead = 0;
        return nextChunk();
    }

    /** Returns 0 after the last. */
    int nextChunk() {
        if (dense) {
            return 0;
        }
        if (openBitmap == null) {
            int count = sparse.read(openGroup, codesRead, chunk);
            codesRead += count;
            return count;
        }
        int count = openBitmap.nextBatch(members);
        for (int index = 0; index < count; index++) {
            chunk[index] = SparseSets.flipSign(members[index]);
        }
        return count;
    }

    long[] chunk() {
        return chunk;
    }

    long liveBytes() {
        return dense ? bitmaps.liveBytes() : sparse.liveBytes();
    }

    /** Keeps the form, since later values are likely to resemble earlier ones. */
    void clear() {
        bitmaps.clear();
        sparse.clear();
        groups = 0;
    }
}
