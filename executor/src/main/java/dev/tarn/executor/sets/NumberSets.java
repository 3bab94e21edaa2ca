package dev.tarn.executor.sets;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Varints;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Limits;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Ordering;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Sets of fixed-width values, each coded as its rank.
 *
 * <p>A state is a byte that names its form, then the set in the shortest of these: codes inline at 1, 2, 4 or 8 bytes
 * each; the number of a first word and a bitmap; or a Roaring bitmap.
 */
final class NumberSets extends ValueSets {
    private static final int BITMAP = 16;
    private static final int ROARING = 32;
    private static final int WITH_NULL = 64;
    private static final long MEMBERS = 1L << Integer.SIZE;

    private final Kind kind;
    private @Nullable RoaringBitmap stateBitmap;
    private long nextMember;

    NumberSets(Type type) {
        super(type, type.kind().width() == Integer.BYTES);
        kind = type.kind();
    }

    @Override
    public void add(Column values, int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            if (values.isNull(row)) {
                withNull.set(groups[row]);
            } else {
                codes.add(groups[row], Ordering.rank(kind, values.getBits(row)));
            }
        }
    }

    @Override
    int setValue(long code, Column target, int row) {
        target.setBits(row, Ordering.rank(kind, code));
        return kind.width();
    }

    @Override
    public void merge(Column states, int[] groups, int rows) {
        codes.expect(groups, rows);
        for (int row = 0; row < rows; row++) {
            if (states.isNull(row)) {
                withNull.set(groups[row]);
            } else {
                merge(groups[row], states.bytes(), states.start(row), states.start(row) + states.length(row));
            }
        }
    }

    private void merge(int group, byte[] bytes, int start, int end) {
        if ((bytes[start] & WITH_NULL) != 0) {
            withNull.set(group);
        }
        int form = bytes[start] & ~WITH_NULL;
        if (form == BITMAP) {
            long word = Varints.toSigned(Varints.read(bytes, start + 1));
            for (int at = Varints.skip(bytes, start + 1); at < end; at += Long.BYTES) {
                codes.addWord(group, word++, Words.getLong(bytes, at));
            }
        } else if (form == ROARING) {
            codes.addAll(group, readRoaring(bytes, start + 1, end));
        } else {
            int unusedBits = Long.SIZE - form * Byte.SIZE;
            for (int at = start + 1; at < end; at += form) {
                codes.add(group, Words.getLong(bytes, at) << unusedBits >> unusedBits);
            }
        }
    }

    private static RoaringBitmap readRoaring(byte[] bytes, int from, int end) {
        var bitmap = new RoaringBitmap();
        try {
            bitmap.deserialize(ByteBuffer.wrap(bytes, from, end - from));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bitmap;
    }

    @Override
    public void startState(int group) {
        super.startState(group);
        stateBitmap = codes.bitmap(group);
        nextMember = 0;
    }

    @Override
    public boolean appendPiece(Bytes target) {
        int nullFlag = stateHasNull ? WITH_NULL : 0;
        if (stateBitmap != null) {
            return appendRoaring(stateBitmap, target.appendByte(ROARING | nullFlag));
        }
        long[] chunk = codes.chunk();
        int count = stateCodes;
        int width = count == 0 ? 1 : Math.max(widthOf(chunk[0]), widthOf(chunk[count - 1]));
        if (count > 0 && (chunk[count - 1] >> 6) - (chunk[0] >> 6) + 1 < (long) count * width / Long.BYTES) {
            appendBitmap(chunk, count, target.appendByte(BITMAP | nullFlag));
        } else {
            target.appendByte(width | nullFlag);
            for (int index = 0; index < count; index++) {
                target.appendWord(chunk[index], width);
            }
        }
        stateCodes = codes.nextChunk();
        return stateCodes > 0;
    }

    private boolean appendRoaring(RoaringBitmap whole, Bytes target) {
        boolean small = nextMember == 0 && whole.serializedSizeInBytes() <= Limits.PIECE_BYTES;
        // A range of that many bits can take no more than a piece.
        long end = small ? MEMBERS : Math.min(MEMBERS, nextMember + (long) Limits.PIECE_BYTES * Byte.SIZE);
        RoaringBitmap piece = small ? whole : whole.selectRange(nextMember, end);
        int size = piece.serializedSizeInBytes();
        piece.serialize(ByteBuffer.wrap(target.reserve(size), target.length(), size));
        target.setLength(target.length() + size);
        nextMember = end == MEMBERS ? -1 : whole.nextValue((int) end);
        return nextMember >= 0;
    }

    private static int widthOf(long code) {
        return code == (byte) code ? 1 : code == (short) code ? 2 : code == (int) code ? 4 : 8;
    }

    private static void appendBitmap(long[] sorted, int count, Bytes target) {
        long word = sorted[0] >> 6;
        target.appendVarint(Varints.fromSigned(word));
        long mask = 0;
        for (int index = 0; index < count; index++) {
            for (; word < sorted[index] >> 6; word++) {
                target.appendWord(mask, Long.BYTES);
                mask = 0;
            }
            mask |= 1L << sorted[index];
        }
        target.appendWord(mask, Long.BYTES);
    }

    @Override
    void appendInOrder(int group, Bytes target) {
        long[] chunk = codes.chunk();
        for (int count = codes.firstChunk(group); count > 0; count = codes.nextChunk()) {
            byte[] array = target.reserve((long) count * elementCodec.maxFixedBytes());
            int at = target.length();
            for (int index = 0; index < count; index++) {
                at = elementCodec.encodeBits(Ordering.rank(kind, chunk[index]), array, at);
            }
            target.setLength(at);
        }
    }
}
