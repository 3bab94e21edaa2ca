package dev.tarn.functions.sql.cast;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.scalar.BadValue;
import java.util.function.LongUnaryOperator;

/** A cast between two types, for values that are not null. One thread uses it. */
@FunctionalInterface
public interface ValueCast {
    /**
     * Reads the bits or the bytes, whichever its source type has. It returns the bits of a result of fixed width, and appends any
     * other to the empty target. Throws a {@link BadValue} if the value has no such counterpart.
     */
    long apply(long bits, Bytes bytes, Bytes target);

    static ValueCast ofBits(LongUnaryOperator change) {
        return (bits, bytes, target) -> change.applyAsLong(bits);
    }
}
