package dev.tarn.planner.explain;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Spells the operations that SQL writes in another way than C#. */
final class SqlSpelling {
    private SqlSpelling() {}

    /** An operation's text, and whether it needs parentheses inside another. */
    record Spelled(String text, boolean isLoose) {}

    static Optional<Spelled> of(Expr.Apply apply, ExprPrinter inner) {
        IntFunction<String> at = operand -> inner.nested(apply.operand(operand));
        return Optional.ofNullable(
                switch (apply.op()) {
                    case EQUAL, NOT_EQUAL -> loose(equality(apply, at));
                    case AND, OR -> loose(join(apply, 0, inner::nested, " " + apply.op() + " "));
                    case NOT -> loose("NOT " + at.apply(0));
                    case CONCAT -> loose(join(apply, 0, inner::nested, " || "));
                    case IN -> loose(at.apply(0) + " IN (" + join(apply, 1, inner::print, ", ") + ")");
                    case COALESCE ->
                        isTest(apply)
                                ? loose(at.apply(0)
                                        + (((Expr.Constant) apply.operand(1)).bits() == 0
                                                ? " IS TRUE"
                                                : " IS NOT FALSE"))
                                : closed("coalesce(" + join(apply, 0, inner::print, ", ") + ")");
                    case CONDITIONAL ->
                        closed("CASE WHEN " + inner.print(apply.operand(0)) + " THEN " + inner.print(apply.operand(1))
                                + " ELSE " + inner.print(apply.operand(2)) + " END");
                    case CAST ->
                        closed("CAST(" + inner.print(apply.operand(0)) + " AS " + SqlTypes.nameOf(apply.type()) + ")");
                    default -> null;
                });
    }

    static Optional<String> of(Expr.Constant constant) {
        if (constant.absent()) {
            return Optional.of("NULL");
        }
        return switch (constant.type().kind()) {
            case BOOL -> Optional.of(Boolean.toString(constant.bits() != 0));
            case STRING -> {
                String quoted = Excerpts.quote(constant.text());
                yield Optional.of("'" + quoted.substring(1, quoted.length() - 1).replace("'", "''") + "'");
            }
            default -> Optional.empty();
        };
    }

    private static Spelled loose(String text) {
        return new Spelled(text, true);
    }

    private static Spelled closed(String text) {
        return new Spelled(text, false);
    }

    private static String join(Expr.Apply apply, int from, Function<Expr, String> printer, String separator) {
        return apply.operands().stream().skip(from).map(printer).collect(Collectors.joining(separator));
    }

    private static boolean isTest(Expr.Apply coalesce) {
        return coalesce.type().kind() == Kind.BOOL
                && coalesce.operands().size() == 2
                && coalesce.operand(1) instanceof Expr.Constant constant
                && !constant.absent();
    }

    /** One that is never null takes null for a value, as C#'s does. */
    private static String equality(Expr.Apply apply, IntFunction<String> at) {
        boolean isEqual = apply.op() == Op.EQUAL;
        if (!apply.type().nullable() && apply.operand(1) instanceof Expr.Constant constant && constant.absent()) {
            return at.apply(0) + (isEqual ? " IS NULL" : " IS NOT NULL");
        }
        long nullable = apply.type().nullable()
                ? 0
                : apply.operands().stream()
                        .filter(operand -> !(operand instanceof Expr.Constant)
                                && operand.type().nullable())
                        .count();
        return at.apply(0)
                + (isEqual
                        ? (nullable == 2 ? " IS NOT DISTINCT FROM " : " = ")
                        : nullable > 0 ? " IS DISTINCT FROM " : " <> ")
                + at.apply(1);
    }
}
