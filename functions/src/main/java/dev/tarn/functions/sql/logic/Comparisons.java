package dev.tarn.functions.sql.logic;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The comparisons, BETWEEN and IN. */
public final class Comparisons {
    private static final Map<String, Op> OPS = Map.of(
            "=",
            Op.EQUAL,
            "<>",
            Op.NOT_EQUAL,
            "<",
            Op.LESS,
            "<=",
            Op.LESS_OR_EQUAL,
            ">",
            Op.GREATER,
            ">=",
            Op.GREATER_OR_EQUAL,
            "$is_not_distinct",
            Op.EQUAL,
            "$is_distinct",
            Op.NOT_EQUAL);

    private Comparisons() {}

    @SqlFunction(
            value = {
                "BOOLEAN =(ANY left, ANY right)",
                "BOOLEAN <>(ANY left, ANY right)",
                "BOOLEAN <(ANY left, ANY right)",
                "BOOLEAN <=(ANY left, ANY right)",
                "BOOLEAN >(ANY left, ANY right)",
                "BOOLEAN >=(ANY left, ANY right)"
            },
            doc =
                    "Compares two values. NaN equals itself and is the greatest number, and so is a null inside a list or a struct.")
    public static Expr compare(Invocation call) {
        Op op = requireNonNull(OPS.get(call.name()));
        Type type = Comparands.typeOf(call.arguments(), op == Op.EQUAL || op == Op.NOT_EQUAL);
        return compare(call.binder(), op, Comparands.convert(call.binder(), call.operands(), type));
    }

    @SqlFunction({"BOOLEAN $is_distinct(ANY left, ANY right)", "BOOLEAN $is_not_distinct(ANY left, ANY right)"})
    public static Expr distinguish(Invocation call) {
        Op op = requireNonNull(OPS.get(call.name()));
        List<Expr> pair = Comparands.convert(call.binder(), call.operands(), Comparands.typeOf(call.arguments(), true));
        if (pair.stream().anyMatch(Logic::isNullConstant)) {
            return Logic.testNull(op, pair.get(Logic.isNullConstant(pair.get(0)) ? 1 : 0));
        }
        return new Expr.Apply(op, Type.BOOL, ordered(call.binder(), pair));
    }

    @SqlFunction("BOOLEAN $between(ANY value, ANY low, ANY high)")
    public static Expr between(Invocation call) {
        Binder binder = call.binder();
        Type type = Comparands.typeOf(call.arguments(), false);
        return Logic.once(
                call.arguments().get(0),
                binder,
                value -> Logic.connect(
                        Op.AND,
                        List.of(
                                compare(
                                        binder,
                                        Op.GREATER_OR_EQUAL,
                                        Comparands.convert(binder, List.of(value.value(), call.operand(1)), type)),
                                compare(
                                        binder,
                                        Op.LESS_OR_EQUAL,
                                        Comparands.convert(binder, List.of(value.value(), call.operand(2)), type)))));
    }

    @SqlFunction("BOOLEAN $in(ANY value, ANY candidate...)")
    public static Expr in(Invocation call) {
        Binder binder = call.binder();
        List<Expr> all = Comparands.convert(binder, call.operands(), Comparands.typeOf(call.arguments(), true));
        Map<Boolean, List<Expr>> byConstancy = all.stream()
                .skip(1)
                .distinct()
                .collect(Collectors.partitioningBy(candidate -> candidate instanceof Expr.Constant constant
                        && !constant.absent()
                        && !constant.type().kind().hasEqualForms()));
        return Logic.once(Argument.of(all.get(0)), binder, value -> {
            List<Expr> tests = new ArrayList<>();
            List<Expr> members = new ArrayList<>(List.of(value.value()));
            members.addAll(requireNonNull(byConstancy.get(true)));
            if (members.size() > 1) {
                tests.add(
                        members.size() == 2
                                ? compare(binder, Op.EQUAL, members)
                                : new Expr.Apply(
                                        Op.IN, Logic.conditionOver(List.of(value.value())), ordered(binder, members)));
            }
            requireNonNull(byConstancy.get(false))
                    .forEach(other -> tests.add(compare(binder, Op.EQUAL, List.of(value.value(), other))));
            return Logic.connect(Op.OR, tests);
        });
    }

    private static Expr compare(Binder binder, Op op, List<Expr> pair) {
        if (pair.stream().anyMatch(Logic::isNullConstant)) {
            return Expr.Constant.nullOf(Type.BOOL);
        }
        Type type = Logic.conditionOver(pair);
        if (treatsNanRightly(op, pair.get(0), pair.get(1))) {
            return new Expr.Apply(op, type, pair);
        }
        // With a number on the other side, the opposite comparison is such a one.
        return pair.stream().anyMatch(Comparisons::isRealNumber)
                ? new Expr.Apply(Op.NOT, type, new Expr.Apply(opposite(op), type, pair))
                : new Expr.Apply(op, type, ordered(binder, pair));
    }

    private static Op opposite(Op inequality) {
        return switch (inequality) {
            case LESS -> Op.GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> Op.GREATER;
            case GREATER -> Op.LESS_OR_EQUAL;
            default -> Op.LESS;
        };
    }

    /** A plain comparison with NaN is false, which is right where only a number could make it true. Statistics can prune by it. */
    private static boolean treatsNanRightly(Op op, Expr left, Expr right) {
        return switch (op) {
            case LESS, LESS_OR_EQUAL -> isRealNumber(right);
            case GREATER, GREATER_OR_EQUAL -> isRealNumber(left);
            default -> isRealNumber(left) || isRealNumber(right);
        };
    }

    private static boolean isRealNumber(Expr value) {
        return value instanceof Expr.Constant constant
                && constant.type().kind().isFloating()
                && !Double.isNaN(((Number) requireNonNull(Boxing.valueOf(constant))).doubleValue());
    }

    private static List<Expr> ordered(Binder binder, List<Expr> values) {
        return values.stream().map(value -> SqlOrder.ordered(binder, value)).toList();
    }
}
