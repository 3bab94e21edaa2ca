package dev.tarn.connectors.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.bytes.Varints;
import java.io.IOException;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Reads the fields of one of Thrift's structs, in their order. */
final class CompactStruct {
    private final CompactInput in;
    private int id;
    private int type;

    /** The input stands at its first field. */
    CompactStruct(CompactInput in) {
        this.in = in;
    }

    /** Turns to the next field, if there is one. Its value must then be read or skipped. */
    boolean next() throws IOException {
        int header = in.nextByte();
        type = header & 0xF;
        if (type != CompactInput.STOP) {
            id = header >>> 4 == 0 ? (int) Varints.toSigned(in.varint()) : id + (header >>> 4);
        }
        return type != CompactInput.STOP;
    }

    int id() {
        return id;
    }

    void require(boolean sound) {
        if (!sound) {
            throw in.damage();
        }
    }

    boolean readBoolean() {
        require(type == CompactInput.TRUE || type == CompactInput.FALSE);
        return type == CompactInput.TRUE;
    }

    int readInt() throws IOException {
        return (int) readLong();
    }

    long readLong() throws IOException {
        require(type == CompactInput.I32 || type == CompactInput.I64);
        return Varints.toSigned(in.varint());
    }

    /** One of an enum's values, by the library's way to find it. */
    <T> T readEnum(IntFunction<@Nullable T> byNumber) throws IOException {
        T value = byNumber.apply(readInt());
        if (value == null) {
            throw in.damage();
        }
        return value;
    }

    byte[] readBytes() throws IOException {
        require(type == CompactInput.BINARY);
        return in.binary();
    }

    String readText() throws IOException {
        return new String(readBytes(), UTF_8);
    }

    CompactStruct readStruct() {
        require(type == CompactInput.STRUCT);
        return element();
    }

    /** Returns how many structs the list has. Each must then be read as an {@link #element}, or skipped in the input. */
    int readList() throws IOException {
        require(type == CompactInput.LIST);
        int header = in.nextByte();
        int size = in.sizeOfList(header);
        require(size == 0 || (header & 0xF) == CompactInput.STRUCT);
        return size;
    }

    CompactStruct element() {
        return new CompactStruct(in);
    }

    void skip() throws IOException {
        if (type > CompactInput.FALSE) {
            in.skip(type, 0);
        }
    }
}
