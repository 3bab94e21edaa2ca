package dev.tarn.functions.sql.nested;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Coercion;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The aggregates of one list's elements. Nulls are left out, and most give null if nothing is left. */
public final class ListAggregates {
    private static final Expr COMMA = Expr.Constant.of(",");
    private static final Set<String> AGGREGATES = new TreeSet<>(List.of(
            "any_value",
            "avg",
            "bool_and",
            "bool_or",
            "count",
            "first",
            "last",
            "max",
            "median",
            "min",
            "mode",
            "product",
            "stddev_pop",
            "stddev_samp",
            "string_agg",
            "sum",
            "var_pop",
            "var_samp"));
    private static final Map<String, String> OTHER_NAMES = Map.of(
            "mean",
            "avg",
            "stddev",
            "stddev_samp",
            "variance",
            "var_samp",
            "listagg",
            "string_agg",
            "group_concat",
            "string_agg");

    private ListAggregates() {}

    @SqlFunction(
            value = {
                "ANY list_aggregate|list_aggr|array_aggregate|array_aggr|aggregate(ANY[] list, VARCHAR name)",
                "ANY list_aggregate|list_aggr|array_aggregate|array_aggr|aggregate(ANY[] list, VARCHAR name, ANY argument)"
            },
            doc = "Calls `list_sum` for the name `'sum'`, and so on.")
    public static Expr byName(Invocation call) {
        String given = call.constant(1).text().toLowerCase(Locale.ROOT);
        String name = OTHER_NAMES.getOrDefault(given, given);
        if (!AGGREGATES.contains(name)) {
            throw JobFailure.user(
                    "Tarn has no aggregate " + Excerpts.quote(given) + " of a list.",
                    "Use one of: " + String.join(", ", AGGREGATES) + ".");
        }
        List<Argument> arguments = new ArrayList<>(call.arguments());
        arguments.remove(1);
        return call.binder().call("list_" + name, arguments);
    }

    @SqlFunction(value = "BIGINT list_count(ANY[] list)", doc = "The number of elements that are not null.")
    public static Expr count(Invocation call) {
        return call.call("len", present(call));
    }

    @SqlFunction(value = "T list_first(T[] list)", doc = "The first element.")
    public static Expr first(Invocation call) {
        return Subscripts.element(call.binder(), call.operand(0), 1);
    }

    @SqlFunction(value = "T list_last(T[] list)", doc = "The last element.")
    public static Expr last(Invocation call) {
        return Subscripts.element(call.binder(), call.operand(0), -1);
    }

    @SqlFunction(value = "T list_any_value(T[] list)", doc = "The first element that is not null.")
    public static Expr anyValue(Invocation call) {
        return Subscripts.element(call.binder(), present(call), 1);
    }

    private static Expr present(Invocation call) {
        return call.call("array_compact", call.operand(0));
    }

    @SqlFunction(
            value = {"T list_min|array_min(T[] list)", "BOOLEAN list_bool_and(BOOLEAN[] list)"},
            doc = "The least element, which of booleans says whether all are true.")
    public static Expr least(Invocation call) {
        return Subscripts.element(
                call.binder(), call.call("$extreme", call.operand(0), Expr.Constant.of(Kind.INT, -1)), 1);
    }

    @SqlFunction(
            value = {"T list_max|array_max(T[] list)", "BOOLEAN list_bool_or(BOOLEAN[] list)"},
            doc = "The greatest element, which of booleans says whether any is true.")
    public static Expr greatest(Invocation call) {
        return Subscripts.element(
                call.binder(), call.call("$extreme", call.operand(0), Expr.Constant.of(Kind.INT, 1)), 1);
    }

    @SqlFunction(value = "T[] $extreme(T[] list, INTEGER sign)", total = true)
    public static Bytes extreme(Bytes list, int sign, CallSite site) {
        Parts elements = Parts.ofFirst(list, site);
        int best = -1;
        for (int index = 0; index < elements.count(); index++) {
            if (!elements.isNull(index)
                    && (best < 0 || Integer.signum(elements.compare(index, elements, best)) == sign)) {
                best = index;
            }
        }
        return elements.copy(best, site.newResult());
    }

    @SqlFunction(
            value = "T list_mode(T[] list)",
            doc = "The commonest element. Of several, it is the one that comes first.")
    public static Expr mode(Invocation call) {
        return Subscripts.element(call.binder(), call.call("$commonest", present(call)), 1);
    }

    @SqlFunction(value = "T[] $commonest(T[] list)", total = true)
    public static Bytes commonest(Bytes list, CallSite site) {
        Parts elements = Parts.ofFirst(list, site);
        Integer[] sorted = elements.sorted();
        int best = -1;
        int most = 0;
        int start = 0;
        for (int end = 1; end <= sorted.length; end++) {
            if (end == sorted.length || elements.compare(sorted[start], elements, sorted[end]) != 0) {
                if (end - start > most || (end - start == most && sorted[start] < best)) {
                    best = sorted[start];
                    most = end - start;
                }
                start = end;
            }
        }
        return elements.copy(best, site.newResult());
    }

    @SqlFunction(
            value = {"VARCHAR list_string_agg(ANY[] list)", "VARCHAR list_string_agg(ANY[] list, VARCHAR separator)"},
            doc = "The elements' texts, with commas or the separator between them.")
    public static Expr join(Invocation call) {
        // A null is added, since only a list of nulls gives null.
        return call.call(
                "array_to_string",
                call.call("list_append", call.operand(0), Expr.Constant.nullOf(Type.UNKNOWN)),
                call.operandOr(1, COMMA));
    }

