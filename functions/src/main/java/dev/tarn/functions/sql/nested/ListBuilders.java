package dev.tarn.functions.sql.nested;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Failures;
import dev.tarn.core.vector.ValueCodec;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes lists of values, of ranges and of other lists. */
public final class ListBuilders {
    private static final ValueCodec LONGS = new ValueCodec(Type.LONG.orNull());

    private ListBuilders() {}

    @SqlFunction(
            value = {"T[] list_value|list_pack|array()", "T[] list_value|list_pack|array(T value...)"},
            doc = "`[value, …]`.")
    public static Expr listOf(Invocation call) {
        return Packing.pack(Type.listOf(call.operands().isEmpty() ? Type.UNKNOWN : call.type(0)), call.operands());
    }

    @SqlFunction(
            value = "T[] list_concat|list_cat|array_concat|array_cat(T[] list...)",
            doc = "The elements of all the lists. A null list counts as empty.")
    public static Expr concat(Invocation call) {
        return call.call("flatten", Packing.pack(Type.listOf(call.type(0)), call.operands()));
    }

    @SqlFunction(
            value = "T[] list_append|array_append|array_push_back(T[] list, T value)",
            doc = "The list with the value at its end.")
    public static Expr append(Invocation call) {
        return call.call("list_concat", call.operand(0), Packing.single(call.operand(1)));
    }

    @SqlFunction(
            value = {"T[] list_prepend|array_prepend(T value, T[] list)", "T[] array_push_front(T[] list, T value)"},
            doc = "The list with the value at its start.")
    public static Expr prepend(Invocation call) {
        int value = call.name().equals("array_push_front") ? 1 : 0;
        return call.call("list_concat", Packing.single(call.operand(value)), call.operand(1 - value));
    }

    @SqlFunction(value = "T[] flatten(T[][] lists)", doc = "The elements of each list in the list.")
    public static Bytes flatten(Bytes lists, CallSite site) {
        Failures.expectSize(lists.length());
        Parts inner = Parts.ofFirst(lists, site);
        Bytes result = site.newResult();
        for (int index = 0; index < inner.count(); index++) {
            inner.appendContent(index, result);
        }
        return result;
    }

    @SqlFunction(
            value = {
                "T[] list_resize|array_resize(T[] list, BIGINT length)",
                "T[] list_resize|array_resize(T[] list, BIGINT length, T value)"
            },
            doc = "Cuts the list to that length, or fills it with the value or with nulls.")
    public static Expr resize(Invocation call) {
        Expr filler = call.operandOr(2, Expr.Constant.nullOf(call.type(0).element()));
        return call.call("$resize", call.operand(0), call.operand(1), Packing.single(filler));
    }

    @SqlFunction("T[] $resize(T[] list, BIGINT length, T[] filler)")
    public static Bytes resize(Bytes list, @Nullable Long length, Bytes filler, CallSite site) {
        long wanted = length == null ? 0 : length;
        if (wanted < 0) {
            throw SqlErrors.invalid("A list cannot have " + wanted + " elements.", "");
        }
        Parts elements = Parts.ofFirst(list, site);
        return Packing.appendCopies(
                elements.copy(0, (int) Math.min(wanted, elements.count()), site.newResult()),
                filler,
                wanted - elements.count());
    }

    @SqlFunction(value = "T[] array_repeat(T value, BIGINT count)", doc = "A list of so many copies of the value.")
    public static Expr copies(Invocation call) {
        return call.call("repeat", Packing.single(call.operand(0)), call.operand(1));
    }

    @SqlFunction(
            value = "STRUCT[] list_zip|array_zip|arrays_zip|zip(ANY list...)",
            doc =
                    "A struct of the lists' elements for each place. Shorter lists give nulls, unless a last argument of `true` cuts the longer ones.")
    public static Expr zip(Invocation call) {
        int last = call.operands().size() - 1;
        boolean hasFlag = last > 0 && call.type(last).kind() == Kind.BOOL;
        List<Expr> lists = call.operands().subList(0, hasFlag ? last : last + 1).stream()
                .map(list ->
                        list.type().kind() == Kind.UNKNOWN ? Expr.Constant.nullOf(Type.listOf(Type.UNKNOWN)) : list)
                .toList();
        if (lists.stream().anyMatch(list -> list.type().kind() != Kind.ARRAY)) {
            throw JobFailure.user(call.name() + " takes only lists.", "Put a value in brackets to make a list of it.");
        }
        Type row = Type.recordOf(
                lists.stream().map(list -> new Field("", list.type().element())).toList());
        return call.binder()
                .kernel(
                        "$zip",
                        Type.listOf(row),
                        Structs.rowOf(lists),
                        hasFlag ? call.operand(last) : Expr.Constant.of(false));
    }

