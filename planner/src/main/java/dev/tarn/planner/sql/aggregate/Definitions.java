package dev.tarn.planner.sql.aggregate;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.SqlLibrary;
import dev.tarn.functions.sql.aggregate.Aggregation;
import dev.tarn.functions.sql.aggregate.Rows;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.Overloads;
import dev.tarn.functions.sql.bind.SortItem;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds and runs the methods that define aggregates and window functions. */
final class Definitions {
    private static final Set<String> OF_SORTED_VALUE = Set.of("percentile_cont", "percentile_disc", "mode");

    private Definitions() {}

    /** Whether the function's method takes such a call. */
    static boolean isDefinedOver(String name, Class<?> call) {
        return SqlLibrary.overloadsOf(name).stream()
                .anyMatch(signature ->
                        List.of(signature.method().getParameterTypes()).contains(call));
    }

    static Expr aggregate(Binder binder, AggregateUse use, Rows rows, List<SortItem> inputOrder) {
        return define(binder, use, argumentsOf(use), invocation -> {
            checkOrder(use, invocation);
            var call = new Aggregation(
                    invocation,
                    rows,
                    use.distinct(),
                    null,
                    use.order().isEmpty() && !use.distinct() ? inputOrder : use.order());
            call = use.filter() == null ? call : call.where(use.filter());
            return use.ignoresNulls() && !use.arguments().isEmpty() ? call.wherePresent(invocation.operand(0)) : call;
        });
    }

    /** The method is given whatever is made of the converted arguments. */
    static Expr define(Binder binder, AggregateUse use, List<Argument> arguments, Function<Invocation, Object> call) {
        return JobFailure.blaming(use.site(), () -> {
            Overloads.Match match = Overloads.choose(use.name(), arguments);
            return Binder.expand(
                    match.signature(), call.apply(binder.at(use.site()).invocation(use.name(), match, arguments)));
        });
    }

    /** For most functions WITHIN GROUP is only an order, but some take their value from it. */
    private static List<Argument> argumentsOf(AggregateUse use) {
        if (!use.isWithinGroup() || !OF_SORTED_VALUE.contains(use.name())) {
            return use.arguments();
        }
        if (use.order().size() != 1) {
            throw JobFailure.user("The WITHIN GROUP of " + use.name() + " takes one value.", "Order by that alone.")
                    .at(use.site());
        }
        return Stream.concat(Stream.of(Argument.of(use.order().get(0).key())), use.arguments().stream())
                .toList();
    }

    private static void checkOrder(AggregateUse use, Invocation invocation) {
        List<Expr> values = invocation.arguments().stream()
                .map(argument -> argument.value().withoutPositions())
                .toList();
        if (use.distinct()
                && !use.order().stream()
                        .allMatch(item -> values.contains(item.key().withoutPositions()))) {
            throw JobFailure.user(
                    "With DISTINCT, " + use.name() + " can be ordered only by its arguments.",
                    "Order by one of them, or drop the repeats in a subquery.");
        }
    }
}
