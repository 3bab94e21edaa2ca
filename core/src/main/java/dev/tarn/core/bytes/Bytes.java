package dev.tarn.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.util.Arrays;

/** A reusable run of bytes that grows. It is also how expressions see a string (as UTF-8) or an array. */
public final class Bytes {
    private byte[] array;
    private int length;

    public Bytes() {
        this(56);
    }

    public Bytes(int capacity) {
        array = new byte[capacity + Words.SLACK];
    }

    public static Bytes of(String text) {
        return new Bytes().append(text);
    }

    public byte[] array() {
        return array;
    }

    public int length() {
        return length;
    }

    /** Ends the content here, after writing to the array directly or to cut it short. */
    public void setLength(int newLength) {
        length = newLength;
    }

    public Bytes clear() {
        length = 0;
        return this;
    }

    /** Makes room for {@code more} bytes after the content, and returns the array. */
    public byte[] reserve(long more) {
        long needed = length + more + Words.SLACK;
        if (needed > array.length) {
            array = Arrays.copyOf(array, Capacities.grown(array.length, needed));
        }
        return array;
    }

    public Bytes appendByte(int value) {
        reserve(1)[length++] = (byte) value;
        return this;
    }

    /** Appends the first {@code count} bytes of the word. */
    public Bytes appendWord(long word, int count) {
        Words.putLong(reserve(Long.BYTES), length, word);
        length += count;
        return this;
    }

    public Bytes appendVarint(long value) {
        length = Varints.write(reserve(Varints.MAX_BYTES), length, value);
        return this;
    }

    public Bytes append(byte[] source, int from, int count) {
        Words.copy(source, from, reserve(count), length, count);
        length += count;
        return this;
    }

    public Bytes append(Bytes other) {
        return append(other.array, 0, other.length);
    }

    public Bytes append(String text) {
        return append(text.getBytes(UTF_8));
    }

    /** Takes an array that has no slack. */
    public Bytes append(byte[] whole) {
        return appendExactly(whole, 0, whole.length);
    }

    /** Takes part of an array that has no slack. */
    public Bytes appendExactly(byte[] source, int from, int count) {
        System.arraycopy(source, from, reserve(count), length, count);
        length += count;
        return this;
    }

    /** Appends what a library writes to it. */
    public OutputStream asStream() {
        return new OutputStream() {
            @Override
            public void write(int value) {
                appendByte(value);
            }

            @Override
            public void write(byte[] source, int from, int count) {
                appendExactly(source, from, count);
            }
        };
    }

    /** As unsigned bytes, which for UTF-8 is the order of the code points. */
    public static int compare(Bytes left, Bytes right) {
        return Words.compare(left.array, 0, left.length, right.array, 0, right.length);
    }

    public boolean matches(byte[] other, int from, int to) {
        return to - from == length && Words.equal(array, 0, other, from, length);
    }

    @Override
    public String toString() {
        return new String(array, 0, length, UTF_8);
    }
}