    private record Zipper(Parts all, List<Parts> lists, Bytes row) {
        Zipper(CallSite site) {
            this(
                    new Parts(site.operandType(0)),
                    site.operandType(0).arguments().stream().map(Parts::new).toList(),
                    new Bytes());
        }
    }

    @SqlFunction("ANY $zip(STRUCT lists, BOOLEAN truncate)")
    public static Bytes zip(Bytes lists, @Nullable Boolean truncate, CallSite site) {
        Zipper zipper = site.state(Zipper::new);
        Parts all = zipper.all().load(lists);
        IntSummaryStatistics lengths = IntStream.range(0, all.count())
                .map(index -> zipper.lists().get(index).load(all, index).count())
                .summaryStatistics();
        int length = truncate != null && truncate ? lengths.getMin() : lengths.getMax();
        Bytes result = site.newResult();
        for (int index = 0; index < length; index++) {
            Bytes row = zipper.row().clear();
            for (Parts list : zipper.lists()) {
                list.copy(index, row);
            }
            Packing.appendContent(result, row);
        }
        return result;
    }

    @SqlFunction(
            value = {
                "BIGINT[] range(BIGINT stop)",
                "BIGINT[] range(BIGINT start, BIGINT stop)",
                "BIGINT[] range(BIGINT start, BIGINT stop, BIGINT step)"
            },
            doc = "The values from the start, or from 0, that come before the stop.")
    public static Expr range(Invocation call) {
        return series(call, false);
    }

    @SqlFunction(
            value = {
                "BIGINT[] generate_series(BIGINT stop)",
                "BIGINT[] generate_series(BIGINT start, BIGINT stop)",
                "BIGINT[] generate_series(BIGINT start, BIGINT stop, BIGINT step)"
            },
            doc = "As `range`, but with the stop.")
    public static Expr series(Invocation call) {
        return series(call, true);
    }

    private static Expr series(Invocation call, boolean inclusive) {
        Expr start = call.operands().size() == 1 ? Expr.Constant.of(Kind.LONG, 0) : call.operand(0);
        return call.call(
                "$series",
                start,
                call.operandOr(1, call.operand(0)),
                call.operandOr(2, Expr.Constant.of(Kind.LONG, 1)),
                Expr.Constant.of(inclusive));
    }

    @SqlFunction("BIGINT[] sequence(BIGINT start, BIGINT stop)")
    public static Bytes sequence(long start, long stop, CallSite site) {
        return sequence(start, stop, start <= stop ? 1 : -1, site);
    }

    @SqlFunction(
            value = "BIGINT[] sequence(BIGINT start, BIGINT stop, BIGINT step)",
            doc = "As `generate_series`, but with no step it counts down to a lower stop.")
    public static Bytes sequence(long start, long stop, long step, CallSite site) {
        return series(start, stop, step, true, site);
    }

    @SqlFunction("BIGINT[] $series(BIGINT start, BIGINT stop, BIGINT step, BOOLEAN inclusive)")
    public static Bytes series(long start, long stop, long step, boolean inclusive, CallSite site) {
        Bytes result = site.newResult();
        if (step == 0 || (start == stop ? !inclusive : (start < stop) != (step > 0))) {
            return result;
        }
        // The distance and the stride are unsigned, so neither overflows.
        long distance = (step > 0 ? stop - start : start - stop) - (inclusive ? 0 : 1);
        long steps = Long.divideUnsigned(distance, step > 0 ? step : -step);
        Failures.expectSize(steps < 0 || steps > Integer.MAX_VALUE ? Long.MAX_VALUE : steps * LONGS.maxFixedBytes());
        for (long index = 0; index <= steps; index++) {
            LONGS.append(start + index * step, result);
        }
        return result;
    }
}
