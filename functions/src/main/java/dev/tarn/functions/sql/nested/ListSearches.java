package dev.tarn.functions.sql.nested;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Counts a list's elements, and looks for values among them. */
public final class ListSearches {
    private ListSearches() {}

    @SqlFunction(
            value = "BIGINT length|len|array_length|array_size|cardinality|size(ANY[] list)",
            total = true,
            doc = "The number of elements.")
    public static long length(Bytes list, CallSite site) {
        return Parts.ofFirst(list, site).count();
    }

    @SqlFunction(
            value = "BIGINT array_length(ANY[] list, BIGINT dimension)",
            doc = "The number of elements. The dimension must be 1.")
    public static long length(Bytes list, long dimension, CallSite site) {
        if (dimension != 1) {
            throw SqlErrors.invalid("A list has only the dimension 1.", "Take the length of one of its elements.");
        }
        return length(list, site);
    }

    @SqlFunction(
            value = "BOOLEAN list_contains|list_has|array_contains|array_has|contains(T[] list, T value)",
            doc = "Whether an element equals the value.")
    public static Expr contains(Invocation call) {
        return call.call("$contains", call.operand(0), Packing.single(call.operand(1)));
    }

    @SqlFunction(value = "BOOLEAN $contains(ANY elementsOrKeys, ANY[] wanted)", total = true)
    public static @Nullable Boolean contains(Bytes container, Bytes wanted, CallSite site) {
        Parts parts = Parts.ofFirst(container, site);
        Parts value = parts.ofSecond(wanted, site);
        return value.isNull(0) ? null : parts.indexOf(value, 0) >= 0;
    }

    @SqlFunction(
            value = "INTEGER list_position|list_indexof|array_position|array_indexof(T[] list, T value)",
            doc = "Where the value first is, from 1, or null.")
    public static Expr position(Invocation call) {
        return call.call("$position", call.operand(0), Packing.single(call.operand(1)));
    }

    @SqlFunction(value = "INTEGER $position(T[] list, T[] wanted)", total = true)
    public static @Nullable Integer position(Bytes list, Bytes wanted, CallSite site) {
        Parts elements = Parts.ofFirst(list, site);
        int index = elements.indexOf(elements.ofSecond(wanted, site), 0);
        return index < 0 ? null : index + 1;
    }

    @SqlFunction(
            value = "BOOLEAN list_has_all|array_has_all(T[] list, T[] values)",
            total = true,
            doc = "`list @> values`: whether each value that is not null is in the list.")
    public static boolean hasAll(Bytes list, Bytes values, CallSite site) {
        return !anyValueIs(false, list, values, site);
    }

    @SqlFunction(
            value = "BOOLEAN list_has_any|array_has_any|arrays_overlap(T[] list, T[] values)",
            total = true,
            doc = "`list && values`: whether they share a value that is not null.")
    public static boolean hasAny(Bytes list, Bytes values, CallSite site) {
        return anyValueIs(true, list, values, site);
    }

    private static boolean anyValueIs(boolean inList, Bytes list, Bytes values, CallSite site) {
        Parts elements = Parts.ofFirst(list, site);
        Parts wanted = elements.ofSecond(values, site);
        BitSet found = ListOrders.alsoIn(wanted, elements);
        for (int index = 0; index < wanted.count(); index++) {
            if (!wanted.isNull(index) && found.get(index) == inList) {
                return true;
            }
        }
        return false;
    }

    @SqlFunction(
            value = "T[] list_where|array_where(T[] list, BOOLEAN[] mask)",
            doc = "The elements at the places where the mask is true.")
    public static Bytes where(Bytes list, Bytes mask, CallSite site) {
        Parts elements = Parts.ofFirst(list, site);
        Parts kept = elements.ofSecond(mask, site);
        Bytes result = site.newResult();
        for (int index = 0; index < kept.count(); index++) {
            if (kept.isNull(index)) {
                throw SqlErrors.invalid("The mask has a null.", "Give it only true and false.");
            }
            if (kept.bits(index) != 0) {
                elements.copy(index, result);
            }
        }
        return result;
    }

    @SqlFunction(value = "T[] array_compact(T[] list)", total = true, doc = "The elements that are not null.")
    public static Bytes withoutNulls(Bytes list, CallSite site) {
        Parts elements = Parts.ofFirst(list, site);
        Bytes result = site.newResult();
        for (int index = 0; index < elements.count(); index++) {
            if (!elements.isNull(index)) {
                elements.copy(index, result);
            }
        }
        return result;
    }

    @SqlFunction(value = "T[] array_remove(T[] list, T value)", doc = "The elements that do not equal the value.")
    public static Expr remove(Invocation call) {
        return call.call("$remove", call.operand(0), Packing.single(call.operand(1)));
    }

    @SqlFunction(value = "T[] $remove(T[] list, T[] unwanted)", total = true)
    public static @Nullable Bytes remove(Bytes list, Bytes unwanted, CallSite site) {
        Parts elements = Parts.ofFirst(list, site);
        Parts value = elements.ofSecond(unwanted, site);
        Bytes result = site.newResult();
        for (int index = 0; index < elements.count(); index++) {
            if (elements.compare(index, value, 0) != 0) {
                elements.copy(index, result);
            }
        }
        return value.isNull(0) ? null : result;
    }
}
