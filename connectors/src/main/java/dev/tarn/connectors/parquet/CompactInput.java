package dev.tarn.connectors.parquet;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.UUID;

/**
 * Values in Thrift's compact protocol, which Parquet's metadata is in. The library makes objects of all that it meets, and that
 * takes longer than reading a few columns of a wide file does.
 */
final class CompactInput {
    static final int STOP = 0;
    static final int TRUE = 1;
    static final int FALSE = 2;
    static final int I32 = 5;
    static final int I64 = 6;
    static final int BINARY = 8;
    static final int LIST = 9;
    static final int STRUCT = 12;
    private static final int BYTE = 3;
    private static final int I16 = 4;
    private static final int DOUBLE = 7;
    private static final int SET = 10;
    private static final int MAP = 11;
    private static final int UUID = 13;
    private static final int LONG_LIST = 15;
    private static final int MOST_LEVELS = 64;

    private final byte[] bytes;
    private final InputStream more;
    private final String failure;
    private int position;

    private CompactInput(byte[] bytes, int position, InputStream more, String failure) {
        this.bytes = bytes;
        this.position = position;
        this.more = more;
        this.failure = failure;
    }

    static CompactInput ofFooter(byte[] footer, int offset) {
        return new CompactInput(footer, offset, InputStream.nullInputStream(), Footer.UNREADABLE);
    }

    static CompactInput ofPageHeader(InputStream in) {
        return new CompactInput(new byte[0], 0, in, "a page's header cannot be read");
    }

    /** In a footer. */
    int position() {
        return position;
    }

    Damage damage() {
        return new Damage(failure);
    }

    int nextByte() throws IOException {
        return position < bytes.length ? bytes[position++] & 0xFF : nextOfStream();
    }

    private int nextOfStream() throws IOException {
        int next = more.read();
        if (next < 0) {
            throw damage();
        }
        return next;
    }

    long varint() throws IOException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = nextByte();
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw damage();
    }

    private int size() throws IOException {
        long size = varint();
        if (size != (int) size || size < 0) {
            throw damage();
        }
        return (int) size;
    }

    int sizeOfList(int header) throws IOException {
        return header >>> 4 == LONG_LIST ? size() : header >>> 4;
    }

    /** In a footer. */
    byte[] binary() throws IOException {
        int length = size();
        skipBytes(length);
        return Arrays.copyOfRange(bytes, position - length, position);
    }

    /** Passes over a value of that type. A struct's boolean field has none. */
    void skip(int type, int depth) throws IOException {
        switch (depth > MOST_LEVELS ? STOP : type) {
            case TRUE, FALSE, BYTE -> nextByte();
            case I16, I32, I64 -> varint();
            case DOUBLE -> skipBytes(Double.BYTES);
            case UUID -> skipBytes(2 * Long.BYTES);
            case BINARY -> skipBytes(size());
            case LIST, SET -> {
                int header = nextByte();
                skipAll(sizeOfList(header), header & 0xF, depth + 1);
            }
            case MAP -> skipMap(size(), depth + 1);
            case STRUCT -> skipStruct(depth + 1);
            default -> throw damage();
        }
    }

    private void skipAll(int count, int type, int depth) throws IOException {
        for (int left = count; left > 0; left--) {
            skip(type, depth);
        }
    }

    private void skipMap(int size, int depth) throws IOException {
        int types = size == 0 ? 0 : nextByte();
        for (int left = size; left > 0; left--) {
            skip(types >>> 4, depth);
            skip(types & 0xF, depth);
        }
    }

    private void skipStruct(int depth) throws IOException {
        for (int header = nextByte(); (header & 0xF) != STOP; header = nextByte()) {
            if (header >>> 4 == 0) {
                varint();
            }
            if ((header & 0xF) > FALSE) {
                skip(header & 0xF, depth);
            }
        }
    }

    private void skipBytes(int count) throws IOException {
        int held = Math.min(count, bytes.length - position);
        position += held;
        for (int left = count - held; left > 0; left--) {
            nextOfStream();
        }
    }
}
