package dev.tarn.functions.sql.logic;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Kind;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.Invocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The greatest and the least of some values. */
public final class GreatestAndLeast {
    private record Keys(OrderedBytes encoder, Bytes left, Bytes right) {}

    private GreatestAndLeast() {}

    @SqlFunction(value = "ANY greatest(ANY value...)", doc = "The greatest argument that is not null.")
    public static Expr greatest(Invocation call) {
        return extreme(call.binder(), "$greatest", call.binder().unify(call.arguments()));
    }

    @SqlFunction(value = "ANY least(ANY value...)", doc = "The least argument that is not null.")
    public static Expr least(Invocation call) {
        return extreme(call.binder(), "$least", call.binder().unify(call.arguments()));
    }

    /** Each of a pair stands in for the other if that is null. Halving keeps the copies few. */
    private static Expr extreme(Binder binder, String name, List<Expr> values) {
        if (values.size() == 1) {
            return values.get(0);
        }
        Expr left = extreme(binder, name, values.subList(0, values.size() / 2));
        Expr right = extreme(binder, name, values.subList(values.size() / 2, values.size()));
        return left.type().kind().width() == 0
                ? binder.kernel(name + "_bytes", left.type(), left, right)
                : binder.kernel(
                        name + "_bits",
                        left.type(),
                        Conditionals.orElse(left, right),
                        Conditionals.orElse(right, left));
    }

    @SqlFunction(value = "ANY $greatest|$greatest_bits(ANY left, ANY right)", total = true)
    public static long greater(long left, long right, CallSite site) {
        return precedes(left, right, site) ? right : left;
    }

    @SqlFunction(value = "ANY $least|$least_bits(ANY left, ANY right)", total = true)
    public static long lesser(long left, long right, CallSite site) {
        return precedes(right, left, site) ? right : left;
    }

    @SqlFunction(value = "ANY $greatest|$greatest_bytes(ANY left, ANY right)", total = true)
    public static @Nullable Bytes greater(@Nullable Bytes left, @Nullable Bytes right, CallSite site) {
        return left == null || (right != null && precedes(left, right, site)) ? right : left;
    }

    @SqlFunction(value = "ANY $least|$least_bytes(ANY left, ANY right)", total = true)
    public static @Nullable Bytes lesser(@Nullable Bytes left, @Nullable Bytes right, CallSite site) {
        return left == null || (right != null && precedes(right, left, site)) ? right : left;
    }

    private static boolean precedes(long one, long other, CallSite site) {
        Kind kind = site.resultType().kind();
        return OrderedBytes.rankOf(one, kind) < OrderedBytes.rankOf(other, kind);
    }

    private static boolean precedes(Bytes one, Bytes other, CallSite site) {
        Keys keys = site.state(call -> new Keys(new OrderedBytes(call.resultType()), new Bytes(), new Bytes()));
        return Bytes.compare(
                        keys.encoder()
                                .append(
                                        one.array(),
                                        0,
                                        one.length(),
                                        keys.left().clear()),
                        keys.encoder()
                                .append(
                                        other.array(),
                                        0,
                                        other.length(),
                                        keys.right().clear()))
                < 0;
    }
}
