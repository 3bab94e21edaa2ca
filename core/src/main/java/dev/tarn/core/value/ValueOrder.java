package dev.tarn.core.value;

import dev.tarn.core.scalar.Interval;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.ValueCodec;
import java.util.Arrays;
import java.util.List;

/** Compares encoded values of one type where they lie, as SQL orders them: NaN after every number, and null last. */
public final class ValueOrder {
    private final Kind kind;
    private final ValueCodec codec;
    private final List<ValueOrder> parts;

    public ValueOrder(Type type) {
        kind = type.kind();
        codec = new ValueCodec(type.orNull());
        parts = type.arguments().stream().map(ValueOrder::new).toList();
    }

    public int compare(byte[] left, int leftAt, byte[] right, int rightAt) {
        if (codec.isNull(left, leftAt) || codec.isNull(right, rightAt)) {
            return Boolean.compare(codec.isNull(left, leftAt), codec.isNull(right, rightAt));
        }
        int leftStart = codec.contentStart(left, leftAt);
        int rightStart = codec.contentStart(right, rightAt);
        if (kind.width() > 0) {
            return compare(codec.bits(left, leftStart), codec.bits(right, rightStart));
        }
        int leftEnd = kind == Kind.INTERVAL ? leftStart + Interval.LENGTH_BYTES : codec.skip(left, leftAt);
        int rightEnd = kind == Kind.INTERVAL ? rightStart + Interval.LENGTH_BYTES : codec.skip(right, rightAt);
        if (parts.isEmpty()) {
            return Arrays.compareUnsigned(left, leftStart, leftEnd, right, rightStart, rightEnd);
        }
        for (int index = 0; leftStart < leftEnd && rightStart < rightEnd; index++) {
            ValueOrder part = parts.get(index % parts.size());
            int order = part.compare(left, leftStart, right, rightStart);
            if (order != 0) {
                return order;
            }
            leftStart = part.codec.skip(left, leftStart);
            rightStart = part.codec.skip(right, rightStart);
        }
        return Boolean.compare(leftStart < leftEnd, rightStart < rightEnd);
    }

    private int compare(long left, long right) {
        return switch (kind) {
            case FLOAT -> Float.compare(Float.intBitsToFloat((int) left) + 0f, Float.intBitsToFloat((int) right) + 0f);
            case DOUBLE -> Double.compare(Double.longBitsToDouble(left) + 0.0, Double.longBitsToDouble(right) + 0.0);
            case ULONG -> Long.compareUnsigned(left, right);
            default -> Long.compare(left, right);
        };
    }
}
