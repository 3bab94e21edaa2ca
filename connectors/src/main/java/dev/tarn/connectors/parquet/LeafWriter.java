package dev.tarn.connectors.parquet;

import static dev.tarn.core.error.Terms.option;

import dev.tarn.connectors.values.StoredIntervals;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Wording;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.scalar.FixedDecimals;
import dev.tarn.core.scalar.Hex;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.scalar.IsoTimes;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.value.UnixTimes;
import dev.tarn.core.vector.ValueView;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * Gives a chunk its values in the plain encoding of its type.
 *
 * @param precision of a decimal
 * @param isExact see {@link ExactValues}
 */
record LeafWriter(ChunkWriter chunk, StoredType type, int precision, boolean isExact, String column) {
    private static final int GUID_CHARACTERS = 36;

    /** Whether the values are stored as a column holds them. */
    boolean copies(Kind kind) {
        if (kind.isOnlyInSql()) {
            return kind.width() > 0;
        }
        return (kind == type.kind() || kind == Kind.UINT) && kind != Kind.DATE_TIME && kind != Kind.DECIMAL;
    }

    void write(ValueView value) {
        Bytes plain = chunk.plainValues();
        if (isTwinOf(value.kind())) {
            appendTwin(value, plain);
            return;
        }
        switch (value.kind()) {
            case CHAR -> appendSized(Bytes.of(String.valueOf((char) value.bits())), plain);
            case STRING, BINARY -> appendSized(value.content(), plain);
            case GUID -> appendGuid(value.content(), plain);
            case ULONG -> appendUnscaled(0, value.bits(), plain);
            case DECIMAL -> appendDecimal(value.content(), plain);
            case LONG_DECIMAL -> appendLongDecimal(value.content().array(), plain);
            case INTERVAL -> appendInterval(Interval.decode(value.content()), plain);
            case DATE_TIME ->
                plain.appendWord(
                        type.unitsPerSecond() == 0
                                ? UnixTimes.days(value.bits())
                                : UnixTimes.count(value.bits(), type.unitsPerSecond()),
                        type.width());
            default -> plain.appendWord(value.bits(), type.width());
        }
    }

    /** Only a HUGEINT can have too many digits. */
    private void appendLongDecimal(byte[] encoded, Bytes plain) {
        if (!isExact
                && !LongDecimals.fitsLong(encoded, 0)
                && !FixedDecimals.fits(LongDecimals.decode(encoded, 0), type.sqlType())) {
            throw JobFailure.user(
                    "The column '" + column + "' holds " + LongDecimals.decode(encoded, 0)
                            + ", but Parquet's column holds " + precision + " digits.",
                    "Cast it to VARCHAR or DOUBLE.");
        }
        appendUnscaled(LongDecimals.high(encoded, 0), LongDecimals.low(encoded, 0), plain);
    }

    private void appendInterval(Interval value, Bytes plain) {
        if (isExact) {
            appendSized(IsoTimes.appendInterval(new Bytes(), value), plain);
        } else {
            StoredIntervals.append(value, column, plain);
        }
    }

    private void appendGuid(Bytes guid, Bytes plain) {
        if (type.kind() == Kind.GUID) {
            plain.append(guid);
        } else {
            Hex.append(plain.appendWord(GUID_CHARACTERS, Integer.BYTES), guid.array(), 0, guid.length(), true);
        }
    }

    private boolean isTwinOf(Kind kind) {
        return kind == Kind.CHAR
                ? !type.isBytes()
                : (kind == Kind.DECIMAL || kind == Kind.DATE_TIME) && kind != type.kind();
    }

    /** See {@link ExactValues}. */
    private void appendTwin(ValueView value, Bytes plain) {
        if (value.kind() == Kind.DECIMAL) {
            int start = plain.appendWord(0, Integer.BYTES).length();
            Decimals.appendText(
                    plain, value.content().array(), 0, value.content().length());
            Words.putInt(plain.array(), start - Integer.BYTES, plain.length() - start);
        } else {
            long bits = value.bits();
            plain.appendWord(
                    value.kind() == Kind.CHAR ? bits : DateTimes.ticksOf(bits) << 2 | DateTimes.kindOf(bits),
                    type.width());
        }
    }

    private static void appendSized(Bytes content, Bytes plain) {
        plain.appendWord(content.length(), Integer.BYTES).append(content);
    }

    /** Only a scale that the script gave can round, or be too large for a value. */
    private void appendDecimal(Bytes encoded, Bytes plain) {
        int scale = Decimals.scale(encoded);
        int zeros = type.scale() - scale;
        if (zeros >= 0
                && zeros <= SchemaWriter.DIGITS_IN_INT64
                && Decimals.fitsLong(encoded, scale)
                && Decimals.wholeDigits(encoded) + type.scale() <= precision) {
            long unscaled = Decimals.unscaled(encoded, scale);
            long factor = Decimals.powerOfTen(zeros);
            appendUnscaled(Math.multiplyHigh(unscaled, factor), unscaled * factor, plain);
            return;
        }
        BigDecimal exact = Decimals.decode(encoded.array(), 0, encoded.length());
        BigDecimal rounded = exact.setScale(type.scale(), RoundingMode.HALF_UP);
        if (rounded.precision() > precision) {
            throw JobFailure.user(
                    "The column '" + column + "' holds " + exact.toPlainString() + ", which does not fit " + precision
                            + " digits with a scale of " + type.scale() + ".",
                    Wording.of("Raise its precision in ", option("columnOptions"), "."));
        }
        BigInteger unscaled = rounded.unscaledValue();
        appendUnscaled(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue(), plain);
    }

    private void appendUnscaled(long high, long low, Bytes plain) {
        if (type.isBytes()) {
            plain.appendWord(Long.reverseBytes(high), Long.BYTES).appendWord(Long.reverseBytes(low), Long.BYTES);
        } else {
            plain.appendWord(low, type.width());
        }
    }
}
