package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.StoredDecimals;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ScaledLongs;
import org.apache.parquet.format.Type;

/** Values that stand one after another. */
final class PlainValues implements PageValues {
    private final StoredType type;
    private final byte[] bytes;
    private final int end;
    private final Bytes scratch = new Bytes();
    private final ScaledLongs scaled = new ScaledLongs();
    private int position;
    private int bit;

    PlainValues(StoredType type, Bytes page, int from) {
        this.type = type;
        bytes = page.array();
        position = from;
        end = page.length();
    }

    @Override
    public void next(Converter value) {
        if (type.physical() == Type.BOOLEAN) {
            take(bit == 0 ? 1 : 0);
            boolean truth = (bytes[position - 1] >> bit & 1) != 0;
            bit = (bit + 1) & 7;
            value.setBoolean(truth);
        } else {
            int length = type.physical() == Type.BYTE_ARRAY ? Words.getInt(bytes, take(Integer.BYTES)) : type.width();
            type.convert(bytes, take(length), length, value);
        }
    }

    /** The length of the longest that is left, of values that have their lengths before them. */
    int longestValue() {
        int longest = 0;
        for (long at = position; at + Integer.BYTES <= end; ) {
            int length = Math.max(0, Words.getInt(bytes, (int) at));
            longest = Math.max(longest, length);
            at += Integer.BYTES + (long) length;
        }
        return longest;
    }

    /** Returns where the bytes start. */
    private int take(long length) {
        Damage.unless(length >= 0 && length <= end - position, "a page ends before its values do");
        int start = position;
        position += (int) length;
        return start;
    }

    @Override
    public boolean deferTo(Column column, int rows) {
        if (type.kind() == Kind.DECIMAL
                && type.physical() == Type.FIXED_LEN_BYTE_ARRAY
                && column.type().kind() == Kind.DECIMAL) {
            return deferWideDecimals(column, rows);
        }
        if (!areDecimalsFor(column)) {
            return copyTo(column, 0, rows);
        }
        long[] numbers = scaled.refill(rows, type.scale());
        int width = type.width();
        for (int row = 0, at = take((long) rows * width); row < rows; row++, at += width) {
            numbers[row] = numberAt(at, width);
        }
        scaled.measure();
        column.defer(scaled, rows);
        return true;
    }

    private boolean deferWideDecimals(Column column, int rows) {
        int start = take((long) rows * type.width());
        if (!type.decimals().load(bytes, start, type.width(), rows, scaled)) {
            position = start;
            return false;
        }
        column.defer(scaled, rows);
        return true;
    }

    private boolean areDecimalsFor(Column column) {
        return type.isScaledInteger() && column.type().kind() == Kind.DECIMAL;
    }

    private long numberAt(int at, int width) {
        return width == Integer.BYTES ? Words.getInt(bytes, at) : Words.getLong(bytes, at);
    }

    @Override
    public boolean copyTo(Column column, int from, int to) {
        if (type.physical() == Type.FIXED_LEN_BYTE_ARRAY
                && type.width() <= LongDecimals.BYTES
                && type.hasUnscaledValuesOf(column)) {
            StoredDecimals.copy(bytes, take((long) (to - from) * type.width()), type.width(), column, from, to);
            return true;
        }
        boolean decimals = areDecimalsFor(column);
        if (!decimals && !type.hasBitsOf(column)) {
            return false;
        }
        int width = type.width();
        int at = take((long) (to - from) * width);
        if (column.width() == width) {
            column.setAll(from, to, bytes, at);
            return true;
        }
        for (int row = from; row < to; row++, at += width) {
            long number = numberAt(at, width);
            if (decimals) {
                column.setBytes(row, Decimals.encode(number, type.scale(), scratch.clear()));
            } else {
                column.setBits(row, number);
            }
        }
        return true;
    }
}
