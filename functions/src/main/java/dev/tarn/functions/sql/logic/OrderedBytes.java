package dev.tarn.functions.sql.logic;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.ValueCodec;
import java.util.List;

/** Appends bytes that sort as SQL's values of one type do, and are equal if the values are. None is the start of another. */
public final class OrderedBytes {
    /** The end of a list, or a null that sorts first. */
    static final int BEFORE = 0;

    static final int PRESENT = 1;

    /** A null that sorts last, as any in a nested value does. */
    static final int AFTER = 2;

    private final Kind kind;
    private final ValueCodec codec;
    private final List<OrderedBytes> parts;

    public OrderedBytes(Type type) {
        kind = type.kind();
        codec = new ValueCodec(type);
        parts = type.arguments().stream().map(OrderedBytes::new).toList();
    }

    /** Both zeros have one rank, and NaN has the greatest. */
    public static long rankOf(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ (bits >> 63 >>> 1);
    }

    /** A signed number in the order of the values of a kind with a fixed width. */
    public static long rankOf(long bits, Kind kind) {
        return switch (kind) {
            case FLOAT -> rankOf(Float.intBitsToFloat((int) bits));
            case DOUBLE -> rankOf(Double.longBitsToDouble(bits));
            case ULONG -> bits ^ Long.MIN_VALUE;
            default -> bits;
        };
    }

    public Bytes append(long bits, Bytes target) {
        return kind.width() == Integer.BYTES && kind != Kind.FLOAT
                ? target.appendWord(Integer.reverseBytes((int) bits ^ Integer.MIN_VALUE), Integer.BYTES)
                : target.appendWord(Long.reverseBytes(rankOf(bits, kind) ^ Long.MIN_VALUE), Long.BYTES);
    }

    public Bytes append(byte[] value, int from, int length, Bytes target) {
        return switch (kind) {
            case STRING, BINARY -> appendEscaped(value, from, from + length, target);
            case INTERVAL -> target.append(value, from, Interval.LENGTH_BYTES);
            case ARRAY, MAP, RECORD -> appendParts(value, from, from + length, target);
            default -> target.append(value, from, length);
        };
    }

    /** Two zeros end it, so a zero inside is followed by something greater. */
    private static Bytes appendEscaped(byte[] value, int from, int to, Bytes target) {
        int at = from;
        for (int zero = Words.indexOf(value, at, to, 0); zero < to; zero = Words.indexOf(value, at, to, 0)) {
            target.append(value, at, zero + 1 - at).appendByte(1);
            at = zero + 1;
        }
        return target.append(value, at, to - at).appendWord(0, 2);
    }

    private Bytes appendParts(byte[] value, int from, int to, Bytes target) {
        for (int at = from, index = 0; at < to; index++) {
            at = parts.get(index % parts.size()).appendPart(value, at, target);
        }
        return target.appendByte(BEFORE);
    }

    /** Returns where the part ends. */
    private int appendPart(byte[] whole, int at, Bytes target) {
        if (codec.isNull(whole, at)) {
            target.appendByte(AFTER);
            return at + 1;
        }
        int start = codec.contentStart(whole, at);
        int length = codec.contentLength(whole, at);
        if (kind.width() == 0) {
            append(whole, start, length, target.appendByte(PRESENT));
        } else {
            append(codec.bits(whole, start), target.appendByte(PRESENT));
        }
        return start + length;
    }
}
