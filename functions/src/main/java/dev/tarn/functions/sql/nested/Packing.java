package dev.tarn.functions.sql.nested;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Failures;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Constants;
import dev.tarn.core.vector.ValueCodec;
import java.util.List;

/** Puts values together as the content of a list, a struct or a map. */
public final class Packing {
    public static final Type TEXTS = Type.listOf(Type.STRING);
    private static final ValueCodec TEXT = new ValueCodec(Type.STRING);

    private Packing() {}

    /** The values must have the types of the container's parts. Constants give a constant. */
    public static Expr pack(Type container, List<Expr> values) {
        if (!values.stream().allMatch(Expr.Constant.class::isInstance)) {
            return new Expr.Apply(
                    Op.PACK, container, values.stream().map(Packing::nullable).toList());
        }
        var content = new Bytes();
        for (Expr value : values) {
            var constant = (Expr.Constant) value;
            var codec = new ValueCodec(value.type().orNull());
            if (constant.absent()) {
                codec.appendNull(content);
            } else if (value.type().kind().width() == 0) {
                codec.append(Constants.bytesOf(constant), content);
            } else {
                codec.append(Column.canonical(value.type().kind(), constant.bits()), content);
            }
        }
        return Constants.of(container, content);
    }

    /** A list of the one value, which is how a kernel takes a value of any type without a box. */
    public static Expr single(Expr value) {
        return pack(Type.listOf(value.type()), List.of(value));
    }

    /** A value is encoded as its own type says, and every part has a mark for null. */
    private static Expr nullable(Expr value) {
        return value.type().nullable()
                ? value
                : new Expr.Apply(Op.CAST, value.type().orNull(), value);
    }

    /** A value whose content is that of two others. */
    @SqlFunction("ANY $join(ANY left, ANY right)")
    public static Bytes join(Bytes left, Bytes right, CallSite site) {
        Failures.expectSize((long) left.length() + right.length());
        return site.newResult().append(left).append(right);
    }

    public static Bytes appendNull(Bytes container) {
        TEXT.appendNull(container);
        return container;
    }

    /** Adds a text, or the content of any other value of varying width. */
    public static Bytes appendText(Bytes container, byte[] text, int from, int to) {
        Failures.expectSize((long) container.length() + to - from);
        TEXT.appendContent(text, from, to - from, container);
        return container;
    }

    public static Bytes appendContent(Bytes container, Bytes content) {
        return appendText(container, content.array(), 0, content.length());
    }

    public static Bytes appendCopies(Bytes target, Bytes content, long count) {
        long copies = content.length() == 0 ? 0 : Math.max(0, Math.min(count, Integer.MAX_VALUE));
        Failures.expectSize(target.length() + copies * content.length());
        target.reserve(copies * content.length());
        for (long done = 0; done < copies; done++) {
            target.append(content);
        }
        return target;
    }
}
