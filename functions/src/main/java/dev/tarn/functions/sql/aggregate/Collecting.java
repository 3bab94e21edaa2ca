package dev.tarn.functions.sql.aggregate;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.runtime.Footprint;
import dev.tarn.core.scalar.Integers;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.ValueCodec;
import dev.tarn.functions.sql.bind.SortItem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aggregates that keep all their values. */
public final class Collecting {
    private Collecting() {}

    @SqlFunction(value = "ANY[] list|array_agg(ANY value)", doc = "A list of the values, nulls too.")
    public static Expr list(Aggregation call) {
        return call.list(call.operand(0));
    }

    @SqlFunction(
            value = "ANY[] collect_list(ANY value)",
            doc = "A list of the values that are not null, which is empty if there are none.")
    public static Expr collectList(Aggregation call) {
        Expr values = call.wherePresent(call.operand(0)).list(call.operand(0));
        return Exprs.orElse(values, new Expr.Constant(values.type(), false, 0, ""));
    }

    @SqlFunction(
            value = "ANY[] collect_set(ANY value)",
            doc = "A list of the distinct values that are not null, which is empty if there are none.")
    public static Expr collectSet(Aggregation call) {
        return collectList(call.withDistinct(true));
    }

    @SqlFunction(
            value = "MAP(K, V) map_agg(K key, V value)",
            doc = "A map of the keys that are not null, each with one of its values.")
    public static Expr mapAgg(Aggregation call) {
        Expr key = call.operand(0);
        return call.wherePresent(key)
                .oneForEach(List.of(key))
                .orderedBy(List.of(new SortItem(key, false, false)))
                .collect(Type.mapOf(key.type(), call.operand(1).type()), List.of(key, call.operand(1)));
    }

    @SqlFunction(
            value = {
                "VARCHAR string_agg|listagg|group_concat(ANY value)",
                "VARCHAR string_agg|listagg|group_concat(ANY value, VARCHAR separator)"
            },
            doc = "The text of the values that are not null, with the separator or a comma between them.")
    public static Expr stringAgg(Aggregation call) {
        Expr separator = call.argumentCount() > 1 ? call.invocation().constant(1) : Expr.Constant.of(",");
        Expr value = call.operand(0);
        // Integers are smaller than their text, and their sets are bitmaps.
        boolean isInteger = value.type().kind().isIntegral() && value.type().kind() != Kind.ULONG;
        Expr values = call.listIgnoringNulls(isInteger ? value : call.binder().cast(value, Type.STRING));
        return call.binder().call(isInteger ? "$join_integers" : "$join_texts", values, separator);
    }

    @SqlFunction(value = "VARCHAR $join_integers(ANY values, VARCHAR separator)", total = true)
    public static @Nullable Bytes joinIntegers(Bytes values, Bytes separator, CallSite site) {
        ValueCodec codec = site.state(call -> new ValueCodec(call.operandType(0).element()));
        int width = site.operandType(0).element().kind().width();
        int flag = codec.maxFixedBytes() - width;
        long longest = (long) values.length() / width * (Integers.LONGEST + separator.length());
        Footprint.expect(longest);
        Bytes result = site.newResult();
        byte[] text = result.reserve(longest);
        byte[] list = values.array();
        int end = 0;
        for (int at = 0; at < values.length(); ) {
            if (codec.isNull(list, at)) {
                at++;
            } else {
                end = Integers.write(text, end, codec.bits(list, at + flag));
                Words.copy(separator.array(), 0, text, end, separator.length());
                end += separator.length();
                at += flag + width;
            }
        }
        result.setLength(Math.max(0, end - separator.length()));
        return end == 0 ? null : result;
    }

    @SqlFunction(value = "VARCHAR $join_texts(ANY values, VARCHAR separator)", total = true)
    public static @Nullable Bytes joinTexts(Bytes values, Bytes separator, CallSite site) {
        ValueCodec codec = site.state(call -> new ValueCodec(Type.STRING));
        byte[] list = values.array();
        Bytes result = null;
        for (int at = 0; at < values.length(); ) {
            if (codec.isNull(list, at)) {
                at++;
            } else {
                int start = codec.contentStart(list, at);
                at = start + codec.contentLength(list, at);
                result = (result == null ? site.newResult() : result.append(separator)).append(list, start, at - start);
                Footprint.expect(2L * result.length());
            }
        }
        return result;
    }
}
