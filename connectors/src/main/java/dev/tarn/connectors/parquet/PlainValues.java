package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.StoredDecimals;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ColumnSource;
import dev.tarn.core.vector.Positions;
import dev.tarn.core.vector.ScaledLongs;
import org.apache.parquet.format.Type;

/** Values that stand one after another. As a source, it has the numbers that it last read. */
final class PlainValues implements PageValues, ColumnSource {
    /** A shorter length is stored in bytes that are all ASCII. */
    private static final int ASCII_LENGTH = 0x80;

    private final StoredType type;
    private final byte[] bytes;
    private final int end;
    private final ScaledLongs scaled = new ScaledLongs();
    private int position;
    private int bit;
    private int numbersStart;

    PlainValues(StoredType type, Bytes page, int from) {
        this.type = type;
        bytes = page.array();
        position = from;
        end = page.length();
    }

    @Override
    public void next(Converter value) {
        if (type.physical() == Type.BOOLEAN) {
            value.setBoolean(nextBit() != 0);
        } else {
            int length = nextLength();
            type.convert(bytes, take(length), length, value);
        }
    }

    private int nextBit() {
        take(bit == 0 ? 1 : 0);
        int truth = bytes[position - 1] >> bit & 1;
        bit = (bit + 1) & 7;
        return truth;
    }

    private int nextLength() {
        return type.physical() == Type.BYTE_ARRAY ? Words.getInt(bytes, take(Integer.BYTES)) : type.width();
    }

    @Override
    public void skip(int count) {
        if (type.physical() == Type.BOOLEAN) {
            for (int index = 0; index < count; index++) {
                nextBit();
            }
        } else if (type.width() > 0) {
            take((long) count * type.width());
        } else {
            for (int index = 0; index < count; index++) {
                take(nextLength());
            }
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
    public boolean readAll(Column column, int rows) {
        int start = position;
        boolean isRead = switch (type.physical()) {
            case BOOLEAN -> readBooleans(column, rows);
            case INT32, INT64, FLOAT, DOUBLE -> readNumbers(column, rows);
            case BYTE_ARRAY -> readStrings(column, rows);
            case FIXED_LEN_BYTE_ARRAY -> readDecimals(column, rows);
            case INT96 -> false;
        };
        if (!isRead) {
            position = start;
            column.clear();
        }
        return isRead;
    }

    private boolean readBooleans(Column column, int rows) {
        if (column.type().kind() != Kind.BOOL) {
            return false;
        }
        for (int row = 0; row < rows; row++) {
            column.setInt(row, nextBit());
        }
        return true;
    }

    private boolean readNumbers(Column column, int rows) {
        numbersStart = take((long) rows * type.width());
        Kind kind = column.type().kind();
        if (type.hasBitsOf(column)) {
            column.defer(this, rows);
            return true;
        }
        if (type.isScaledInteger() && kind == Kind.DECIMAL) {
            load(Positions.inOrder(rows), rows, scaled.refill(rows, type.scale()));
            scaled.measure();
            column.defer(scaled, rows);
            return true;
        }
        load(Positions.inOrder(rows), rows, column.bits());
        return type.convertInPlace(column, rows);
    }

    @Override
    public void copyTo(Column target, int[] positions, int count) {
        long[] bits = target.bits();
        load(positions, count, bits);
        Kind kind = target.type().kind();
        for (int row = 0, reals = kind.isFloating() ? count : 0; row < reals; row++) {
            bits[row] = Column.canonical(kind, bits[row]);
        }
    }

    @Override
    public boolean mayHaveNulls() {
        return false;
    }

    private void load(int[] positions, int count, long[] target) {
        byte[] page = bytes;
        int start = numbersStart;
        if (type.width() == Integer.BYTES) {
            for (int row = 0; row < count; row++) {
                target[row] = Words.getInt(page, start + positions[row] * Integer.BYTES);
            }
        } else {
            for (int row = 0; row < count; row++) {
                target[row] = Words.getLong(page, start + positions[row] * Long.BYTES);
            }
        }
    }

    /** They stay in the page. */
    private boolean readStrings(Column column, int rows) {
        Kind kind = column.type().kind();
        if (!type.hasBytesOf(kind)) {
            return false;
        }
        byte[] page = bytes;

        int at = position;
        int lengths = 0;
        for (int row = 0; row < rows; row++) {
            int length = Words.getInt(page, at);
            at += Integer.BYTES;
            Damage.unless(length >= 0 && length <= end - at, "a page ends before its values do");
            column.setRange(row, at, length);
            at += length;
            lengths |= length;
        }
        column.pointAt(page);
        int start = take(at - position);
        return kind == Kind.BINARY
                || (lengths < ASCII_LENGTH ? Utf8.isValid(page, start, at) : isEachValid(column, rows));
    }

    private boolean isEachValid(Column column, int rows) {
        boolean valid = true;
        for (int row = 0; valid && row < rows; row++) {
            valid = Utf8.isValid(bytes, column.start(row), column.start(row) + column.length(row));
        }
        return valid;
    }

    private boolean readDecimals(Column column, int rows) {
        int start = take((long) rows * type.width());
        if (type.kind() == Kind.DECIMAL && column.type().kind() == Kind.DECIMAL) {
            column.defer(scaled, rows);
            return type.decimals().load(bytes, start, type.width(), rows, scaled);
        }
        if (type.width() > LongDecimals.BYTES || !type.hasUnscaledValuesOf(column)) {
            return false;
        }
        StoredDecimals.copy(bytes, start, type.width(), column, rows);
        return true;
    }
}
