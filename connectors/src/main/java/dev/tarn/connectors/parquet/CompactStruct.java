package dev.tarn.connectors.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.bytes.Varints;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads the fields of one struct in Thrift's compact protocol, which Parquet's metadata is in. The library makes objects of
 * all that it meets, and that takes longer than reading a few columns of a wide file does.
 */
final class CompactStruct {
    private static final int STOP = 0;
    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int BYTE = 3;
    private static final int I16 = 4;
    private static final int I32 = 5;
    private static final int I64 = 6;
    private static final int DOUBLE = 7;
    private static final int BINARY = 8;
    private static final int LIST = 9;
    private static final int SET = 10;
    private static final int MAP = 11;
    static final int STRUCT = 12;
    private static final int UUID = 13;
    private static final int LONG_LIST = 15;
    private static final int MOST_LEVELS = 64;

    private final InputStream in;
    private final int level;
    private final String failure;
    private int id;
    private int type;

    /** The stream stands at its first field. {@code failure} says what is damaged if the bytes make no sense. */
    CompactStruct(InputStream in, String failure) {
        this(in, failure, 0);
    }

    private CompactStruct(InputStream in, String failure, int level) {
        this.in = in;
        this.failure = failure;
        this.level = level;
        require(level < MOST_LEVELS);
    }

    /** Turns to the next field, if there is one. Its value must then be read or skipped. */
    boolean next() throws IOException {
        int header = nextByte();
        type = header & 0xF;
        if (type != STOP) {
            id = header >>> 4 == 0 ? (int) Varints.toSigned(varint()) : id + (header >>> 4);
        }
        return type != STOP;
    }

    int id() {
        return id;
    }

    void require(boolean sound) {
        Damage.unless(sound, failure);
    }

    boolean readBoolean() {
        require(type == TRUE || type == FALSE);
        return type == TRUE;
    }

    int readInt() throws IOException {
        return (int) readLong();
    }

    long readLong() throws IOException {
        require(type == I32 || type == I64);
        return Varints.toSigned(varint());
    }

    /** One of an enum's values, by the library's way to find it. */
    <T> T readEnum(IntFunction<@Nullable T> byNumber) throws IOException {
        T value = byNumber.apply(readInt());
        if (value == null) {
            throw new Damage(failure);
        }
        return value;
    }

    byte[] readBytes() throws IOException {
        require(type == BINARY);
        int length = size();
        byte[] bytes = in.readNBytes(length);
        require(bytes.length == length);
        return bytes;
    }

    String readText() throws IOException {
        return new String(readBytes(), UTF_8);
    }

    CompactStruct readStruct() {
        require(type == STRUCT);
        return element();
    }

    /** Returns how many structs the list has. Each must then be read as an {@link #element}. */
    int readList() throws IOException {
        int header = type == LIST ? nextByte() : STOP;
        int size = sizeOfList(header);
        require(type == LIST && (size == 0 || (header & 0xF) == STRUCT));
        return size;
    }

    CompactStruct element() {
        return new CompactStruct(in, failure, level + 1);
    }

    void skip() throws IOException {
        if (type != TRUE && type != FALSE) {
            skip(type, level);
        }
    }

    private void skip(int kind, int depth) throws IOException {
        require(depth < MOST_LEVELS);
        switch (kind) {
            case TRUE, FALSE, BYTE -> nextByte();
            case I16, I32, I64 -> varint();
            case DOUBLE -> skipBytes(Double.BYTES);
            case UUID -> skipBytes(2 * Long.BYTES);
            case BINARY -> skipBytes(size());
            case LIST, SET -> {
                int header = nextByte();
                for (int left = sizeOfList(header); left > 0; left--) {
                    skip(header & 0xF, depth + 1);
                }
            }
            case MAP -> {
                int size = size();
                int kinds = size == 0 ? 0 : nextByte();
                for (int left = size; left > 0; left--) {
                    skip(kinds >>> 4, depth + 1);
                    skip(kinds & 0xF, depth + 1);
                }
            }
            case STRUCT -> {
                for (var inner = new CompactStruct(in, failure, depth + 1); inner.next(); ) {
                    inner.skip();
                }
            }
            default -> throw new Damage(failure);
        }
    }

    private void skipBytes(int count) throws IOException {
        try {
            in.skipNBytes(count);
        } catch (EOFException e) {
            throw new Damage(failure);
        }
    }

    private int sizeOfList(int header) throws IOException {
        return header >>> 4 == LONG_LIST ? size() : header >>> 4;
    }

    private int size() throws IOException {
        long size = varint();
        require(size >= 0 && size <= Integer.MAX_VALUE);
        return (int) size;
    }

    private long varint() throws IOException {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            int next = nextByte();
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return value;
            }
            require(shift < Long.SIZE);
        }
    }

    private int nextByte() throws IOException {
        int next = in.read();
        require(next >= 0);
        return next;
    }
}
