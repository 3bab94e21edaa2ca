package dev.tarn.planner.physical;

import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.UserOperation;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Takes the foreign expressions out of filters and projections, into operators that hand them whole batches. Each is all of
 * a value or a condition as the script wrote it, so no guard is left behind.
 */
final class ForeignCalls {
    private final List<PlanNode.Operation> operations = new ArrayList<>();
    private List<Type> schema;

    private ForeignCalls(List<Type> input) {
        schema = input;
    }

    static List<PlanNode.Operation> extract(List<Type> input, List<PlanNode.Operation> steps) {
        var calls = new ForeignCalls(input);
        for (PlanNode.Operation step : steps) {
            if (step instanceof PlanNode.Filter filter) {
                calls.filter(filter.condition());
            } else {
                calls.project(((PlanNode.Project) step).values());
            }
        }
        return calls.operations;
    }

    private void filter(Expr condition) {
        List<Type> before = schema;
        operations.add(new PlanNode.Filter(evaluated(List.of(condition)).get(0)));
        if (schema.size() > before.size()) {
            project(Plan.columnsOf(before));
        }
    }

    private void project(List<Expr> values) {
        operations.add(new PlanNode.Project(evaluated(values)));
        schema = values.stream().map(Expr::type).toList();
    }

    /** Adds a column for each foreign expression in the values, and returns them over those. */
    private List<Expr> evaluated(List<Expr> values) {
        if (values.stream().noneMatch(value -> value.contains(Expr::isForeign))) {
            return values;
        }
        List<Expr.Apply> calls = new ArrayList<>();
        values.forEach(value -> collect(value, calls));
        List<Expr> computed = calls.stream()
                .flatMap(call -> call.operands().stream())
                .filter(Expr.Apply.class::isInstance)
                .distinct()
                .toList();
        int width = schema.size();
        if (!computed.isEmpty()) {
            project(Stream.concat(Plan.columnsOf(schema).stream(), computed.stream())
                    .toList());
        }
        List<Expr> overColumns = calls.stream()
                .<Expr>map(call -> call.withOperands(operand -> operand instanceof Expr.Apply
                        ? new Expr.Input(width + computed.indexOf(operand), operand.type())
                        : operand))
                .toList();
        var operation = new UserOperation(
                UserOperation.Role.EVALUATE,
                new Expr.Apply(Op.TUPLE, Type.OBJECT, overColumns),
                0,
                List.of(),
                calls.stream()
                        .map(call -> new Field(((Detail.Foreign) call.detail()).text(), call.type()))
                        .toList(),
                List.of(),
                Map.of());
        int first = schema.size();
        operations.add(new PlanNode.User(operation, List.of()));
        schema = operation.schemaOver(schema);
        return values.stream().map(value -> replaced(value, calls, first)).toList();
    }

    private static void collect(Expr part, List<Expr.Apply> calls) {
        if (part instanceof Expr.Apply apply && !calls.contains(apply)) {
            if (apply.isForeign()) {
                calls.add(apply);
            } else {
                apply.operands().forEach(operand -> collect(operand, calls));
            }
        }
    }

    private static Expr replaced(Expr part, List<Expr.Apply> calls, int first) {
        if (!(part instanceof Expr.Apply apply)) {
            return part;
        }
        return apply.isForeign()
                ? new Expr.Input(first + calls.indexOf(apply), apply.type())
                : apply.withOperands(operand -> replaced(operand, calls, first));
    }
}
