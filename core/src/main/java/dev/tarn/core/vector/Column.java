package dev.tarn.core.vector;

import dev.tarn.core.bytes.ByteStrings;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;

/**
 * An Arrow vector with its buffers at hand. One final class serves all types, so that loops make no virtual calls.
 *
 * <p>Equal values have equal bits: a null is zero or empty, and there is one zero and one NaN. Values of varying width
 * must be set in row order.
 */
public final class Column implements AutoCloseable {
    // .NET's NaN has its sign set, which sorts it first, as .NET does.
    private static final long DOUBLE_NAN = 0xFFF8_0000_0000_0000L;
    private static final int FLOAT_NAN = 0xFFC0_0000;
    private static final int INITIAL_BYTES_PER_VALUE = 16;
    private static final int KEPT_BYTES_PER_VALUE = 1024;

    private final Type type;
    private final int width;
    private final FieldVector vector;
    private final int capacity;
    private ArrowBuf validity;
    private ArrowBuf offsets;
    private ArrowBuf values;
    private long valueCapacity;
    private boolean hasNulls;
    private final Deferral deferral = new Deferral(this);

    public Column(Type type, int capacity, BufferAllocator allocator) {
        this.type = type;
        this.capacity = capacity;
        width = type.kind().width();
        vector = newVector(type.kind(), allocator);
        allocate();
    }

    private void allocate() {
        if (vector instanceof BaseVariableWidthVector varying) {
            try {
                varying.allocateNew((long) capacity * INITIAL_BYTES_PER_VALUE + Words.SLACK, capacity);
            } catch (OutOfMemoryError e) {
                // Arrow frees the first of its two buffers only after an exception.
                varying.clear();
                throw e;
            }
        } else {
            ((BaseFixedWidthVector) vector).allocateNew(capacity);
        }
        offsets = width == 0 ? vector.getOffsetBuffer() : vector.getAllocator().getEmpty();
        validity = vector.getValidityBuffer();
        validity.setOne(0, validity.capacity());
        values = vector.getDataBuffer();
        valueCapacity = values.capacity() - Words.SLACK;
    }

    private static FieldVector newVector(Kind kind, BufferAllocator allocator) {
        return switch (kind) {
            case FLOAT -> new Float4Vector("", allocator);
            case DOUBLE -> new Float8Vector("", allocator);

            case STRING -> new VarCharVector("", allocator);
            default ->
                kind.width() == 0
                        ? new VarBinaryVector("", allocator)
                        : kind.width() == Long.BYTES ? new BigIntVector("", allocator) : new IntVector("", allocator);
        };
    }

    public Type type() {
        return type;
    }

    public int width() {
        return width;
    }

    /** Makes every row non-null again before the column is refilled, and gives back the room that large values took. */
    public void clear() {
        deferral.cancel();
        if (valueCapacity > (long) capacity * KEPT_BYTES_PER_VALUE) {
            allocate();
        }
        if (hasNulls) {
            validity.setOne(0, validity.capacity());
            hasNulls = false;
        }
    }

    /**
     * Empties the column, and has it filled from the source if a {@link Batch} is asked for it. The source and the
     * positions must stay as they are for as long as that batch is in use.
     */
    public void defer(ColumnSource source, int[] positions, int rows) {
        clear();
        deferral.start(source, positions, rows);
    }

    /** The same, with the source's first values in their order. */
    public void defer(ColumnSource source, int rows) {
        defer(source, deferral.inOrder(rows), rows);
    }

    /** Fills it now, if that was deferred. */
    public Column filled() {
        deferral.fill();
        return this;
    }

    Deferral deferral() {
        return deferral;
    }

    void seal(int rows) {
        if (deferral.isPending()) {
            return;
        }
        if (vector instanceof BaseVariableWidthVector varying) {
            varying.setLastSet(rows - 1);
        }
        vector.setValueCount(rows);
    }

    public boolean isNull(int row) {
        return hasNulls && (validity.getByte(row >>> 3) & (1 << (row & 7))) == 0;
    }

    /** 0 for a null, and otherwise 1, for loops that would rather not branch. */
    int presence(int row) {
        return validity.getByte(row >>> 3) >> (row & 7) & 1;
    }

    public void setNull(int row) {
        hasNulls = true;
        validity.setByte(row >>> 3, validity.getByte(row >>> 3) & ~(1 << (row & 7)));
        if (width == 0) {
            offsets.setInt(4L * row + 4, start(row));
        } else {
            setBits(row, 0);
        }
    }

