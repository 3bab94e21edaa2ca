package dev.tarn.core.vector;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Limits;
import dev.tarn.core.type.Type;
import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * The values of a batch's column, in plain arrays that loops may take. Every value of a fixed width is a sign-extended long,
 * and any other is a long with the start and length of its bytes, which may lie in a page or another column. One loop then moves
 * values of all types.
 *
 * <p>Equal values have equal bits: a null is zero or empty, and there is one zero and one NaN. Values of varying width
 * must be set in row order, and not after the column was pointed at other bytes.
 */
public final class Column {
    // .NET's NaN has its sign set, which sorts it first, as .NET does.
    private static final long DOUBLE_NAN = 0xFFF8_0000_0000_0000L;
    private static final int FLOAT_NAN = 0xFFC0_0000;
    private static final int FIRST_BYTES_PER_VALUE = 16;
    private static final byte[] NO_BYTES = new byte[Words.SLACK];

    private final Type type;
    private final int width;
    /** How many of a long's top bits only repeat the sign. */
    private final int signBits;

    private final LongConsumer largeBytes;
    private final Deferral deferral = new Deferral(this);
    private long[] bits;

    private byte[] ownBytes = NO_BYTES;
    private byte[] bytes = NO_BYTES;
    private boolean isView;
    private boolean[] nulls;
    private boolean hasNulls;

    public Column(Type type, int capacity) {
        this(type, capacity, uncounted -> {});
    }

    /** {@code largeBytes} is told before its values take more room than a batch usually has. */
    public Column(Type type, int capacity, LongConsumer largeBytes) {
        this.type = type;
        this.largeBytes = largeBytes;
        width = type.kind().width();
        signBits = width == Integer.BYTES ? Integer.SIZE : 0;
        bits = new long[capacity];
        nulls = new boolean[capacity];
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
        if (ownBytes.length > 4 * Limits.BATCH_BYTES) {
            ownBytes = NO_BYTES;
        }
        empty();
    }

