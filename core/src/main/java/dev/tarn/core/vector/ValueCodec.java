package dev.tarn.core.vector;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Varints;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.type.Type;

/**
 * Encodes one value of a row or of an array.
 *
 * <p>A fixed-width value is its bits. If its type is nullable, a byte comes first: 1 before the bits, or 0 alone for
 * null. Any other value is its length plus one as a varint and then its bytes, or 0 alone for null.
 */
public final class ValueCodec {
    private static final int LENGTH_BYTES = 6;

    private final int width;
    private final boolean nullable;

    public ValueCodec(Type type) {
        width = type.kind().width();
        nullable = type.nullable() || width == 0;
    }

    /** The most bytes that a value takes, apart from content of varying width. */
    public int maxFixedBytes() {
        return width == 0 ? LENGTH_BYTES : width + (nullable ? 1 : 0);
    }

    /** Of a value's bits, or 0 where that varies. */
    int width() {
        return width;
    }

    /** Encodes a column of fixed width that has no nulls to places that are {@code stride} bytes apart. */
    void scatter(Column column, int rows, byte[] target, int at, int stride) {
        long[] bits = column.bits();
        for (int row = 0; nullable && row < rows; row++) {
            target[at + row * stride] = 1;
        }
        for (int row = 0, place = nullable ? at + 1 : at; row < rows; row++, place += stride) {
            if (width == Integer.BYTES) {
                Words.putInt(target, place, (int) bits[row]);
            } else {
                Words.putLong(target, place, bits[row]);
            }
        }
    }

    /** Encodes the values one after another, and puts where each ends in {@code ends}, from {@code first} on. */
    void encodeAll(Column column, int rows, byte[] target, int at, int[] ends, int first) {
        for (int row = 0; row < rows; row++) {
            at = encode(column, row, target, at);
            ends[first + row] = at;
        }
    }

    int encode(Column column, int row, byte[] target, int at) {
        if (width == 0) {
            if (column.isNull(row)) {
                target[at] = 0;
                return at + 1;
            }
            return column.copyBytes(row, target, Varints.write(target, at, column.length(row) + 1));
        }
        if (nullable && column.hasNulls()) {
            int presence = column.isNull(row) ? 0 : 1;
            target[at] = (byte) presence;
            Words.putLong(target, at + 1, column.getBits(row));
            return at + 1 + (width & -presence);
        }
        return encodeBits(column.getBits(row), target, at);
    }

    public int decode(byte[] source, int at, Column column, int row) {
        if (isNull(source, at)) {
            column.setNull(row);
            return at + 1;
        }
        int content = contentStart(source, at);
        int length = contentLength(source, at);
        if (width == 0) {
            column.setBytes(row, source, content, length);
        } else {
            column.setBits(row, Words.getLong(source, content));
        }
        return content + length;
    }

    public int skip(byte[] source, int at) {
        if (width > 0) {
            return !nullable ? at + width : source[at] == 0 ? at + 1 : at + 1 + width;
        }
        return source[at] >= 0 ? at + Math.max(1, source[at]) : contentStart(source, at) + contentLength(source, at);
    }

    public void append(Column column, int row, Bytes target) {
        byte[] array = target.reserve((long) maxFixedBytes() + (width == 0 ? column.length(row) : 0));
        target.setLength(encode(column, row, array, target.length()));
    }

    public void append(long bits, Bytes target) {
        target.setLength(encodeBits(bits, target.reserve(maxFixedBytes()), target.length()));
    }

    public void append(Bytes content, Bytes target) {
        appendContent(content.array(), 0, content.length(), target);
    }

    public void appendNull(Bytes target) {
        target.appendByte(0);
    }

    /** Encodes a fixed-width value that is not null, and returns where it ends. */
    public int encodeBits(long bits, byte[] target, int at) {
        if (nullable) {
            target[at++] = 1;
        }
        Words.putLong(target, at, bits);
        return at + width;
    }

    /** Encodes a value of varying width that is not null. */
    public void appendContent(byte[] content, int from, int length, Bytes target) {
        target.appendVarint(length + 1).append(content, from, length);
    }

    public boolean isNull(byte[] source, int at) {
        return nullable && source[at] == 0;
    }

    /** Where the bits or bytes of the non-null value at {@code at} start. */
    public int contentStart(byte[] source, int at) {
        return nullable ? Varints.skip(source, at) : at;
    }

    public int contentLength(byte[] source, int at) {
        return width == 0 ? (int) Varints.read(source, at) - 1 : width;
    }

    /** The sign-extended bits of a fixed-width value whose content starts at {@code content}. */
    public long bits(byte[] source, int content) {
        return width == Integer.BYTES ? Words.getInt(source, content) : Words.getLong(source, content);
    }
}
