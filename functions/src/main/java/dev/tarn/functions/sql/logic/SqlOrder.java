package dev.tarn.functions.sql.logic;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Constants;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.Invocation;
import java.util.EnumSet;
import java.util.Set;

/** SQL's order, for the types that a column does not hold in it. */
public final class SqlOrder {
    private static final Set<Kind> SORTED_BY_KEY = EnumSet.of(Kind.BINARY, Kind.ARRAY, Kind.MAP, Kind.RECORD);

    private SqlOrder() {}

    /** A value that compares and sorts as the argument should. It is null if the argument is. */
    @SqlFunction("ANY $ordered(ANY value)")
    public static Expr ordered(Invocation call) {
        return ordered(call.binder(), call.operand(0));
    }

    static Expr ordered(Binder binder, Expr value) {
        if (value.type().kind().isFloating()) {
            return binder.call("$ordered_real", value);
        }
        return SORTED_BY_KEY.contains(value.type().kind()) ? key(binder, value, Expr.Constant.of(false)) : value;
    }

    @SqlFunction(value = "BIGINT $ordered_real(DOUBLE value)", total = true)
    public static long rankOf(double value) {
        return OrderedBytes.rankOf(value);
    }

    /** The inverse of {@code $ordered} for a DOUBLE or a FLOAT. */
    @SqlFunction(value = "DOUBLE $unordered(BIGINT rank)", total = true)
    public static double realOf(long rank) {
        return Double.longBitsToDouble(rank ^ (rank >> 63 >>> 1));
    }

    @SqlFunction("ANY $sort_key(ANY value, BOOLEAN descending, BOOLEAN nulls_first)")
    public static Expr sortKey(Invocation call) {
        Bytes ofNull = new Bytes().appendByte(call.constant(2).bits() != 0 ? OrderedBytes.BEFORE : OrderedBytes.AFTER);
        return Conditionals.orElse(
                key(call.binder(), call.operand(0), call.operand(1)), Constants.of(Type.SORT_KEY, ofNull));
    }

    private static Expr key(Binder binder, Expr value, Expr descending) {
        return binder.kernel(
                value.type().kind().width() == 0 ? "$key_of_bytes" : "$key_of_bits", Type.SORT_KEY, value, descending);
    }

    @SqlFunction(value = "ANY $key|$key_of_bits(ANY value, BOOLEAN descending)", total = true)
    public static Bytes keyOf(long value, boolean descending, CallSite site) {
        return directed(encoderOf(site).append(value, site.newResult().appendByte(OrderedBytes.PRESENT)), descending);
    }

    @SqlFunction(value = "ANY $key|$key_of_bytes(ANY value, BOOLEAN descending)", total = true)
    public static Bytes keyOf(Bytes value, boolean descending, CallSite site) {
        return directed(
                encoderOf(site)
                        .append(
                                value.array(),
                                0,
                                value.length(),
                                site.newResult().appendByte(OrderedBytes.PRESENT)),
                descending);
    }

    private static OrderedBytes encoderOf(CallSite site) {
        return site.state(call -> new OrderedBytes(call.operandType(0)));
    }

    private static Bytes directed(Bytes key, boolean descending) {
        for (int at = 1; descending && at < key.length(); at++) {
            key.array()[at] ^= (byte) -1;
        }
        return key;
    }
}
