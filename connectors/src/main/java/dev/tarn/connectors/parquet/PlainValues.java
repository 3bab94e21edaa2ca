package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.Converter;
import dev.tarn.executor.batch.Column;
import dev.tarn.executor.bytes.Bytes;
import dev.tarn.executor.bytes.Words;
import org.apache.parquet.format.Type;

/** Values that stand one after another. */
final class PlainValues implements PageValues {
    private final StoredType type;
    private final byte[] bytes;
    private final int end;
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
    private int take(int length) {
        if (length < 0 || length > end - position) {
            throw new IllegalArgumentException("a page ends before its values do");
        }
        position += length;
        return position - length;
    }

    @Override
    public boolean copyTo(Column column, int from, int to) {
        if (!type.hasBitsOf(column.type().kind())) {
            return false;
        }
        int width = type.width();
        int at = take((to - from) * width);
        for (int row = from; row < to; row++, at += width) {
            column.setBits(row, width == Integer.BYTES ? Words.getInt(bytes, at) : Words.getLong(bytes, at));
        }
        return true;
    }
}