    /** Takes back {@link #setNull}, before the row is given another value. */
    public void setPresent(int row) {
        if (hasNulls) {
            validity.setByte(row >>> 3, validity.getByte(row >>> 3) | 1 << (row & 7));
        }
    }

    public boolean hasNulls() {
        return hasNulls;
    }

    public int getInt(int row) {
        return values.getInt(4L * row);
    }

    public void setInt(int row, int value) {
        values.setInt(4L * row, value);
    }

    public long getLong(int row) {
        return values.getLong(8L * row);
    }

    public void setLong(int row, long value) {
        values.setLong(8L * row, value);
    }

    public boolean getBoolean(int row) {
        return getInt(row) != 0;
    }

    public void setBoolean(int row, boolean value) {
        setInt(row, value ? 1 : 0);
    }

    public float getFloat(int row) {
        return Float.intBitsToFloat(getInt(row));
    }

    public void setFloat(int row, float value) {
        setInt(row, bitsOf(value));
    }

    public double getDouble(int row) {
        return Double.longBitsToDouble(getLong(row));
    }

    public void setDouble(int row, double value) {
        setLong(row, bitsOf(value));
    }

    private static int bitsOf(float value) {
        return Float.isNaN(value) ? FLOAT_NAN : Float.floatToRawIntBits(value + 0.0f);
    }

    private static long bitsOf(double value) {
        return Double.isNaN(value) ? DOUBLE_NAN : Double.doubleToRawLongBits(value + 0.0);
    }

    /** The bits that a column would hold for the value that has these. */
    public static long canonical(Kind kind, long bits) {
        return kind == Kind.FLOAT
                ? bitsOf(Float.intBitsToFloat((int) bits))
                : kind == Kind.DOUBLE ? bitsOf(Double.longBitsToDouble(bits)) : bits;
    }

    /** The bits of any fixed-width value, sign-extended. */
    public long getBits(int row) {
        return width == Integer.BYTES ? getInt(row) : getLong(row);
    }

    public void setBits(int row, long bits) {
        if (width == Integer.BYTES) {
            setInt(row, (int) bits);
        } else {
            setLong(row, bits);
        }
    }

    private int start(int row) {
        return offsets.getInt(4L * row);
    }

    public int length(int row) {
        return start(row + 1) - start(row);
    }

    /** Bytes that the first {@code rows} values of varying width take; 0 for a fixed width. */
    public int varyingBytes(int rows) {
        return width == 0 ? start(rows) : 0;
    }

    /** Copies a value of varying width, for which the target has room and slack, and returns where it ends. */
    public int copyBytes(int row, byte[] target, int at) {
        long from = start(row);
        int length = length(row);
        if (length > Words.SLACK) {
            values.getBytes(from, target, at, length);
        } else {
            Words.putLong(target, at, values.getLong(from));
            Words.putLong(target, at + Long.BYTES, values.getLong(from + Long.BYTES));
        }
        return at + length;
    }

    public Bytes appendTo(Bytes target, int row) {
        target.setLength(copyBytes(row, target.reserve(length(row)), target.length()));
        return target;
    }

    /** Appends the first values of varying width one after another. Each ends at its {@link #varyingBytes}. */
    public Bytes appendAllTo(Bytes target, int rows) {
        int length = start(rows);
        values.getBytes(0, target.reserve(length), target.length(), length);
        target.setLength(target.length() + length);
        return target;
    }

    /** Copies the first values of a fixed width to places that are {@code stride} bytes apart. */
    void scatter(int rows, byte[] target, int at, int stride) {
        ArrowBuf origin = values;
        if (stride == width) {
            origin.getBytes(0, target, at, rows * width);
        } else if (width == Integer.BYTES) {
            for (int row = 0; row < rows; row++) {
                Words.putInt(target, at + row * stride, origin.getInt(4L * row));
            }
        } else {
            for (int row = 0; row < rows; row++) {
                Words.putLong(target, at + row * stride, origin.getLong(8L * row));
            }
        }
    }

    /** Sets rows to values of this column's fixed width that stand one after another. */
    public void setAll(int from, int to, byte[] source, int at) {
        values.setBytes((long) from * width, source, at, (long) (to - from) * width);
    }

