package dev.tarn.functions.sql.logic;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Kind;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Invocation;
import java.util.List;
import java.util.Map;

/** Spark's short forms of CASE and IS NULL. */
public final class SparkConditionals {
    private static final Map<String, String> SAME_AS =
            Map.of("isnull", "$is_null", "isnotnull", "$is_not_null", "equal_null", "$is_not_distinct");

    private static final Argument ZERO = Argument.literal(Expr.Constant.of(Kind.INT, 0));

    private SparkConditionals() {}

    @SqlFunction(
            value = {
                "BOOLEAN equal_null(ANY left, ANY right)",
                "BOOLEAN isnotnull(ANY value)",
                "BOOLEAN isnull(ANY value)"
            },
            doc = "`IS NOT DISTINCT FROM`, `IS NOT NULL` and `IS NULL`.")
    public static Expr test(Invocation call) {
        return call.binder().call(requireNonNull(SAME_AS.get(call.name())), call.arguments());
    }

    @SqlFunction(
            value = {"ANY nullifzero(ANY value)", "ANY zeroifnull(ANY value)"},
            doc = "`nullif(value, 0)` and `coalesce(value, 0)`.")
    public static Expr zero(Invocation call) {
        return call.binder()
                .call(
                        call.name().equals("zeroifnull") ? "coalesce" : "nullif",
                        List.of(call.arguments().get(0), ZERO));
    }

    @SqlFunction(value = "DOUBLE nanvl(DOUBLE value, DOUBLE otherwise)", doc = "The first argument, unless it is NaN.")
    public static Expr unlessNan(Invocation call) {
        return Logic.once(
                Argument.of(call.operand(0)),
                call.binder(),
                value -> call.call("$case", call.call("isnan", value.value()), call.operand(1), value.value()));
    }

    @SqlFunction(value = "ANY try_divide(ANY left, ANY right)", doc = "The quotient, or null if the divisor is 0.")
    public static Expr divide(Invocation call) {
        Expr divisor = call.binder().call("nullif", List.of(call.arguments().get(1), ZERO));
        return call.binder().call("/", List.of(call.arguments().get(0), Argument.of(divisor)));
    }
}
