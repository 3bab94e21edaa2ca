package dev.tarn.core.bytes;

/** Numbered byte strings, one after another in a single array. */
public final class ByteStrings {
    private final Bytes bytes = new Bytes(256);
    private int[] offsets = new int[16];
    private int size;

    /** Where to append the next string, before calling {@link #end}. */
    public Bytes bytes() {
        return bytes;
    }

    /** Ends the string that was appended since the last one. */
    public void end() {
        if (size + 1 == offsets.length) {
            offsets = Capacities.atLeast(offsets, size + 2);
        }
        offsets[++size] = bytes.length();
    }

    /** Ends so many strings of one length, which were appended since the last one. */
    public void endAll(int count, int length) {
        int[] ends = endsFor(count);
        for (int index = size + 1, end = ends[size] + length; index <= size + count; index++, end += length) {
            ends[index] = end;
        }
        size += count;
    }

    /** The array of offsets, for a caller that appends so many strings and puts their ends after {@code [size()]}. */
    public int[] endsFor(int count) {
        offsets = Capacities.atLeast(offsets, size + count + 1);
        return offsets;
    }

    /** Follows {@link #endsFor}. */
    public void added(int count) {
        size += count;
        bytes.setLength(offsets[size]);
    }

    public void add(byte[] source, int from, int length) {
        bytes.append(source, from, length);
        end();
    }

    public int size() {
        return size;
    }

    public byte[] array() {
        return bytes.array();
    }

    public int start(int index) {
        return offsets[index];
    }

    public int length(int index) {
        return offsets[index + 1] - offsets[index];
    }

    public long liveBytes() {
        return bytes.length() + (long) size * Integer.BYTES;
    }

    public void clear() {
        bytes.clear();
        size = 0;
    }
}
