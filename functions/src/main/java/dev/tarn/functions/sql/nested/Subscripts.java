package dev.tarn.functions.sql.nested;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.core.value.Failures;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes one part of a list or a struct, or a run of a list's elements. */
public final class Subscripts {
    private Subscripts() {}

    /** What reading one part needs. */
    private record Reader(Parts parts, Boxing boxing) {
        Reader(CallSite site) {
            this(new Parts(site.operandType(0)), new Boxing(site.resultType()));
        }
    }

    @SqlFunction(
            value = "T $element|list_extract|list_element|array_extract|element_at(T[] list, BIGINT index)",
            doc = "`list[index]`, from 1, or from the end if it is negative. It is null if there is no such element.")
    public static Expr element(Invocation call) {
        return part(
                call.binder(), call.operand(0), call.operand(1), call.type(0).element());
    }

    static Expr part(Binder binder, Expr container, Expr index, Type type) {
        return binder.kernel(type.kind().width() == 0 ? "$part" : "$fixed_part", type, container, index);
    }

    static Expr element(Binder binder, Expr list, long index) {
        return part(
                binder, list, Expr.Constant.of(Kind.LONG, index), list.type().element());
    }

    @SqlFunction(value = "ANY $part(ANY container, BIGINT index)", total = true, takesPart = true)
    public static @Nullable Bytes part(Bytes container, long index, CallSite site) {
        Parts parts = Parts.ofFirst(container, site);
        int place = placeOf(index, parts);
        return place < 0 || parts.isNull(place) ? null : parts.appendContent(place, site.newResult());
    }

    @SqlFunction(value = "ANY $fixed_part(ANY container, BIGINT index)", total = true, takesPart = true)
    public static @Nullable Object fixedPart(Bytes container, long index, CallSite site) {
        Reader reader = site.state(Reader::new);
        Parts parts = reader.parts().load(container);
        int place = placeOf(index, parts);
        return place < 0 || parts.isNull(place) ? null : reader.boxing().box(parts.bits(place));
    }

    /** From 0, or -1 if there is no such part. */
    private static int placeOf(long index, Parts parts) {
        long place = index < 0 ? parts.count() + index : index - 1;
        return place >= 0 && place < parts.count() ? (int) place : -1;
    }

    @SqlFunction(
            value = "T[] list_select|array_select(T[] list, BIGINT[] indexes)",
            doc = "The elements at those places.")
    public static Bytes select(Bytes list, Bytes indexes, CallSite site) {
        Parts elements = Parts.ofFirst(list, site);
        Parts places = elements.ofSecond(indexes, site);
        Bytes result = site.newResult();
        for (int index = 0; index < places.count(); index++) {
            if (places.isNull(index)) {
                throw SqlErrors.invalid("An index is null.", "Leave the nulls out with list_filter.");
            }
            Failures.expectSize(elements.copy(placeOf(Math.max(0, places.bits(index)), elements), result)
                    .length());
        }
        return result;
    }

    /** An end that was left out is a literal of no type, which a written NULL is not. */
    @SqlFunction({
        "ANY $slice(ANY value, ANY first, ANY last)",
        "ANY $slice(ANY value, ANY first, ANY last, BIGINT step)"
    })
    public static Expr sliceWithOpenEnds(Invocation call) {
        boolean backwards =
                call.operands().size() > 3 && call.operand(3) instanceof Expr.Constant step && step.bits() < 0;
        List<Expr> operands = new ArrayList<>(call.operands());
        for (int end = 1; end <= 2; end++) {
            if (call.type(end).kind() == Kind.UNKNOWN
                    && call.arguments().get(end).isLiteral()) {
                operands.set(end, Expr.Constant.of(Kind.LONG, (end == 1) != backwards ? 1 : -1));
            }
        }
        return call.call("list_slice", operands.toArray(Expr[]::new));
    }

    @SqlFunction("VARCHAR list_slice|array_slice(VARCHAR text, BIGINT first, BIGINT last)")
    public static Expr sliceText(Invocation call) {
        return call.call("$slice_text", call.operands().toArray(Expr[]::new));
    }

    @SqlFunction(value = "T[] list_slice|array_slice(T[] list, BIGINT first, BIGINT last)", total = true)
    public static Bytes slice(Bytes list, long first, long last, CallSite site) {
        return slice(list, first, last, 1, site);
    }

    @SqlFunction(
            value = "T[] list_slice|array_slice(T[] list, BIGINT first, BIGINT last, BIGINT step)",
            doc = "`list[first:last:step]`, with both ends. A negative end counts from the end of the list.")
    public static Bytes slice(Bytes list, long first, long last, long step, CallSite site) {
        if (step == 0) {
            throw SqlErrors.invalid("The step of a slice is 0.", "Use 1 for every element.");
        }
        Parts elements = Parts.ofFirst(list, site);
        long low = step > 0 ? first : last;
        long high = step > 0 ? last : first;
        long from = Math.max(0, low < 0 ? elements.count() + low : low - 1);
        long to = Math.min(elements.count(), high < 0 ? elements.count() + high + 1 : high);
        Bytes result = site.newResult();
        for (long index = step > 0 ? from : to - 1; index >= from && index < to; index += step) {
            elements.copy((int) index, result);
        }
        return result;
    }

    @SqlFunction(
            value = "T[] slice(T[] list, INTEGER start, INTEGER length)",
            doc = "So many elements from the start, which counts from the end if it is negative.")
    public static Bytes sliceOfLength(Bytes list, int start, int length, CallSite site) {
        if (start == 0 || length < 0) {
            throw SqlErrors.invalid("A slice cannot start at 0, or have a negative length.", "Count from 1.");
        }
        Parts elements = Parts.ofFirst(list, site);
        int from = placeOf(start, elements);
        return from < 0
                ? site.newResult()
                : elements.copy(from, from + Math.min(length, elements.count() - from), site.newResult());
    }

    @SqlFunction(value = "T[] array_pop_back(T[] list)", total = true, doc = "The list without its last element.")
    public static Bytes withoutLast(Bytes list, CallSite site) {
        return slice(list, 1, -2, site);
    }

    @SqlFunction(value = "T[] array_pop_front(T[] list)", total = true, doc = "The list without its first element.")
    public static Bytes withoutFirst(Bytes list, CallSite site) {
        return slice(list, 2, -1, site);
    }

    @SqlFunction(
            value = {"T[] list_reverse|array_reverse(T[] list)", "T[] reverse(T[] list)"},
            total = true,
            doc = "The elements in the opposite order.")
    public static Bytes reverse(Bytes list, CallSite site) {
        return slice(list, -1, 1, -1, site);
    }
}
