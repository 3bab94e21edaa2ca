package dev.tarn.planner.sql.aggregate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.SortItem;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.WindowRel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** Collects window calls. Each one's result stands as a further column after the input's, which later calls may read. */
final class WindowColumns {
    private final Binder binder;
    private final int width;
    private final List<Pending> calls = new ArrayList<>();
    private final Map<Pending, Integer> numbers = new HashMap<>();

    record Spec(List<Expr> partitionBy, List<SortItem> order) {
        private Spec map(UnaryOperator<Expr> change) {
            return new Spec(
                    partitionBy.stream().map(change).toList(),
                    order.stream().map(item -> item.map(change)).toList());
        }
    }

    /** The call's column n stands for value n. */
    private record Pending(Spec spec, List<Expr> values, WindowCall call) {
        Stream<Expr> expressions() {
            return Stream.of(spec.partitionBy().stream(), spec.order().stream().map(SortItem::key), values.stream())
                    .flatMap(part -> part);
        }
    }

    /** Calls that take one sort. The depth is the length of the chain of other calls that they wait for. */
    private record Pass(int depth, Spec spec) {}

    WindowColumns(Binder binder, int width) {
        this.binder = binder;
        this.width = width;
    }

    Binder binder() {
        return binder;
    }

    boolean isEmpty() {
        return calls.isEmpty();
    }

    Stream<Expr> expressions() {
        return calls.stream().flatMap(Pending::expressions);
    }

    Expr add(Spec spec, List<Expr> values, WindowCall call) {
        var key = new Pending(
                spec.map(Expr::withoutPositions),
                values.stream().map(Expr::withoutPositions).toList(),
                call);
        int number = numbers.computeIfAbsent(key, unused -> {
            calls.add(new Pending(spec, values, call));
            return calls.size() - 1;
        });
        return new Expr.Input(width + number, call.type());
    }

    /** The input's columns, and then all the results. */
    RelNode build(RelNode input) {
        int[] places = IntStream.range(0, width + calls.size()).toArray();
        RelNode plan = input;
        for (List<Integer> pass : passes()) {
            plan = add(plan, Plan.select(calls, pass), value -> value.remap(column -> places[column]));
            for (int index = 0; index < pass.size(); index++) {
                places[width + pass.get(index)] = Algebra.width(plan) - pass.size() + index;
            }
        }
        return calls.isEmpty()
                ? plan
                : Algebra.pick(plan, IntStream.of(places).boxed().toList());
    }

    /** A longer order goes first, since it may serve a shorter one too. */
    private List<List<Integer>> passes() {
        int[] depths = new int[calls.size()];
        Map<Pass, List<Integer>> passes = new LinkedHashMap<>();
        for (int number = 0; number < calls.size(); number++) {
            Pending call = calls.get(number);
            depths[number] = call.expressions()
                    .flatMapToInt(value -> value.inputs().stream())
                    .filter(column -> column >= width)
                    .map(column -> depths[column - width] + 1)
                    .max()
                    .orElse(0);
            passes.computeIfAbsent(
                            new Pass(depths[number], call.spec().map(Expr::withoutPositions)),
                            unused -> new ArrayList<>())
                    .add(number);
        }
        return passes.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparingInt(Pass::depth)
                        .thenComparingInt(pass -> -pass.spec().order().size())))
                .map(Map.Entry::getValue)
                .toList();
    }

    private RelNode add(RelNode input, List<Pending> pass, UnaryOperator<Expr> moved) {
        List<Expr> columns = new ArrayList<>(Algebra.columns(input));
        ToIntFunction<Expr> place = value -> {
            if (!columns.contains(value)) {
                columns.add(value);
            }
            return columns.indexOf(value);
        };
        Spec spec = pass.get(0).spec().map(moved);
        List<Integer> partitionBy = spec.partitionBy().stream()
                .map(key -> place.applyAsInt(key.type().kind().width() == 0 ? binder.call("$ordered", key) : key))
                .toList();
        List<Plan.SortKey> order = spec.order().stream()
                .flatMap(item -> item.plain(binder).stream())
                .map(item -> new Plan.SortKey(place.applyAsInt(item.key().asKey()), item.descending()))
                .toList();
        List<WindowCall> functions = pass.stream()
                .map(pending -> pending.call()
                        .remap(value ->
                                place.applyAsInt(moved.apply(pending.values().get(value)))))
                .toList();
        return WindowRel.over(Algebra.compute(input, columns), partitionBy, order, functions, binder.site());
    }
}
