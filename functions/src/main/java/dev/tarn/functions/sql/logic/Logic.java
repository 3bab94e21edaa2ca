package dev.tarn.functions.sql.logic;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.Invocation;
import java.util.List;
import java.util.function.Function;

/** Three-valued logic, and the tests for null. */
public final class Logic {
    private static final Expr FALSE = Expr.Constant.of(false);

    private Logic() {}

    @SqlFunction({"BOOLEAN $and(ANY condition...)", "BOOLEAN $or(ANY condition...)"})
    public static Expr connect(Invocation call) {
        return connect(
                call.name().equals("$and") ? Op.AND : Op.OR,
                call.operands().stream()
                        .map(operand -> call.binder().cast(operand, Type.BOOL))
                        .toList());
    }

    static Expr connect(Op op, List<Expr> conditions) {
        return conditions.size() == 1 ? conditions.get(0) : new Expr.Apply(op, conditionOver(conditions), conditions);
    }

    @SqlFunction("BOOLEAN $not(ANY condition)")
    public static Expr not(Invocation call) {
        Expr condition = call.binder().cast(call.operand(0), Type.BOOL);
        if (condition instanceof Expr.Constant constant) {
            return constant.absent() ? constant : Expr.Constant.of(constant.bits() == 0);
        }
        return new Expr.Apply(Op.NOT, condition.type(), condition);
    }

    @SqlFunction("BOOLEAN $is_true(ANY condition)")
    public static Expr isTrue(Invocation call) {
        return Conditionals.orElse(call.binder().cast(call.operand(0), Type.BOOL), FALSE);
    }

    @SqlFunction("BOOLEAN $is_false(ANY condition)")
    public static Expr isFalse(Invocation call) {
        return Conditionals.orElse(not(call), FALSE);
    }

    @SqlFunction({"BOOLEAN $is_null(ANY value)", "BOOLEAN $is_not_null(ANY value)"})
    public static Expr isNull(Invocation call) {
        return testNull(call.name().equals("$is_null") ? Op.EQUAL : Op.NOT_EQUAL, call.operand(0));
    }

    static Expr testNull(Op op, Expr value) {
        if (value instanceof Expr.Constant || !value.type().nullable()) {
            return Expr.Constant.of(isNullConstant(value) == (op == Op.EQUAL));
        }
        return new Expr.Apply(op, Type.BOOL, value, Expr.Constant.nullOf(value.type()));
    }

    static boolean isNullConstant(Expr value) {
        return value instanceof Expr.Constant constant && constant.absent();
    }

    static boolean mayBeNull(Expr value) {
        return value instanceof Expr.Constant constant
                ? constant.absent()
                : value.type().nullable();
    }

    /** The type of a condition that is null if an operand is. */
    static Type conditionOver(List<Expr> operands) {
        return Type.BOOL.withNullable(
                operands.stream().anyMatch(operand -> operand.type().nullable()));
    }

    /** For an argument that is used twice, and must be the same both times even if it is random. */
    static Expr once(Argument argument, Binder binder, Function<Argument, Expr> use) {
        if (!argument.value().applies(Expr.Apply::mayVary)) {
            return use.apply(argument);
        }
        var local = new Expr.Local("once" + binder.site().start(), argument.type());
        Expr body = use.apply(Argument.of(local));
        return new Expr.Apply(Op.LET, body.type(), local, argument.value(), body);
    }
}
