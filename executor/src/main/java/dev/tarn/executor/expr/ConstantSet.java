package dev.tarn.executor.expr;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.KeyTable;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.value.Boxing;
import java.util.List;
import java.util.stream.LongStream;

/** The constants of an IN list. */
public final class ConstantSet {
    private final KeyTable members = new KeyTable();
    private final Bytes word = new Bytes();
    /** If all are numbers within 64 of the least, a bit for each, and otherwise 0. */
    private final long near;

    private final long least;

    ConstantSet(List<Expr> constants) {
        for (Expr member : constants) {
            var constant = (Expr.Constant) member;
            Bytes key = constant.type().kind().width() == 0 ? Boxing.plainBytesOf(constant) : keyOf(constant.bits());
            members.add(key.array(), 0, key.length());
        }
        long[] numbers = constants.stream()
                .mapToLong(member -> ((Expr.Constant) member).bits())
                .toArray();
        least = LongStream.of(numbers).min().orElse(0);
        near = LongStream.of(numbers).allMatch(this::isNear)
                ? LongStream.of(numbers).map(number -> 1L << (number - least)).reduce(0, (one, other) -> one | other)
                : 0;
    }

    private boolean isNear(long number) {
        return (number - least) >>> 6 == 0;
    }

    public boolean contains(long bits) {
        return near == 0 ? contains(keyOf(bits)) : isNear(bits) && (near >>> (bits - least) & 1) != 0;
    }

    public boolean contains(Bytes value) {
        return members.contains(value.array(), 0, value.length());
    }

    private Bytes keyOf(long bits) {
        return word.clear().appendWord(bits, Long.BYTES);
    }
}