    /** The same, but it keeps all its room. */
    void empty() {
        bytes = ownBytes;
        isView = false;
        if (hasNulls) {
            Arrays.fill(nulls, false);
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
        defer(source, Positions.inOrder(rows), rows);
    }

    /** Empties the column. If any of its values is asked for, the loader is first run to fill it or to defer it. */
    public void postpone(Runnable loader) {
        clear();
        deferral.postpone(loader);
    }

    /** Fills it now, if that was deferred. */
    public Column filled() {
        deferral.fill();
        return this;
    }

    Deferral deferral() {
        return deferral;
    }

    public boolean isNull(int row) {
        return hasNulls && nulls[row];
    }

    public void setNull(int row) {
        nullsToSet()[row] = true;
        if (width == 0) {
            claim(row, 0);
        } else {
            bits[row] = 0;
        }
    }

    /** Takes back {@link #setNull}, before the row is given another value. */
    public void setPresent(int row) {
        nulls[row] = false;
    }

    /** If not, no row is null. */
    public boolean hasNulls() {
        return hasNulls;
    }

    /** Whether each row is null. It may be read even if none is. */
    public boolean[] nulls() {
        return nulls;
    }

    /** The same, for a loop that sets them. */
    public boolean[] nullsToSet() {
        hasNulls = true;
        return nulls;
    }

    /** Each row's {@link #getBits}. A loop that sets them must sign-extend them, and make them {@link #canonical}. */
    public long[] bits() {
        return bits;
    }

    public int getInt(int row) {
        return (int) bits[row];
    }

    public void setInt(int row, int value) {
        bits[row] = value;
    }

    public long getLong(int row) {
        return bits[row];
    }

    public void setLong(int row, long value) {
        bits[row] = value;
    }

    public boolean getBoolean(int row) {
        return bits[row] != 0;
    }

    public void setBoolean(int row, boolean value) {
        bits[row] = value ? 1 : 0;
    }

    public float getFloat(int row) {
        return Float.intBitsToFloat(getInt(row));
    }

    public void setFloat(int row, float value) {
        bits[row] = bitsOf(value);
    }

    public double getDouble(int row) {
        return Double.longBitsToDouble(bits[row]);
    }

    public void setDouble(int row, double value) {
        bits[row] = bitsOf(value);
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
        return bits[row];
    }

    /** Takes as many of the low bits as the column is wide. */
    public void setBits(int row, long value) {
        bits[row] = value << signBits >> signBits;
    }

    /** Where the values of varying width lie. Each has slack after it. */
    public byte[] bytes() {
        return bytes;
    }

    public int start(int row) {
        return (int) (bits[row] >>> Integer.SIZE);
    }

    public int length(int row) {
        return (int) bits[row];
    }

    /** Says where in {@link #bytes} a row's value lies. */
    public void setRange(int row, int start, int length) {
        bits[row] = (long) start << Integer.SIZE | length;
    }

    /** Makes this empty column a view of those bytes, in which the caller then sets each row's range. */
    public void pointAt(byte[] others) {
        bytes = others;
        isView = true;
    }

    /** If not, its values of varying width lie one after another from the first byte on. */
    boolean isView() {
        return isView;
    }

    /** Bytes that the first {@code rows} values of varying width take; 0 for a fixed width. */
    public long varyingBytes(int rows) {
        if (width > 0 || rows == 0) {
            return 0;
        }
        if (!isView) {
            return (long) start(rows - 1) + length(rows - 1);
        }
        long sum = 0;
        for (int row = 0; row < rows; row++) {
            sum += length(row);
        }
        return sum;
    }

    /** Copies a value of varying width, for which the target has room and slack, and returns where it ends. */
    public int copyBytes(int row, byte[] target, int at) {
        int length = length(row);
        Words.copy(bytes, start(row), target, at, length);
        return at + length;
    }

    public Bytes appendTo(Bytes target, int row) {
        return target.append(bytes, start(row), length(row));
    }

    public void setBytes(int row, Bytes value) {
        setBytes(row, value.array(), 0, value.length());
    }

    public void setBytes(int row, byte[] source, int from, int length) {
        int at = claim(row, length);
        Words.copy(source, from, ownBytes, at, length);
    }

    /** Makes room in {@link #bytes} for a row's value, and returns where it starts. The caller may then set a shorter range. */
    public int claim(int row, int length) {
        int at = row == 0 ? 0 : start(row - 1) + length(row - 1);
        if (length > ownBytes.length - Words.SLACK - at) {
            long needed = Math.max((long) at + length, (long) bits.length * FIRST_BYTES_PER_VALUE);
            growBytes(Math.max(needed, Math.min(2L * ownBytes.length, needed + needed / 2)));
        }
        setRange(row, at, length);
        return at;
    }

    int byteCapacity() {
        return ownBytes.length - Words.SLACK;
    }

    void growBytes(long capacity) {
        if (capacity > Limits.BATCH_BYTES) {
            largeBytes.accept(capacity);
        }
        ownBytes = Arrays.copyOf(ownBytes, Capacities.grown(0, capacity + Words.SLACK));
        bytes = ownBytes;
    }

    void growRows(int capacity) {
        nulls = Arrays.copyOf(nulls, capacity);
        bits = Arrays.copyOf(bits, capacity);
    }

    /** Sets the first rows of this empty column to those of the source that {@code rows} names. It copies no bytes. */
    public void gather(Column source, int[] rows, int count) {
        if (source.hasNulls) {
            hasNulls = Positions.gather(source.nulls, rows, count, nulls, 0);
        }
        Positions.gather(source.bits, rows, count, bits, 0);
        if (width == 0) {
            pointAt(source.bytes);
        }
    }

    /** Moves the first values apart, to the rows whose {@code presence} is 1. The others, whose is 0, become null. */
    public void spreadOverNulls(int values, int[] presence, int rows) {
        filled();
        // Its source no longer has the values in these rows, and their bytes are no longer in row order.
        deferral.cancel();
        isView = width == 0;
        boolean[] isNull = nullsToSet();
        long[] all = bits;
        // Once they stand at the far end, no value is overwritten before it is read.
        int next = rows - values;
        System.arraycopy(all, 0, all, next, values);
        for (int row = 0; row < rows; row++) {
            int present = presence[row];
            isNull[row] = present == 0;
            all[row] = all[Math.min(next, rows - 1)] & -present;
            next += present;
        }
    }

    public void copy(Column source, int sourceRow, int row) {
        if (source.isNull(sourceRow)) {
            setNull(row);
        } else if (width > 0) {
            bits[row] = source.bits[sourceRow];
        } else {
            setBytes(row, source.bytes, source.start(sourceRow), source.length(sourceRow));
        }
    }
}
