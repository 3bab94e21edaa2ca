package dev.tarn.executor.sort;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.type.Kind;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Ordering;
import java.util.List;

/** Encodes sort keys so that their unsigned byte order is the rows' order, and no key is the start of another. */
final class SortKeyEncoder {
    private static final int PRESENT = 0;
    private static final int NULL_LAST = 1;

    private final List<Plan.SortKey> keys;
    private final Bytes text = new Bytes();

    SortKeyEncoder(List<Plan.SortKey> keys) {
        this.keys = keys;
    }

    void append(Batch batch, int row, Bytes target) {
        for (int index = 0; index < keys.size(); index++) {
            Plan.SortKey key = keys.get(index);
            Column column = batch.column(key.column());
            if (column.isNull(row)) {
                target.appendByte(NULL_LAST);
                continue;
            }
            if (column.type().nullable()) {
                target.appendByte(PRESENT);
            }
            int flip = key.descending() ? -1 : 0;
            if (column.width() == 0) {
                appendVarying(column.type().kind(), column.appendTo(text.clear(), row), flip, target);
            } else {
                long rank = Ordering.rank(column.type().kind(), column.getBits(row));
                long unsigned = (rank << (Long.SIZE - Byte.SIZE * column.width())) ^ Long.MIN_VALUE;
                target.appendWord(Long.reverseBytes(unsigned ^ flip), column.width());
            }
        }
    }

    private static void appendVarying(Kind kind, Bytes value, int flip, Bytes target) {
        switch (kind) {
            // UTF-8 never has the byte 0xFF, so adding one to each byte frees 0 to mark the end.
            case STRING ->
                appendShifted(value.array(), value.length(), 1, flip, target).appendByte(flip);
            // None of these is the start of another.
            case DECIMAL, LONG_DECIMAL, GUID, SORT_KEY -> appendShifted(value.array(), value.length(), 0, flip, target);
            case INTERVAL -> appendShifted(value.array(), Interval.LENGTH_BYTES, 0, flip, target);
            default -> appendEscaped(value, flip, target);
        }
    }

    private static Bytes appendShifted(byte[] source, int length, int shift, int flip, Bytes target) {
        byte[] key = target.reserve(length);
        int at = target.length();
        for (int index = 0; index < length; index++) {
            key[at + index] = (byte) ((source[index] + shift) ^ flip);
        }
        target.setLength(at + length);
        return target;
    }

    /** Any byte may occur, so 0 is followed by 1 inside the value, and by another 0 at its end. */
    private static void appendEscaped(Bytes value, int flip, Bytes target) {
        byte[] source = value.array();
        for (int index = 0; index < value.length(); index++) {
            target.appendByte(source[index] ^ flip);
            if (source[index] == 0) {
                target.appendByte(1 ^ flip);
            }
        }
        target.appendWord(flip, 2);
    }
}
