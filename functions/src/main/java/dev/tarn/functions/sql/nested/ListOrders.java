package dev.tarn.functions.sql.nested;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.value.Failures;
import dev.tarn.functions.sql.bind.Invocation;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts lists, and treats them as sets by sorting. */
public final class ListOrders {
    private ListOrders() {}

    @SqlFunction(
            value = {
                "T[] list_sort|array_sort(T[] list)",
                "T[] list_sort|array_sort(T[] list, VARCHAR order)",
                "T[] list_sort|array_sort(T[] list, VARCHAR order, VARCHAR nulls)"
            },
            doc =
                    "Sorts the elements. The order is `'ASC'` or `'DESC'`, and nulls come last unless it says `'NULLS FIRST'`.")
    public static Expr sort(Invocation call) {
        return call.call(
                "$sort", call.operand(0), says(call, 1, "DESC", "ASC"), says(call, 2, "NULLS FIRST", "NULLS LAST"));
    }

    @SqlFunction(
            value = {
                "T[] list_reverse_sort|array_reverse_sort(T[] list)",
                "T[] list_reverse_sort|array_reverse_sort(T[] list, VARCHAR nulls)"
            },
            doc = "Sorts the elements from the greatest.")
    public static Expr sortDescending(Invocation call) {
        return call.call("$sort", call.operand(0), Expr.Constant.of(true), says(call, 1, "NULLS FIRST", "NULLS LAST"));
    }

    @SqlFunction(
            value = {"T[] sort_array(T[] list)", "T[] sort_array(T[] list, BOOLEAN ascending)"},
            doc = "Sorts the elements, with null as the least.")
    public static Expr sortWithNullLeast(Invocation call) {
        Expr ascending = call.operandOr(1, Expr.Constant.of(true));
        return call.call("$sort", call.operand(0), call.call("$not", ascending), ascending);
    }

    private static Expr says(Invocation call, int index, String yes, String no) {
        String word = index < call.operands().size() ? call.constant(index).text() : no;
        if (!word.equalsIgnoreCase(yes) && !word.equalsIgnoreCase(no)) {
            throw JobFailure.user(Excerpts.quote(word) + " is no order.", "Write '" + no + "' or '" + yes + "'.");
        }
        return Expr.Constant.of(word.equalsIgnoreCase(yes));
    }

    @SqlFunction(value = "T[] $sort(T[] list, BOOLEAN descending, BOOLEAN nulls_first)", total = true)
    public static Bytes sort(Bytes list, boolean descending, boolean nullsFirst, CallSite site) {
        Parts elements = Parts.ofFirst(list, site);
        Bytes result = site.newResult();
        for (int index : elements.sorted(
                (one, other) -> ((elements.isNull(one) || elements.isNull(other)) ? nullsFirst : descending)
                        ? elements.compare(other, elements, one)
                        : elements.compare(one, elements, other))) {
            elements.copy(index, result);
        }
        return result;
    }

    @SqlFunction(
            value = "BIGINT[] list_grade_up|array_grade_up|grade_up(ANY[] list)",
            total = true,
            doc = "The places of the elements, in the order that sorts them.")
    public static List<Long> grade(Bytes list, CallSite site) {
        return Stream.of(Parts.ofFirst(list, site).sorted())
                .map(index -> index + 1L)
                .toList();
    }

    @SqlFunction(
            value = "T[] list_distinct|array_distinct(T[] list)",
            total = true,
            doc = "The first of each value, without nulls.")
    public static Bytes distinct(Bytes list, CallSite site) {
        Parts elements = Parts.ofFirst(list, site);
        return copy(elements, firstOfEach(elements, false), site);
    }

    @SqlFunction(
            value = "UBIGINT list_unique|array_unique(ANY[] list)",
            total = true,
            doc = "The number of different values, without nulls.")
    public static long countDistinct(Bytes list, CallSite site) {
        return firstOfEach(Parts.ofFirst(list, site), false).cardinality();
    }

    @SqlFunction(
            value = "T[] list_intersect|array_intersect(T[] list, T[] other)",
            total = true,
            doc = "The different values that are in both, without nulls.")
    public static Bytes intersect(Bytes list, @Nullable Bytes other, CallSite site) {
        if (other == null) {
            return site.newResult();
        }
        Parts elements = Parts.ofFirst(list, site);
        BitSet kept = firstOfEach(elements, false);
        kept.and(alsoIn(elements, elements.ofSecond(other, site)));
        return copy(elements, kept, site);
    }

    @SqlFunction(
            value = "T[] array_except(T[] list, T[] other)",
            total = true,
            doc = "The different values that are only in the first.")
    public static Bytes except(Bytes list, Bytes other, CallSite site) {
        Parts elements = Parts.ofFirst(list, site);
        BitSet kept = firstOfEach(elements, true);
        kept.andNot(alsoIn(elements, elements.ofSecond(other, site)));
        return copy(elements, kept, site);
    }

    @SqlFunction(value = "T[] array_union(T[] list, T[] other)", doc = "The different values that are in either.")
    public static Bytes union(Bytes list, Bytes other, CallSite site) {
        Failures.expectSize((long) list.length() + other.length());
        Parts elements = Parts.ofFirst(new Bytes().append(list).append(other), site);
        return copy(elements, firstOfEach(elements, true), site);
    }

    private static BitSet firstOfEach(Parts elements, boolean withNull) {
        var firsts = new BitSet();
        int previous = -1;
        for (int index : elements.sorted()) {
            firsts.set(
                    index,
                    (withNull || !elements.isNull(index))
                            && (previous < 0 || elements.compare(previous, elements, index) != 0));
            previous = index;
        }
        return firsts;
    }

    /** Which of the elements equal one of the others. */
    static BitSet alsoIn(Parts elements, Parts others) {
        var found = new BitSet();
        Integer[] sorted = others.sorted();
        int next = 0;
        for (int index : elements.sorted()) {
            while (next < sorted.length && elements.compare(index, others, sorted[next]) > 0) {
                next++;
            }
            found.set(index, next < sorted.length && elements.compare(index, others, sorted[next]) == 0);
        }
        return found;
    }

    private static Bytes copy(Parts elements, BitSet chosen, CallSite site) {
        Bytes result = site.newResult();
        chosen.stream().forEach(index -> elements.copy(index, result));
        return result;
    }
}
