package dev.tarn.executor.expr;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.KeyTable;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.value.Boxing;
import java.util.List;

/** The constants of an IN list. */
public final class ConstantSet {
    private final KeyTable members = new KeyTable();
    private final Bytes word = new Bytes();

    ConstantSet(List<Expr> constants) {
        for (Expr member : constants) {
            var constant = (Expr.Constant) member;
            Bytes key = constant.type().kind().width() == 0 ? Boxing.plainBytesOf(constant) : keyOf(constant.bits());
            members.add(key.array(), 0, key.length());
        }
    }

    public boolean contains(long bits) {
        return contains(keyOf(bits));
    }

    public boolean contains(Bytes value) {
        return members.contains(value.array(), 0, value.length());
    }

    private Bytes keyOf(long bits) {
        return word.clear().appendWord(bits, Long.BYTES);
    }
}
