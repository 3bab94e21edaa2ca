package dev.tarn.core.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * The slots of a hash table with linear probing, at most half full. Each holds an id and a tag, which is 32 bits of its key's
 * hash. The keys lie elsewhere, and need only be compared where the tags are equal.
 */
public final class HashSlots {
    public static final int FREE = -1;
    /** On average, since the slots double. */
    public static final int BYTES_PER_KEY = 3 * Long.BYTES;

    private static final int FEWEST = 64;
    private static final int CACHED = 1 << 14;
    private static final VarHandle SLOTS = MethodHandles.arrayElementVarHandle(long[].class);

    /** A tag in the high half and an id plus one in the low half, or 0 if free. */
    private long[] slots;

    public HashSlots(int expectedKeys) {
        slots = new long[countFor(expectedKeys)];
    }

    public static int countFor(long keys) {
        return (int) Math.min(1 << 30, Long.highestOneBit(2 * Math.max(FEWEST / 2, keys) - 1) << 1);
    }

    /** The first slot from there on that is free or has the tag. A search starts at the tag itself. */
    public int seek(int start, int tag) {
        long[] all = slots;
        int mask = all.length - 1;
        int index = start & mask;
        for (long slot = all[index]; (int) (slot >>> 32) != tag && slot != 0; slot = all[index]) {
            index = (index + 1) & mask;
        }
        return index;
    }

    public int idAt(int index) {
        return (int) slots[index] - 1;
    }

    public void set(int index, int tag, int id) {
        slots[index] = slotOf(tag, id);
    }

    /** For threads that fill it at once. Says whether the slot was still free, or still had that tag and id. */
    public boolean replace(int index, int tag, int expectedId, int id) {
        return SLOTS.compareAndSet(slots, index, expectedId == FREE ? 0 : slotOf(tag, expectedId), slotOf(tag, id));
    }

    private static long slotOf(int tag, int id) {
        return (long) tag << 32 | (id + 1);
    }

    /** Brings in the slots where these hashes' searches start. No load waits for a branch, so the cache misses overlap. */
    public void prefetch(long[] hashes, int count, int[] scratch) {
        long[] all = slots;
        int mask = all.length - 1;
        for (int index = all.length > CACHED ? 0 : count; index < count; index++) {
            scratch[index] = (int) all[(int) hashes[index] & mask];
        }
    }

    /** For so many keys in all. */
    public void makeRoom(int keys) {
        if (keys > slots.length / 2) {
            long[] old = slots;
            slots = new long[countFor(keys)];
            int mask = slots.length - 1;
            for (long slot : old) {
                if (slot != 0) {
                    int index = (int) (slot >>> 32) & mask;
                    while (slots[index] != 0) {
                        index = (index + 1) & mask;
                    }
                    slots[index] = slot;
                }
            }
        }
    }

    public TagFilter newFilter() {
        return new TagFilter(slots);
    }

    public void clear() {
        Arrays.fill(slots, 0);
    }
}
