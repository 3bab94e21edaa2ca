package dev.tarn.planner.usql.query;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.plan.WindowFrame;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Order;
import dev.tarn.parser.ScriptError;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.WindowRel;
import dev.tarn.planner.csharp.ExpressionBinder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** Binds the window functions of a select list. Each one's result stands as a further column after the input's. */
final class WindowBinder {
    private static final Type COUNT = Type.LONG.orNull();
    private static final Type FRACTION = Type.DOUBLE.orNull();

    private final ExpressionBinder rows;
    private final int width;
    private final List<Bound> calls = new ArrayList<>();

    private record Spec(List<Expr> partitionBy, List<Expr> order, List<Boolean> descending) {
        Spec withoutPositions() {
            return new Spec(
                    partitionBy.stream().map(Expr::withoutPositions).toList(),
                    order.stream().map(Expr::withoutPositions).toList(),
                    descending);
        }
    }

    /** The call's column n stands for argument n. */
    private record Bound(Spec spec, List<Expr> arguments, WindowCall call) {}

    WindowBinder(ExpressionBinder rows) {
        this.rows = rows;
        width = rows.scope().columns().size();
    }

    boolean isEmpty() {
        return calls.isEmpty();
    }

    Expr bind(Expression.Aggregate syntax, Expression.Window window) {
        boolean percentile = syntax.function().startsWith("PERCENTILE");
        if (percentile != (syntax.withinGroup().size() == 1)
                || (percentile && !window.orderBy().isEmpty())) {
            throw new ScriptError(
                    syntax.span(),
                    "Only a percentile has WITHIN GROUP, and that is its only order.",
                    "Write PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY x) OVER (…).");
        }
        if (syntax.distinct() || syntax.function().endsWith("AGG")) {
            throw new ScriptError(
                    syntax.span(),
                    (syntax.distinct() ? "DISTINCT" : syntax.function()) + " cannot be used with OVER.",
                    "Use GROUP BY, and join the result back.");
        }
        List<Order.Item> order =
                percentile ? syntax.withinGroup() : numbersInAnyOrder(syntax, window) ? List.of() : window.orderBy();
        Keys keys = Keys.over(rows);
        var spec = new Spec(
                window.partitionBy().stream().map(keys::bind).toList(),
                order.stream().map(item -> keys.bind(item.key())).toList(),
                order.stream().map(Order.Item::descending).toList());
        calls.add(bind(syntax, spec, frame(window)));
        return new Expr.Input(
                width + calls.size() - 1, calls.get(calls.size() - 1).call().type());
    }

    /** {@code ROW_NUMBER() OVER (ORDER BY 1)} is how SQL says that any order will do. */
    private static boolean numbersInAnyOrder(Expression.Aggregate syntax, Expression.Window window) {
        return syntax.function().equals("ROW_NUMBER")
                && window.orderBy().size() == 1
                && window.orderBy().get(0).key() instanceof Expression.Literal literal
                && Objects.equals(literal.value(), 1);
    }

    private Expr valueOf(Expression argument) {
        return Keys.over(rows).refuseQuotedName(rows.column(argument), argument.span());
    }

    private Bound bind(Expression.Aggregate syntax, Spec spec, WindowFrame frame) {
        if (BoundAggregate.isAggregate(syntax)) {
            var bound = BoundAggregate.of(syntax, rows);
            boolean ofRows = bound.function() == AggregateCall.Function.COUNT_ROWS;
            AggregateCall aggregate = ofRows
                    ? AggregateCall.countRows()
                    : AggregateCall.of(bound.function(), false, bound.argument().type(), 0, bound.site());
            List<Expr> arguments = ofRows ? List.of() : List.of(bound.argument());
            return new Bound(spec, arguments, WindowCall.of(aggregate, frame));
        }
        if (syntax.function().equals("LAG") || syntax.function().equals("LEAD")) {
            return offset(syntax, spec);
        }
        var function = WindowCall.Function.valueOf(syntax.function());
        return switch (function) {
            case FIRST_VALUE, LAST_VALUE -> {
                Expr value = valueOf(argument(syntax, 0, 1, 1));
                yield bound(
                        function, spec, List.of(value), frame, 0, value.type().orNull());
            }
            case PERCENTILE_CONT, PERCENTILE_DISC -> {
                Expr value = function == WindowCall.Function.PERCENTILE_CONT
                        ? BoundAggregate.number(spec.order().get(0), true, syntax)
                        : spec.order().get(0);
                yield bound(
                        function,
                        spec,
                        List.of(value),
                        frame,
                        Amounts.fraction(argument(syntax, 0, 1, 1), rows),
                        value.type().orNull());
            }
            case NTILE ->
                bound(
                        function,
                        spec,
                        List.of(),
                        frame,
                        (double) Amounts.count(argument(syntax, 0, 1, 1), 1, rows),
                        COUNT);
            default -> {
                checkArguments(syntax, 0, 0);
                yield bound(
                        function,
                        spec,
                        List.of(),
                        frame,
                        0,
                        function == WindowCall.Function.CUME_DIST || function == WindowCall.Function.PERCENT_RANK
                                ? FRACTION
                                : COUNT);
            }
        };
    }

