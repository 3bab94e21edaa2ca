package dev.tarn.functions.sql.nested;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.runtime.Footprint;
import dev.tarn.core.runtime.Lambda;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.Coercion;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions that call a lambda for each element. */
public final class ListLambdas {
    private ListLambdas() {}

    @SqlFunction(
            value =
                    "ANY[] list_transform|list_apply|array_transform|array_apply|apply|transform(ANY[] list, LAMBDA function)",
            doc = "What `lambda x: …` gives for each element. A second parameter is its place.")
    public static Expr transform(Invocation call) {
        Expr lambda = call.lambda(1, List.of(call.type(0).element(), Type.LONG), UnaryOperator.identity());
        return call.binder().kernel("$transform", Type.listOf(resultOf(lambda)), call.operand(0), lambda);
    }

    @SqlFunction("ANY $transform(ANY[] list, ANY function)")
    public static List<@Nullable Object> transform(List<?> list, Lambda function) {
        List<@Nullable Object> results = Footprint.filling(new ArrayList<>());
        for (Object element : list) {
            results.add(function.call(element, results.size() + 1L));
        }
        return results;
    }

    @SqlFunction(
            value = "T[] list_filter|array_filter|filter(T[] list, LAMBDA condition)",
            doc = "The elements for which the lambda is true. A second parameter is the place.")
    public static Expr filter(Invocation call) {
        return call.call("$filter", call.operand(0), condition(call));
    }

    @SqlFunction("T[] $filter(T[] list, ANY condition)")
    public static List<@Nullable Object> filter(List<?> list, Lambda condition) {
        List<@Nullable Object> kept = new ArrayList<>();
        long place = 0;
        for (Object element : list) {
            if (Objects.equals(condition.call(element, ++place), true)) {
                kept.add(element);
            }
        }
        return kept;
    }

    @SqlFunction(
            value = "BOOLEAN any_match(ANY[] list, LAMBDA condition)",
            doc = "The `OR` of what the lambda gives for each element.")
    public static Expr anyMatch(Invocation call) {
        return call.call("$settles", call.operand(0), condition(call), Expr.Constant.of(true));
    }

    @SqlFunction(
            value = "BOOLEAN all_match|forall(ANY[] list, LAMBDA condition)",
            doc = "The `AND` of what the lambda gives for each element.")
    public static Expr allMatch(Invocation call) {
        return call.call("$settles", call.operand(0), condition(call), Expr.Constant.of(false));
    }

    @SqlFunction("BOOLEAN $settles(ANY[] list, ANY condition, BOOLEAN decisive)")
    public static @Nullable Boolean settles(List<?> list, Lambda condition, boolean decisive) {
        boolean unknown = false;
        long place = 0;
        for (Object element : list) {
            Object answer = condition.call(element, ++place);
            if (Objects.equals(answer, decisive)) {
                return decisive;
            }
            unknown |= answer == null;
        }
        return unknown ? null : !decisive;
    }

    private static Expr condition(Invocation call) {
        return call.lambda(
                1,
                List.of(call.type(0).element(), Type.LONG),
                body -> call.binder().cast(body, Type.BOOL));
    }

    @SqlFunction(
            value = {
                "ANY list_reduce|array_reduce|reduce(ANY[] list, LAMBDA function)",
                "ANY list_reduce|array_reduce|reduce(ANY[] list, LAMBDA function, ANY initial)",
                "ANY reduce|aggregate(ANY[] list, ANY initial, LAMBDA function)"
            },
            doc = "Folds the list with `lambda total, x: …`, from the initial value or the first element.")
    public static Expr reduce(Invocation call) {
        Binder binder = call.binder();
        int function = call.arguments().get(1).lambda() == null ? 2 : 1;
        Type element = call.type(0).element();
        boolean hasInitial = call.operands().size() > 2;
        Type first = hasInitial && call.type(3 - function).kind() != Kind.UNKNOWN ? call.type(3 - function) : element;
        // The total must hold both what it starts as and what the lambda makes of that.
        Type next = resultOf(call.lambda(function, List.of(first, element, Type.LONG), UnaryOperator.identity()));
        Type total = Coercion.common(first, next).orElse(next);
        Expr lambda = call.lambda(function, List.of(total, element, Type.LONG), body -> binder.cast(body, total));
        if (hasInitial) {
            return binder.kernel(
                    "$fold", total, call.operand(0), lambda, binder.cast(call.operand(3 - function), total));
        }
        Argument.LambdaBody same = new Identity();
        Expr conversion = new Invocation(binder, call.name(), List.of(Argument.ofLambda(same)), List.of())
                .lambda(0, List.of(element), body -> binder.cast(body, total));
        return binder.kernel("$reduce", total, call.operand(0), lambda, conversion);
    }

    private static final class Identity implements Argument.LambdaBody {
        @Override
        public int parameterCount() {
            return 1;
        }

        @Override
        public Expr over(List<Expr> parameters) {
            return parameters.get(0);
        }
    }

    @SqlFunction("ANY $fold(ANY[] list, ANY function, ANY initial)")
    public static @Nullable Object fold(List<?> list, Lambda function, @Nullable Object initial) {
        return foldFrom(0, list, function, initial);
    }

    @SqlFunction("ANY $reduce(ANY[] list, ANY function, ANY conversion)")
    public static @Nullable Object reduce(List<?> list, Lambda function, Lambda conversion) {
        if (list.isEmpty()) {
            throw SqlErrors.invalid("An empty list cannot be reduced.", "Give an initial value as the last argument.");
        }
        return foldFrom(1, list, function, conversion.call(new Object[] {list.get(0)}));
    }

    private static @Nullable Object foldFrom(int start, List<?> list, Lambda function, @Nullable Object initial) {
        Object total = initial;
        for (int index = start; index < list.size(); index++) {
            total = function.call(total, list.get(index), index + 1L);
        }
        return total;
    }

    private static Type resultOf(Expr lambda) {
        return lambda.type().arguments().get(lambda.type().arguments().size() - 1);
    }
}
