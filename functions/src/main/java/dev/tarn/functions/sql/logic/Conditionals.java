package dev.tarn.functions.sql.logic;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.core.runtime.Lambda;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CASE and its relatives. Each works out only the branch that it takes. */
public final class Conditionals {
    private Conditionals() {}

    @SqlFunction("ANY $case(ANY part...)")
    public static Expr choose(Invocation call) {
        List<Argument> parts = call.arguments();
        // The type is found from ELSE first, which matters to literals.
        List<Argument> results = new ArrayList<>(List.of(parts.get(parts.size() - 1)));
        for (int index = 1; index < parts.size(); index += 2) {
            results.add(parts.get(index));
        }
        List<Expr> values = call.binder().unify(results);
        Expr chosen = values.get(0);
        for (int branch = values.size() - 1; branch > 0; branch--) {
            chosen = conditional(call.call("$is_true", call.operand(2 * branch - 2)), values.get(branch), chosen);
        }
        return chosen;
    }

    @SqlFunction(
            value = {"ANY if|iff(ANY condition, ANY then, ANY otherwise)", "ANY if(ANY condition, ANY then)"},
            doc = "The second argument if the condition is true, and otherwise the third, or null.")
    public static Expr ifThen(Invocation call) {
        List<Argument> parts = new ArrayList<>(call.arguments());
        parts.add(Argument.of(Expr.Constant.nullOf(Type.UNKNOWN)));
        return call.binder().call("$case", parts.subList(0, 3));
    }

    @SqlFunction(
            value = "ANY nvl2(ANY value, ANY then, ANY otherwise)",
            doc = "The second argument if the first is not null, and otherwise the third.")
    public static Expr ifPresent(Invocation call) {
        return call.binder()
                .call(
                        "$case",
                        List.of(
                                Argument.of(call.call("$is_not_null", call.operand(0))),
                                call.arguments().get(1),
                                call.arguments().get(2)));
    }

    @SqlFunction(
            value = {"ANY coalesce(ANY value...)", "ANY ifnull|nvl(ANY value, ANY otherwise)"},
            doc = "The first argument that is not null.")
    public static Expr coalesce(Invocation call) {
        List<Expr> values = call.binder().unify(call.arguments());
        Expr chosen = values.get(values.size() - 1);
        for (int index = values.size() - 2; index >= 0; index--) {
            chosen = orElse(values.get(index), chosen);
        }
        return chosen;
    }

    @SqlFunction(
            value = "ANY nullif(ANY value, ANY unwanted)",
            doc = "Null if the arguments are equal, and otherwise the first.")
    public static Expr nullIf(Invocation call) {
        return Logic.once(
                call.arguments().get(0),
                call.binder(),
                value -> conditional(
                        call.call(
                                "$is_true",
                                call.binder()
                                        .call(
                                                "=",
                                                List.of(value, call.arguments().get(1)))),
                        Expr.Constant.nullOf(value.type()),
                        value.value()));
    }

    @SqlFunction(value = "VARCHAR typeof(ANY value)", doc = "The name of the value's type.")
    public static Expr typeOf(Invocation call) {
        return Expr.Constant.of(SqlTypes.nameOf(call.type(0)).replaceAll("(?<![\\w\"])NULL(?=$|[\\[,)])", "\"NULL\""));
    }

    @SqlFunction(
            value = "NULL error|fail|raise_error(VARCHAR message)",
            doc = "Fails the query with the message.",
            random = true)
    public static @Nullable Object fail(Bytes message) {
        throw SqlErrors.invalid("The query raised an error: " + Excerpts.quote(message.toString()) + ".", "");
    }

    @SqlFunction(value = "ANY try(LAMBDA value)", doc = "The value, or null if working it out fails.")
    public static Expr attempt(Invocation call) {
        Expr value = requireNonNull(call.arguments().get(0).lambda()).over(List.of());
        if (!value.applies(Expr.Apply::mayThrow)) {
            return value;
        }
        Expr body = new Expr.Apply(Op.RETURN, Type.of(Kind.VOID), value);
        return call.binder()
                .kernel("$try", value.type(), new Expr.Apply(Op.LAMBDA, Type.ofClass("Func", value.type()), body));
    }

    @SqlFunction("ANY $try(ANY work)")
    public static @Nullable Object attempt(Lambda work) {
        try {
            return work.call();
        } catch (EvaluationException failure) {
            if (!failure.isCatchable()) {
                throw failure;
            }
            return null;
        }
    }

    private static Expr conditional(Expr condition, Expr then, Expr otherwise) {
        if (condition instanceof Expr.Constant constant) {
            return constant.bits() != 0 ? then : otherwise;
        }
        Type type = then.type()
                .withNullable(then.type().nullable() || otherwise.type().nullable());
        return new Expr.Apply(Op.CONDITIONAL, type, condition, then, otherwise);
    }

    /** The two are of one type. */
    static Expr orElse(Expr value, Expr otherwise) {
        if (!Logic.mayBeNull(value) || Logic.isNullConstant(otherwise)) {
            return value;
        }
        return Logic.isNullConstant(value)
                ? otherwise
                : new Expr.Apply(Op.COALESCE, otherwise.type(), value, otherwise);
    }
}