    private Bound offset(Expression.Aggregate syntax, Spec spec) {
        List<Expr> arguments = new ArrayList<>(List.of(valueOf(argument(syntax, 0, 1, 3))));
        Type type = arguments.get(0).type().orNull();
        long distance =
                syntax.arguments().size() > 1 ? Amounts.count(syntax.arguments().get(1), 0, rows) : 1;
        long offset = syntax.function().equals("LAG") ? -distance : distance;
        syntax.arguments().stream().skip(2).forEach(fallback -> arguments.add(rows.bindAs(fallback, type)));
        return bound(WindowCall.Function.VALUE_AT, spec, arguments, WindowFrame.ofRows(offset, offset), 0, type);
    }

    private static Bound bound(
            WindowCall.Function function,
            Spec spec,
            List<Expr> arguments,
            WindowFrame frame,
            double parameter,
            Type type) {
        return new Bound(
                spec,
                arguments,
                new WindowCall(function, Plan.leading(arguments.size()), frame, parameter, null, type));
    }

    private static Expression argument(Expression.Aggregate syntax, int index, int least, int most) {
        checkArguments(syntax, least, most);
        return syntax.arguments().get(index);
    }

    private static void checkArguments(Expression.Aggregate syntax, int least, int most) {
        if (syntax.arguments().size() < least || syntax.arguments().size() > most) {
            throw new ScriptError(
                    syntax.span(),
                    syntax.function() + " has the wrong number of arguments.",
                    "Give it " + least + (most > least ? " to " + most : "") + ".");
        }
    }

    /** With ORDER BY and no ROWS, the frame ends at the current row, not at its last peer. */
    private WindowFrame frame(Expression.Window window) {
        if (window.frame().isEmpty()) {
            return WindowFrame.ofRows(-WindowFrame.UNBOUNDED, window.orderBy().isEmpty() ? WindowFrame.UNBOUNDED : 0);
        }
        var frame = WindowFrame.ofRows(
                offsetOf(window.frame().get(0)), offsetOf(window.frame().get(1)));
        if (frame.start().offset() > frame.end().offset()) {
            throw new ScriptError(
                    window.frame().get(0).span(), "This frame ends before it starts.", "Put the earlier bound first.");
        }
        return frame;
    }

    private long offsetOf(Expression.Bound bound) {
        long distance = bound.rows().map(count -> Amounts.count(count, 0, rows)).orElse(WindowFrame.UNBOUNDED);
        return bound.preceding() ? -distance : distance;
    }

    /** The input's columns and then all results. Calls over the same window share one sort. */
    RelNode build(RelNode input, Site site) {
        Map<Spec, List<Integer>> bySpec = IntStream.range(0, calls.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        call -> calls.get(call).spec().withoutPositions(), LinkedHashMap::new, Collectors.toList()));
        Map<Integer, Integer> columnOfCall = new TreeMap<>();
        RelNode plan = input;
        for (List<Integer> numbers : bySpec.values()) {
            var projector = new Projector(plan);
            Spec spec = calls.get(numbers.get(0)).spec();
            List<Integer> partitionBy =
                    spec.partitionBy().stream().map(projector::add).toList();
            List<Plan.SortKey> order = IntStream.range(0, spec.order().size())
                    .mapToObj(key -> projector.sortKey(
                            spec.order().get(key), spec.descending().get(key)))
                    .toList();
            List<WindowCall> functions = Plan.select(calls, numbers).stream()
                    .map(bound -> bound.call()
                            .remap(argument -> projector.add(bound.arguments().get(argument))))
                    .toList();
            plan = WindowRel.over(projector.build(), partitionBy, order, functions, site);
            int firstResult = Algebra.width(plan) - numbers.size();
            numbers.forEach(number -> columnOfCall.put(number, firstResult + numbers.indexOf(number)));
        }
        return Algebra.pick(
                plan,
                Stream.concat(Plan.leading(width).stream(), columnOfCall.values().stream())
                        .toList());
    }
}
