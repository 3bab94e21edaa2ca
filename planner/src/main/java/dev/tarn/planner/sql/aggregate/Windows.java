package dev.tarn.planner.sql.aggregate;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.aggregate.Aggregation;
import dev.tarn.functions.sql.aggregate.Windowing;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.planner.algebra.Algebra;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;

/** Types and plans the calls that have an OVER. */
public final class Windows {
    /** With an order of their own, these are the aggregates of like names. */
    private static final Map<String, String> ORDERED = Map.of("first_value", "first", "last_value", "last");

    private final Binder binder;

    public Windows(Binder binder) {
        this.binder = binder;
    }

    /** Whether it needs OVER. Any aggregate may have one. */
    public static boolean isWindowFunction(String name) {
        return Definitions.isDefinedOver(name, Windowing.class);
    }

    public Type typeOf(WindowUse use) {
        return bind(use, new WindowColumns(binder, 0)).type();
    }

    /** Gives the input's columns, and then one for each call. */
    public RelNode add(RelNode input, List<WindowUse> calls) {
        // A method may use a value twice, and a random one must then be the same.
        List<Expr> values = new ArrayList<>(Algebra.columns(input));
        List<WindowUse> settled = calls.stream()
                .map(use -> use.map(value -> {
                    if (!value.applies(Expr.Apply::isRandom)) {
                        return value;
                    }
                    if (!values.contains(value)) {
                        values.add(value);
                    }
                    return new Expr.Input(values.indexOf(value), value.type());
                }))
                .toList();
        var windows = new WindowColumns(
                calls.isEmpty() ? binder : binder.at(calls.get(0).call().site()), values.size());
        List<Expr> columns = new ArrayList<>(Algebra.columns(input));
        settled.forEach(use -> columns.add(bind(use, windows)));
        return Algebra.compute(windows.build(Algebra.compute(input, values)), columns);
    }

    private Expr bind(WindowUse use, WindowColumns windows) {
        AggregateUse call = use.call();
        return JobFailure.blaming(call.site(), () -> {
            var rows = new WindowRows(binder.at(call.site()), use, windows);
            if (Definitions.isDefinedOver(call.name(), Aggregation.class)) {
                return Definitions.aggregate(binder, call, rows, List.of());
            }
            if (!call.order().isEmpty() && ORDERED.containsKey(call.name())) {
                return Definitions.aggregate(binder, call.named(ORDERED.get(call.name())), rows, List.of());
            }
            check(call);
            return Definitions.define(binder, call, call.arguments(), rows::windowing);
        });
    }

    private static void check(AggregateUse call) {
        if (!isWindowFunction(call.name())) {
            throw JobFailure.user(call.name() + " cannot be used with OVER.", "Use an aggregate or a window function.");
        }
        if (call.distinct() || call.filter() != null || !call.order().isEmpty()) {
            String clause =
                    call.distinct() ? "DISTINCT" : call.filter() != null ? "FILTER" : "an ORDER BY among its arguments";
            throw JobFailure.user(
                    call.name() + " cannot have " + clause + ".",
                    "Say which rows it sees, and in what order, in its OVER.");
        }
    }
}
