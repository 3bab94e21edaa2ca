package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.Rebase;
import dev.tarn.connectors.values.StoredDecimals;
import dev.tarn.connectors.values.StoredIntervals;
import dev.tarn.connectors.values.Times;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.value.UnixTimes;
import dev.tarn.core.vector.Column;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * How a leaf's values are stored, and what they mean.
 *
 * @param width of a value in the plain encoding, or 0 where each has its length before it. A boolean counts as a byte.
 * @param kind the narrowest of U-SQL's that holds every value
 * @param scale of a decimal
 * @param unitsPerSecond of a timestamp or a time of day, or 0 for a date
 * @param rebase of a date or a timestamp
 */
record StoredType(
        Type physical,
        int width,
        Kind kind,
        dev.tarn.core.type.Type sqlType,
        int scale,
        long unitsPerSecond,
        Rebase rebase,
        StoredDecimals decimals) {
    private static final int INT96_BYTES = 12;
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;

    /** Whether it has the Null type, which a writer gives to a column in which it saw no value. */
    boolean alwaysNull() {
        return sqlType.kind() == Kind.UNKNOWN;
    }

    /** With what the chunk's writer noted of its decimals. */
    StoredType in(Chunk chunk) {
        return new StoredType(
                physical,
                width,
                kind,
                sqlType,
                scale,
                unitsPerSecond,
                rebase,
                chunk.scaleNote == null ? decimals : new StoredDecimals(scale, chunk.scaleNote));
    }

    static StoredType of(SchemaElement element, Footer.Rebases rebases) {
        Type physical = element.getType();
        int width = switch (physical) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> INT96_BYTES;
            case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
            case BYTE_ARRAY -> 0;
        };
        Damage.unless(width > 0 || physical == Type.BYTE_ARRAY, "a column's values have no length");
        var meaning = new Annotation(element);
        return new StoredType(
                physical,
                width,
                meaning.kind(),
                meaning.sqlType(),
                meaning.scale(),
                meaning.unitsPerSecond(),
                physical == Type.INT96 ? rebases.int96() : meaning.mayHaveOldCalendar() ? rebases.usual() : Rebase.NONE,
                new StoredDecimals(meaning.scale(), null));
    }

    boolean isBytes() {
        return physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY || physical == Type.INT96;
    }

    /** Whether it is a decimal that is stored as an integer, and whose every value a decimal column holds. */
    boolean isScaledInteger() {
        return kind == Kind.DECIMAL
                && (physical == Type.INT32 || physical == Type.INT64)
                && scale >= 0
                && scale <= Decimals.MAX_SCALE;
    }

    /** Whether the column holds every value in the bits that it is stored in, sign-extended. */
    boolean hasBitsOf(Column column) {
        Kind target = column.type().kind();
        if (physical != Type.INT32 && physical != Type.INT64) {
            return (physical == Type.FLOAT || physical == Type.DOUBLE) && target == kind;
        }
        return switch (target) {
            case INT, LONG -> (kind == Kind.INT || kind == target) && width <= column.width();
            case SHORT_DECIMAL -> hasUnscaledValuesOf(column);
            case DATE, TIMESTAMP, TIMESTAMP_TZ ->
                target == sqlType.kind()
                        && width == column.width()
                        && rebase.equals(Rebase.NONE)
                        && (target == Kind.DATE || unitsPerSecond == UnixTimes.MICROS);
            default -> false;
        };
    }

    /** Whether values of that kind are the stored bytes, if those are valid for it. */
    boolean hasBytesOf(Kind target) {
        return physical == Type.BYTE_ARRAY && target == kind && (kind == Kind.STRING || kind == Kind.BINARY);
    }

    /** Whether only a broken file can have a value that the column does not hold. */
    boolean suits(Column column) {
        Kind target = column.type().kind();
        return hasBitsOf(column)
                || hasBytesOf(target)
                || hasUnscaledValuesOf(column)
                || (kind == Kind.BOOL && target == kind)
                || (kind.isIntegral() && target.isIntegral() && target != Kind.CHAR && target.covers(kind))
                || (isScaledInteger() && target == Kind.DECIMAL);
    }

    /**
     * Converts a column's first rows from the numbers that are stored, where one loop can do that for them all. Says whether
     * it could.
     */
    boolean convertInPlace(Column column, int rows) {
        Kind target = column.type().kind();
        long[] bits = column.bits();
        if (kind.isIntegral()
                && kind != Kind.UINT
                && kind != Kind.ULONG
                && unitsPerSecond == 0
                && target.isIntegral()) {
            return areWithin(bits, rows, target.least(), target.greatest());
        }
        boolean isOrdinaryTime = rebase.equals(Rebase.NONE)
                && physical == Type.INT64
                && target == sqlType.kind()
                && (target == Kind.TIMESTAMP || target == Kind.TIMESTAMP_TZ);
        if (!isOrdinaryTime
                || !areWithin(
                        bits, rows, 0, Long.MAX_VALUE / (unitsPerSecond < UnixTimes.MICROS ? UnixTimes.MICROS : 2))) {
            return false;
        }
        for (int row = 0; row < rows; row++) {
            bits[row] = unitsPerSecond < UnixTimes.MICROS ? bits[row] * 1000 : bits[row] / 1000;
        }
        return true;
    }

    private static boolean areWithin(long[] numbers, int count, long least, long greatest) {
        boolean outside = false;
        for (int index = 0; index < count; index++) {
            outside |= numbers[index] < least || numbers[index] > greatest;
        }
        return !outside;
    }

    /** Whether it is a decimal with the scale of the column's, and no more digits. */
    boolean hasUnscaledValuesOf(Column column) {
        return sqlType.kind().isFixedDecimal()
                && column.type().kind().isFixedDecimal()
                && scale == column.type().scale()
                && sqlType.precision() <= column.type().precision();
    }

    /** Takes a value in the plain encoding, without any length before it, and with slack after it. */
    void convert(byte[] bytes, int from, int length, Converter value) {
        switch (physical) {
            case BOOLEAN -> value.setBoolean(bytes[from] != 0);
            case INT32 -> convert(Words.getInt(bytes, from), value);
            case INT64 -> convert(Words.getLong(bytes, from), value);
            case FLOAT -> value.setReal(Float.intBitsToFloat(Words.getInt(bytes, from)), true);
            case DOUBLE -> value.setReal(Double.longBitsToDouble(Words.getLong(bytes, from)), false);
            case INT96 -> convertInt96(Words.getInt(bytes, from + Long.BYTES), Words.getLong(bytes, from), value);
            default -> convertBytes(bytes, from, length, value);
        }
    }

    private void convertInt96(long julianDay, long nanos, Converter value) {
        long seconds = rebase.time(
                (julianDay - JULIAN_DAY_OF_1970) * UnixTimes.SECONDS_PER_DAY + Math.floorDiv(nanos, UnixTimes.NANOS),
                1);
        Times.setTime(
                value,
                Kind.TIMESTAMP,
                Math.floorDiv(seconds, UnixTimes.SECONDS_PER_DAY),
                Math.floorMod(seconds, UnixTimes.SECONDS_PER_DAY) * UnixTimes.NANOS
                        + Math.floorMod(nanos, UnixTimes.NANOS));
    }

    /** Whether timestamps from this plain one on may be read in another order than they are stored in. */
    boolean mayReorderFrom(byte @Nullable [] least) {
        return kind == Kind.DATE_TIME
                && unitsPerSecond > 0
                && rebase.moves(
                        least == null || least.length != Long.BYTES ? Long.MIN_VALUE : Words.getLong(least, 0),
                        unitsPerSecond);
    }

    private void convert(long number, Converter value) {
        switch (kind) {
            case DECIMAL -> value.setDecimal(number, scale);
            case UINT -> value.setInteger(number & 0xFFFF_FFFFL);
            case ULONG -> value.setUnsigned(number);
            case DATE_TIME -> {
                if (unitsPerSecond == 0) {
                    Times.setDate(value, rebase.day(number));
                } else {
                    Times.setTimestamp(value, sqlType.kind(), rebase.time(number, unitsPerSecond), unitsPerSecond);
                }
            }
            default -> {
                if (unitsPerSecond > 0 && value.isForSql()) {
                    Times.setTimeOfDay(value, number, unitsPerSecond);
                } else {
                    value.setInteger(number);
                }
            }
        }
    }

    /** IEEE 754's binary16: a sign, 5 bits of exponent and 10 of fraction. */
    private static float halfPrecision(byte[] bytes, int from, int length) {
        if (length != Short.BYTES) {
            throw new Damage("a FLOAT16 is not two bytes long");
        }
        int bits = Words.getInt(bytes, from);
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        float size = switch (exponent) {
            case 0 -> Math.scalb((float) fraction, -24);
            case 0x1F -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
            default -> Math.scalb((float) (0x400 + fraction), exponent - 25);
        };
        return (bits & 0x8000) == 0 ? size : -size;
    }

    private void convertBytes(byte[] bytes, int from, int length, Converter value) {
        switch (kind) {
            case STRING -> value.setText(bytes, from, length);
            case FLOAT -> value.setReal(halfPrecision(bytes, from, length), true);
            case DECIMAL -> decimals.convert(bytes, from, length, value);
            default -> {
                if (sqlType.kind() == Kind.INTERVAL && length == StoredIntervals.BYTES && value.isForSql()) {
                    StoredIntervals.convert(bytes, from, value);
                } else {
                    value.setBytes(bytes, from, length, kind == Kind.GUID);
                }
            }
        }
    }
}
