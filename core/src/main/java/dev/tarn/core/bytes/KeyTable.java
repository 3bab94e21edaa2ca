package dev.tarn.core.bytes;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers distinct byte strings from 0, in the order in which they first appear. Any threads may look up at once. */
public final class KeyTable {

    private static final int SMALLEST = 64;
    private static final int CACHED_SLOTS = 1 << 13;

    private final ByteStrings keys;
    private final int width;

    /** Whether all keys but null are numbers below 2³², which their tags identify, so that a lookup need not visit them. */
    private boolean allNarrow;

    private int idOfNull = -1;

    /** A tag from the key's hash in the high half and its id plus one in the low half, or 0 if free. */
    private long[] slots;

    private boolean sealed;
    private volatile @Nullable TagFilter filter;

    /**
     * {@code width} is 4 or 8 if every key is a number of that many bytes, and otherwise 0. Numbers that can be null all have
     * one more byte in front, and null is that byte alone.
     */
    public KeyTable(int width, int expectedKeys) {
        this.width = width;
        allNarrow = width > 0;
        keys = new ByteStrings(expectedKeys, expectedKeys * Math.max(width, Integer.BYTES));
        slots = new long[slotsFor(expectedKeys)];
    }

    public static int slotsFor(int keyCount) {
        return Math.max(SMALLEST, Integer.highestOneBit(keyCount + keyCount / 2) << 1);
    }

    public ByteStrings keys() {
        return keys;
    }

    public int size() {
        return keys.size();
    }

    public long liveBytes() {
        return keys.liveBytes() + 2L * size() * Long.BYTES;
    }

    public void clear() {
        keys.clear();
        Arrays.fill(slots, 0);
        sealed = false;
        filter = null;
        allNarrow = width > 0;
        idOfNull = -1;
    }

    /** Returns the key's id, adding it if it is new. */
    public int add(byte[] key, int from, int length) {
        return add(key, from, length, tag(key, from, length));
    }

    public boolean contains(byte[] key, int from, int length) {
        int tag = tag(key, from, length);
        return slots[indexFrom(tag, key, from, length, tag)] != 0;
    }

    /** Puts each key's id in {@code ids}, adding those that are new. The caller lends {@code firstSlots} as scratch. */
    public void addAll(ByteStrings batch, int[] ids, long[] firstSlots) {
        tagAll(batch, ids);
        fetchFirstSlots(ids, batch.size(), firstSlots);
        if (!allNarrow && slots.length > CACHED_SLOTS) {
            touchKeys(ids, firstSlots, batch.size());
        }
        byte[] bytes = batch.array();
        for (int row = 0; row < batch.size(); row++) {
            ids[row] = add(bytes, batch.start(row), batch.length(row), ids[row]);
        }
    }

    /** Says that no more keys will be added, which lets a {@link KeyLookup} pass over most absent ones. */
    public void seal() {
        sealed = true;
    }

    /** Only a sealed table has one. It is made when it is first wanted, and threads that race make equal ones. */
    @Nullable
    TagFilter filter() {
        if (filter == null && sealed) {
            filter = new TagFilter(slots);
        }
        return filter;
    }

    void tagAll(ByteStrings batch, int[] tags) {
        byte[] bytes = batch.array();
        int rows = batch.size();
        if (width == 0) {
            for (int row = 0; row < rows; row++) {
                tags[row] = (int) Words.hash(bytes, batch.start(row), batch.length(row));
            }
        } else if (rows > 0 && batch.length(0) != width) {
            tagNullable(batch, tags);
        } else if (width == Integer.BYTES) {
            for (int row = 0; row < rows; row++) {
                tags[row] = tagOf(Words.getInt(bytes, row * Integer.BYTES), 0);
            }
        } else {
            for (int row = 0; row < rows; row++) {
                long key = Words.getLong(bytes, row * Long.BYTES);
                tags[row] = tagOf((int) key, (int) (key >>> 32));
            }
        }
    }

