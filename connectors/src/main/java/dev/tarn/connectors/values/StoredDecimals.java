package dev.tarn.connectors.values;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Digits;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ScaledLongs;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads decimals that are stored as big-endian integers. Tarn writes them with a scale that suits any data, and notes the
 * scale that they had. Dropping those zeros again keeps 1.50 as it was, and keeps arithmetic within a long.
 */
public final class StoredDecimals {
    /** The key of that note in a file's metadata. */
    public static final String SCALE_NOTE = "tarn.scale";

    private final int storedScale;
    private final int scale;
    private final long padding;

    /** A note that makes no sense is ignored. So is one that does not suit a value, since another tool may have copied it. */
    public StoredDecimals(int storedScale, @Nullable String note) {
        this.storedScale = storedScale;
        int noted = NumberUtils.toInt(note, storedScale);
        scale = noted >= 0 && noted < storedScale && storedScale <= Digits.USUAL_SCALE ? noted : storedScale;
        padding = Decimals.powerOfTen(storedScale - scale);
    }

    /** Takes bytes with slack after them. */
    public void convert(byte[] bytes, int from, int length, Converter value) {
        if (!fitsLong(bytes, from, length)) {
            var stored = new BigDecimal(new BigInteger(bytes, from, length), storedScale);
            value.setDecimal(padding == 1 ? stored : Decimals.trimmed(stored, scale));
            return;
        }
        long stored = lowBits(bytes, from, length);
        if (stored % padding == 0) {
            value.setDecimal(stored / padding, scale);
        } else {
            value.setDecimal(stored, storedScale);
        }
    }

    /** Takes so many values of one width, if all are longs of one scale, and says whether they were. */
    public boolean load(byte[] bytes, int from, int width, int count, ScaledLongs target) {
        if (scale < 0 || scale > Decimals.MAX_SCALE) {
            return false;
        }
        long[] numbers = target.refill(count, scale);
        for (int index = 0, at = from; index < count; index++, at += width) {
            long stored = lowBits(bytes, at, width);
            numbers[index] = stored / padding;
            if (numbers[index] * padding != stored || !fitsLong(bytes, at, width)) {
                return false;
            }
        }
        return target.measure();
    }

    /** Sets the first rows of one of SQL's decimal columns to values of one width, up to 16 bytes, that have its scale and fit it. */
    public static void copy(byte[] bytes, int from, int width, Column column, int rows) {
        var encoded = new Bytes();
        for (int row = 0, at = from; row < rows; row++, at += width) {
            long low = lowBits(bytes, at, width);
            if (column.width() > 0) {
                column.setLong(row, low);
            } else {
                long high = width > Long.BYTES ? signed(bytes, at, width - Long.BYTES) : low >> (Long.SIZE - 1);
                column.setBytes(row, LongDecimals.append(encoded.clear(), high, low));
            }
        }
    }

    private static boolean fitsLong(byte[] bytes, int from, int length) {
        return length <= Long.BYTES
                || (length <= 2 * Long.BYTES
                        && signed(bytes, from, length - Long.BYTES) == lowBits(bytes, from, length) >> (Long.SIZE - 1));
    }

    private static long lowBits(byte[] bytes, int from, int length) {
        int count = Math.min(length, Long.BYTES);
        return count == 0 ? 0 : signed(bytes, from + length - count, count);
    }

    /** Of 1 to 8 bytes. */
    private static long signed(byte[] bytes, int from, int count) {
        return Long.reverseBytes(Words.getLong(bytes, from)) >> (Long.SIZE - Byte.SIZE * count);
    }
}
