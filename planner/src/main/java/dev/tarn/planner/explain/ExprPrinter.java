package dev.tarn.planner.explain;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.Library;
import dev.tarn.core.function.SqlLibrary;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.core.value.Failures;
import dev.tarn.core.value.SqlFormatter;
import dev.tarn.core.value.UnixTimes;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Spells expressions as SQL or C# does, with the names that their columns have. */
record ExprPrinter(List<String> names, boolean isSql, int levelsLeft) {
    /** No one reads further, and each level copies the text of all below it. */
    private static final int MOST_LEVELS = 100;

    /** Operators that are members of their types, by those members' names. */
    private static final Map<String, String> SYMBOLS = Map.of(
            "op_Addition",
            "+",
            "op_Subtraction",
            "-",
            "op_Multiply",
            "*",
            "op_Division",
            "/",
            "op_Modulus",
            "%",
            "op_Like",
            "LIKE");

    ExprPrinter(List<String> names, boolean isSql) {
        this(names, isSql, MOST_LEVELS);
    }

    String print(Expr expression) {
        return inSql(expression).map(SqlSpelling.Spelled::text).orElseGet(() -> asInBoth(expression));
    }

    private Optional<SqlSpelling.Spelled> inSql(Expr expression) {
        return isSql && levelsLeft > 0 && expression instanceof Expr.Apply apply
                ? SqlSpelling.of(apply, inner())
                : Optional.empty();
    }

    private ExprPrinter inner() {
        return new ExprPrinter(names, isSql, levelsLeft - 1);
    }

    /** What SQL has no spelling of its own for is as in C#. */
    private String asInBoth(Expr expression) {
        if (expression instanceof Expr.Input input) {
            return names.get(input.index());
        }
        if (expression instanceof Expr.Constant constant) {
            return (isSql ? SqlSpelling.of(constant) : Optional.<String>empty()).orElseGet(() -> constant(constant));
        }
        if (expression instanceof Expr.Local local) {
            return local.name();
        }
        var apply = (Expr.Apply) expression;
        if (apply.op() == Op.LAMBDA) {
            return "a lambda";
        }
        if (levelsLeft == 0) {
            return "…";
        }
        List<String> operands = apply.operands().stream().map(inner()::nested).toList();
        if (isInfix(apply)) {
            String symbol = symbolOf(apply).orElse(apply.op().symbol());
            return apply.op() == Op.CONDITIONAL
                    ? operands.get(0) + " ? " + operands.get(1) + " : " + operands.get(2)
                    : String.join(" " + symbol + " ", operands);
        }
        // The message of a broken constraint would bury the plan.
        if (apply.detail() instanceof Detail.Function kernel
                && SqlLibrary.find(kernel).names().contains("$violation")) {
            return "fail";
        }
        return switch (apply.op()) {
            case CAST -> "(" + apply.type() + ")" + operands.get(0);
            case KEY, STASH, UNSTASH -> operands.get(0);
            case NEGATE, NOT, COMPLEMENT -> apply.op().symbol() + operands.get(0);
            case USER_CALL ->
                apply.detail() instanceof Detail.Foreign foreign
                        ? foreign.text()
                        : ((Detail.UserMember) apply.detail()).spell(operands);
            case CALL, RANDOM_CALL ->
                apply.detail() instanceof Detail.Function kernel
                        ? SqlLibrary.find(kernel).spell(operands, apply.type())
                        : Library.find((Detail.LibraryMember) apply.detail()).spell(operands);
            default -> apply.op().symbol() + "(" + String.join(", ", operands) + ")";
        };
    }

    /** As {@link #print}, but safe to put inside another expression. */
    String nested(Expr expression) {
        SqlSpelling.Spelled spelled = inSql(expression)
                .orElseGet(() -> new SqlSpelling.Spelled(
                        asInBoth(expression), expression instanceof Expr.Apply apply && isInfix(apply)));
        return spelled.isLoose() ? "(" + spelled.text() + ")" : spelled.text();
    }

    private static boolean isInfix(Expr.Apply apply) {
        return apply.op() == Op.CONDITIONAL
                || EnumSet.range(Op.ADD, Op.COALESCE).contains(apply.op())
                || symbolOf(apply).isPresent();
    }

    private static Optional<String> symbolOf(Expr.Apply apply) {
        if (apply.detail() instanceof Detail.Function kernel) {
            return SqlLibrary.find(kernel).names().stream()
                    .map(name -> name.replace("$", ""))
                    .filter(symbol -> apply.operands().size() == 2 && !Character.isLetter(symbol.charAt(0)))
                    .findFirst();
        }
        return apply.detail() instanceof Detail.LibraryMember member
                        && apply.operands().size() == 2
                ? Optional.ofNullable(SYMBOLS.get(member.name()))
                : Optional.empty();
    }

    private static boolean isOnlyInSql(Type type) {
        return EnumSet.range(Kind.DATE, Kind.UNKNOWN).contains(type.kind())
                || type.arguments().stream().anyMatch(ExprPrinter::isOnlyInSql);
    }

    private static String constant(Expr.Constant constant) {
        Kind kind = constant.type().kind();
        if (!constant.absent() && isOnlyInSql(constant.type())) {
            String text = Excerpts.quote(SqlFormatter.textOf(constant, ZoneOffset.UTC));
            String bare = text.substring(1, text.length() - 1);
            return kind.isFixedDecimal() || !constant.type().arguments().isEmpty()
                    ? bare
                    : kind.keyword() + " '" + bare + "'";
        }
        return kind == Kind.DATE_TIME && !constant.absent()
                ? UnixTimes.appendIso(new Bytes(), constant.bits()).toString().replace("T00:00:00", "")
                : Failures.show(Boxing.valueOf(constant));
    }
}
