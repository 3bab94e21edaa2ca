package dev.tarn.functions.sql.aggregate;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.functions.sql.bind.SortItem;
import java.util.stream.Stream;

/** The aggregates that choose among their values. */
public final class Choices {
    private Choices() {}

    @SqlFunction(value = "ANY min(ANY value)", doc = "The least value.")
    public static Expr min(Aggregation call) {
        return extreme(call, false);
    }

    @SqlFunction(value = "ANY max(ANY value)", doc = "The greatest value. NaN is greater than any number.")
    public static Expr max(Aggregation call) {
        return extreme(call, true);
    }

    private static Expr extreme(Aggregation call, boolean greatest) {
        Expr value = call.operand(0);
        if (!value.type().arguments().isEmpty()) {
            return by(call, value, greatest).first(value);
        }
        // A column's NaN is least, and stays so when its sign changes.
        return value.type().kind().isFloating()
                ? Exprs.negated(call.fold(
                        greatest ? AggregateCall.Function.MIN : AggregateCall.Function.MAX, Exprs.negated(value)))
                : call.fold(greatest ? AggregateCall.Function.MAX : AggregateCall.Function.MIN, value);
    }

    /** The rows that have the key, in its order. Any order of the call's own settles ties. */
    private static Aggregation by(Aggregation call, Expr key, boolean descending) {
        return call.wherePresent(key)
                .orderedBy(Stream.concat(Stream.of(new SortItem(key, descending, false)), call.order().stream())
                        .toList());
    }

    @SqlFunction(
            value = "ANY arg_min|argmin|min_by(ANY value, ANY key)",
            doc = "The value in the row with the least key, among the rows that have both.")
    public static Expr argMin(Aggregation call) {
        return argMinNull(call.wherePresent(call.operand(0)));
    }

    @SqlFunction(
            value = "ANY arg_max|argmax|max_by(ANY value, ANY key)",
            doc = "The value in the row with the greatest key, among the rows that have both.")
    public static Expr argMax(Aggregation call) {
        return argMaxNull(call.wherePresent(call.operand(0)));
    }

    @SqlFunction(
            value = "ANY arg_min_null(ANY value, ANY key)",
            doc = "The value in the row with the least key, even if it is null.")
    public static Expr argMinNull(Aggregation call) {
        return by(call, call.operand(1), false).first(call.operand(0));
    }

    @SqlFunction(
            value = "ANY arg_max_null(ANY value, ANY key)",
            doc = "The value in the row with the greatest key, even if it is null.")
    public static Expr argMaxNull(Aggregation call) {
        return by(call, call.operand(1), true).first(call.operand(0));
    }

    @SqlFunction(
            value = {
                "ANY[] min(ANY value, BIGINT count)",
                "ANY[] arg_min|argmin|min_by(ANY value, ANY key, BIGINT count)"
            },
            doc = "With a count, a list of so many.")
    public static Expr leastFew(Aggregation call) {
        return few(call, false);
    }

    @SqlFunction(
            value = {
                "ANY[] max(ANY value, BIGINT count)",
                "ANY[] arg_max|argmax|max_by(ANY value, ANY key, BIGINT count)"
            },
            doc = "With a count, a list of so many.")
    public static Expr greatestFew(Aggregation call) {
        return few(call, true);
    }

    private static Expr few(Aggregation call, boolean greatest) {
        Expr.Constant count = call.invocation().constant(call.argumentCount() - 1);
        if (count.absent() || count.bits() <= 0) {
            throw JobFailure.user(
                    "The count of " + call.invocation().name() + " must be positive.", "Ask for at least one value.");
        }
        Expr value = call.operand(0);
        Aggregation sorted = by(call.wherePresent(value), call.operand(call.argumentCount() - 2), greatest);
        return call.binder()
                .call(
                        "$slice",
                        sorted.withoutRepeats().atLeastFirst(count.bits()).list(value),
                        Exprs.bigint(1),
                        count);
    }

    @SqlFunction(
            value = "ANY any_value(ANY value)",
            doc = "The first value that is not null. Without an order, any row may be the first.")
    public static Expr anyValue(Aggregation call) {
        Expr value = call.operand(0);
        return call.order().isEmpty()
                ? call.fold(AggregateCall.Function.FIRST, value)
                : call.wherePresent(value).first(value);
    }

    @SqlFunction(
            value = "ANY first|arbitrary(ANY value)",
            doc = "The value in the first row, even if it is null. Without an order, any row may be the first.")
    public static Expr first(Aggregation call) {
        return call.first(call.operand(0));
    }

    @SqlFunction(
            value = "ANY last(ANY value)",
            doc = "The value in the last row, even if it is null. Without an order, any row may be the last.")
    public static Expr last(Aggregation call) {
        return call.last(call.operand(0));
    }
}