    private void tagNullable(ByteStrings batch, int[] tags) {
        byte[] bytes = batch.array();
        long ofWidth = Words.firstBytes(-1, width);
        for (int row = 0, rows = batch.size(); row < rows; row++) {
            int start = batch.start(row);
            long key = Words.getLong(bytes, start + 1) & ofWidth & -bytes[start];
            tags[row] = tagOf((int) key, (int) (key >>> 32));
        }
    }

    /** No load here waits for another or for a branch, so the cache misses of a large table overlap. */
    void fetchFirstSlots(int[] tags, int count, long[] firstSlots) {
        long[] all = slots;
        int mask = all.length - 1;
        for (int index = 0; index < count; index++) {
            firstSlots[index] = all[tags[index] & mask];
        }
    }

    /** The key's id, or -1. */
    int idOf(long firstSlot, int tag, byte[] key, int from, int length) {
        boolean settled = firstSlot == 0 || holds(firstSlot, tag, key, from, length);
        return (int) (settled ? firstSlot : slots[indexFrom(tag + 1, key, from, length, tag)]) - 1;
    }

    /** Brings in the keys that the slots name, likewise with no load waiting for another row's. */
    private void touchKeys(int[] tags, long[] firstSlots, int rows) {
        long[] all = slots;
        for (int row = 0; row < rows; row++) {
            long first = firstSlots[row];
            long second = all[(tags[row] + 1) & (all.length - 1)];
            // Without a branch: the second slot unless the first has the key's tag.
            long differs = -(((first >>> 32) ^ tags[row]) & 0xFFFF_FFFFL) >> 63;
            int id = (int) (first ^ ((first ^ second) & differs));
            firstSlots[row] = keys.start(Math.max(0, id - 1));
        }
        byte[] bytes = keys.array();
        for (int row = 0; row < rows; row++) {
            int start = (int) firstSlots[row];
            firstSlots[row] = bytes[start] ^ bytes[start + Words.SLACK - 1];
        }
    }

    private int tag(byte[] key, int from, int length) {
        if (width == 0) {
            return (int) Words.hash(key, from, length);
        }
        return length < width
                ? tagOf(0, 0)
                : tagOf(Words.getInt(key, from + length - width), highHalf(key, from, length));
    }

    /** Each step can be undone, so different keys with the same high half get different tags. */
    private static int tagOf(int low, int high) {
        int tag = (low ^ Integer.rotateLeft(high * 0xC2B2_AE35, 15)) * 0x9E37_79B1;
        tag = (tag ^ (tag >>> 16)) * 0x85EB_CA6B;
        return tag ^ (tag >>> 15);
    }

    /** Of a number that is not null. */
    private int highHalf(byte[] key, int from, int length) {
        return width == Long.BYTES ? Words.getInt(key, from + length - Integer.BYTES) : 0;
    }

    /** The slot that holds the key, or the free one where it would go. */
    private int indexFrom(int start, byte[] key, int from, int length, int tag) {
        int mask = slots.length - 1;
        int index = start & mask;
        while (slots[index] != 0 && !holds(slots[index], tag, key, from, length)) {
            index = (index + 1) & mask;
        }
        return index;
    }

    private int add(byte[] key, int from, int length, int tag) {
        int index = indexFrom(tag, key, from, length, tag);
        if (slots[index] != 0) {
            return (int) slots[index] - 1;
        }
        int id = keys.size();
        keys.add(key, from, length);
        if (length < width) {
            idOfNull = id;
        } else {
            allNarrow &= highHalf(key, from, length) == 0;
        }
        slots[index] = (long) tag << 32 | (id + 1);
        if (id + id / 2 >= slots.length) {
            grow();
        }
        return id;
    }

    private boolean holds(long slot, int tag, byte[] key, int from, int length) {
        if ((int) (slot >>> 32) != tag) {
            return false;
        }
        int id = (int) slot - 1;
        if (length < width) {
            return id == idOfNull;
        }
        return (allNarrow && id != idOfNull && highHalf(key, from, length) == 0)
                || (keys.length(id) == length && Words.equal(keys.array(), keys.start(id), key, from, length));
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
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