    /** Sets each row from {@code from} up to {@code to} to the bits that the next of the {@code choices} picks. */
    public void pick(int from, int to, long[] bits, int[] choices) {
        ArrowBuf target = values;
        if (width == Integer.BYTES) {
            for (int row = from; row < to; row++) {
                target.setInt(4L * row, (int) bits[choices[row - from]]);
            }
        } else {
            for (int row = from; row < to; row++) {
                target.setLong(8L * row, bits[choices[row - from]]);
            }
        }
    }

    /** The same for values of varying width, none of which is longer than {@code longest}. */
    public void pick(int from, int to, ByteStrings strings, int longest, int[] choices) {
        byte[] source = strings.array();
        if (longest > Words.SLACK) {
            for (int row = from; row < to; row++) {
                setBytes(row, source, strings.start(choices[row - from]), strings.length(choices[row - from]));
            }
            return;
        }
        long at = start(from);
        makeRoom(at + (long) longest * (to - from));
        ArrowBuf target = values;
        ArrowBuf ends = offsets;
        for (int row = from; row < to; row++) {
            int start = strings.start(choices[row - from]);
            target.setLong(at, Words.getLong(source, start));
            target.setLong(at + Long.BYTES, Words.getLong(source, start + Long.BYTES));
            at += strings.length(choices[row - from]);
            ends.setInt(4L * row + 4, (int) at);
        }
    }

    public void setBytes(int row, Bytes value) {
        setBytes(row, value.array(), 0, value.length());
    }

    public void setBytes(int row, byte[] source, int from, int length) {
        long at = claim(row, length);
        if (length > Words.SLACK) {
            values.setBytes(at, source, from, length);
        } else {
            values.setLong(at, Words.getLong(source, from));
            values.setLong(at + Long.BYTES, Words.getLong(source, from + Long.BYTES));
        }
    }

    private long claim(int row, int length) {
        long at = start(row);
        makeRoom(at + length);
        offsets.setInt(4L * row + 4, (int) (at + length));
        return at;
    }

    private void makeRoom(long needed) {
        if (needed > valueCapacity) {
            growValues(needed);
        }
    }

    private void growValues(long needed) {
        if (needed > Integer.MAX_VALUE / 2) {
            throw JobFailure.outOfMemory();
        }
        var varying = (BaseVariableWidthVector) vector;
        varying.reallocDataBuffer(Long.highestOneBit(needed + Words.SLACK) << 1);
        values = varying.getDataBuffer();
        valueCapacity = values.capacity() - Words.SLACK;
    }

    /** Sets the first rows of this empty column to the source's rows {@code rows[0]} up to {@code rows[count]}. */
    void gather(Column source, int[] rows, int count) {
        ArrowBuf target = values;
        ArrowBuf origin = source.values;
        if (source.hasNulls) {
            gatherNulls(source.validity, rows, count);
        }
        if (width == Integer.BYTES) {
            for (int row = 0; row < count; row++) {
                target.setInt(4L * row, origin.getInt(4L * rows[row]));
            }
        } else if (width == Long.BYTES) {
            for (int row = 0; row < count; row++) {
                target.setLong(8L * row, origin.getLong(8L * rows[row]));
            }
        } else {
            for (int row = 0; row < count; row++) {
                copyValue(source, rows[row], row);
            }
        }
    }

    /** A null's value is zero or empty, and is copied like any other. */
    private void gatherNulls(ArrowBuf origin, int[] rows, int count) {
        for (int first = 0; first < count; first += Byte.SIZE) {
            int nulls = 0;
            for (int row = first; row < Math.min(count, first + Byte.SIZE); row++) {
                nulls |= (~origin.getByte(rows[row] >>> 3) >> (rows[row] & 7) & 1) << (row & 7);
            }
            validity.setByte(first >>> 3, ~nulls);
            hasNulls |= nulls != 0;
        }
    }

    public void copy(Column source, int sourceRow, int row) {
        if (source.isNull(sourceRow)) {
            setNull(row);
        } else if (width != 0) {
            setBits(row, source.getBits(sourceRow));
        } else {
            copyValue(source, sourceRow, row);
        }
    }

    private void copyValue(Column source, int sourceRow, int row) {
        long from = source.start(sourceRow);
        int length = source.length(sourceRow);
        long at = claim(row, length);
        if (length > Words.SLACK) {
            values.setBytes(at, source.values, from, length);
        } else {
            values.setLong(at, source.values.getLong(from));
            values.setLong(at + Long.BYTES, source.values.getLong(from + Long.BYTES));
        }
    }

    @Override
    public void close() {
        vector.close();
    }
}
