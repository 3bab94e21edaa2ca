package dev.tarn.core.bytes;

/** Numbers distinct byte strings from 0, in the order in which they first appear. Any threads may look up at once. */
public final class KeyTable {
    private final ByteStrings keys = new ByteStrings();
    private final HashSlots slots = new HashSlots(0);

    public ByteStrings keys() {
        return keys;
    }

    public int size() {
        return keys.size();
    }

    public long liveBytes() {
        return keys.liveBytes() + (long) size() * HashSlots.BYTES_PER_KEY;
    }

    public void clear() {
        keys.clear();
        slots.clear();
    }

    /** See {@link HashSlots#prefetch}. */
    public void prefetch(long[] hashes, int count, int[] scratch) {
        slots.makeRoom(size() + count);
        slots.prefetch(hashes, count, scratch);
    }

    /** Returns the key's id, adding it if it is new. */
    public int add(byte[] key, int from, int length) {
        return add(key, from, length, Words.hash(key, from, length));
    }

    /** The same, for a key whose {@link Words#hash} is known. */
    public int add(byte[] key, int from, int length, long hash) {
        slots.makeRoom(size() + 1);
        int tag = (int) hash;
        int index = indexOf(key, from, length, tag);
        if (slots.idAt(index) == HashSlots.FREE) {
            slots.set(index, tag, size());
            keys.add(key, from, length);
        }
        return slots.idAt(index);
    }

    public boolean contains(byte[] key, int from, int length) {
        return slots.idAt(indexOf(key, from, length, (int) Words.hash(key, from, length))) != HashSlots.FREE;
    }

    /** The slot that holds the key, or the free one where it would go. */
    private int indexOf(byte[] key, int from, int length, int tag) {
        for (int index = slots.seek(tag, tag); ; index = slots.seek(index + 1, tag)) {
            int id = slots.idAt(index);
            if (id == HashSlots.FREE
                    || (keys.length(id) == length && Words.equal(keys.array(), keys.start(id), key, from, length))) {
                return index;
            }
        }
    }
}