    @SqlFunction(value = "ANY list_sum(ANY[] list)", doc = "The sum of the elements.")
    public static Expr sum(Invocation call) {
        Type element = call.type(0).element();
        if (element.kind().isFloating()) {
            return call.call("$sum_of_reals", call.operand(0));
        }
        if (!Coercion.isNumber(element) && element.kind() != Kind.BOOL && element.kind() != Kind.UNKNOWN) {
            throw JobFailure.user(
                    "list_sum does not take " + SqlTypes.nameOf(call.type(0)) + ".", "CAST it to a list of numbers.");
        }
        Type sum = isDecimal(element) ? Type.decimal(Type.LONG_DECIMAL_DIGITS, element.scale()) : Type.HUGEINT;
        return call.binder().kernel("$exact_sum", sum, call.binder().cast(present(call), Type.listOf(sum)));
    }

    private static boolean isDecimal(Type type) {
        return type.kind().isFixedDecimal() && !Coercion.isInteger(type);
    }

    @SqlFunction("ANY $exact_sum(ANY[] list)")
    public static @Nullable BigDecimal exactSum(List<?> numbers, CallSite site) {
        BigDecimal sum = numbers.stream()
                .map(BigDecimal.class::cast)
                .reduce(BigDecimal::add)
                .orElse(null);
        if (sum != null
                && (isDecimal(site.resultType())
                        ? sum.precision() > Type.LONG_DECIMAL_DIGITS
                        : sum.unscaledValue().bitLength() >= 2 * Long.SIZE)) {
            throw SqlErrors.overflow("The sum " + sum.toPlainString(), site.resultType());
        }
        return sum;
    }

    @SqlFunction(value = "DOUBLE $sum_of_reals(DOUBLE[] list)", total = true)
    public static @Nullable Double sum(Bytes list, CallSite site) {
        double[] values = realsOf(list, site);
        return values.length == 0 ? null : sumOf(values);
    }

    @SqlFunction(value = "DOUBLE list_avg(DOUBLE[] list)", total = true, doc = "The mean of the elements.")
    public static @Nullable Double mean(Bytes list, CallSite site) {
        double[] values = realsOf(list, site);
        return values.length == 0 ? null : sumOf(values) / values.length;
    }

    @SqlFunction(value = "DOUBLE list_product(DOUBLE[] list)", total = true, doc = "The product of the elements.")
    public static @Nullable Double product(Bytes list, CallSite site) {
        double[] values = realsOf(list, site);
        return values.length == 0 ? null : Arrays.stream(values).reduce(1, (product, value) -> product * value);
    }

    @SqlFunction(
            value = "ANY list_median(ANY[] list)",
            doc = "The middle number, or the mean of the two in the middle.")
    public static Expr median(Invocation call) {
        Type element = call.type(0).element();
        return isDecimal(element)
                ? call.binder().kernel("$exact_median", element, call.call("list_sort", present(call)))
                : call.binder()
                        .cast(
                                call.call("$median_of_reals", call.operand(0)),
                                element.kind() == Kind.FLOAT ? element : Type.DOUBLE);
    }

    @SqlFunction(value = "ANY $exact_median(ANY[] sorted)", total = true)
    public static @Nullable BigDecimal exactMedian(List<?> sorted) {
        return sorted.isEmpty()
                ? null
                : ((BigDecimal) sorted.get((sorted.size() - 1) / 2))
                        .add((BigDecimal) sorted.get(sorted.size() / 2))
                        .divide(BigDecimal.valueOf(2), RoundingMode.DOWN);
    }

    @SqlFunction(value = "DOUBLE $median_of_reals(DOUBLE[] list)", total = true)
    public static @Nullable Double median(Bytes list, CallSite site) {
        double[] values = realsOf(list, site);
        Arrays.sort(values);
        int middle = values.length / 2;
        return values.length == 0
                ? null
                : values.length % 2 == 1 ? values[middle] : values[middle - 1] / 2 + values[middle] / 2;
    }

    @SqlFunction(
            value = {"DOUBLE list_var_pop(DOUBLE[] list)", "DOUBLE list_var_samp(DOUBLE[] list)"},
            doc = "The variance of a population, or of a sample.")
    public static Expr variance(Invocation call) {
        return call.call(
                "$variance_of_reals",
                call.operand(0),
                Expr.Constant.of(Kind.INT, call.name().endsWith("samp") ? 1 : 0));
    }

    @SqlFunction(
            value = {"DOUBLE list_stddev_pop(DOUBLE[] list)", "DOUBLE list_stddev_samp(DOUBLE[] list)"},
            doc = "The standard deviation of a population, or of a sample.")
    public static Expr deviation(Invocation call) {
        return call.call("sqrt", variance(call));
    }

    @SqlFunction("DOUBLE $variance_of_reals(DOUBLE[] list, INTEGER correction)")
    public static @Nullable Double variance(Bytes list, int correction, CallSite site) {
        double[] values = realsOf(list, site);
        if (values.length <= correction) {
            return null;
        }
        double mean = sumOf(values) / values.length;
        double variance = values.length == 1
                ? 0
                : Arrays.stream(values)
                                .map(value -> (value - mean) * (value - mean))
                                .sum()
                        / (values.length - correction);
        if (!Double.isFinite(variance)) {
            throw SqlErrors.overflow("The variance", Type.DOUBLE);
        }
        return variance;
    }

    /** In order and with no compensation, as SUM adds. */
    private static double sumOf(double[] values) {
        return Arrays.stream(values).reduce(0, Double::sum);
    }

    private static double[] realsOf(Bytes list, CallSite site) {
        return Parts.ofFirst(list, site).reals();
    }
}
