package dev.tarn.executor.expr;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.Locale;

/** C#'s built-in operators. */
record Operators(Translator translator, JavaSource source) {
    private static final String UINT_MASK = " & 0xFFFFFFFFL";

    Value translate(Expr.Apply apply) {
        Type operandType = apply.operand(0).type();
        boolean testsNull = apply.lastOperand() instanceof Expr.Constant constant && constant.absent();
        boolean equality = apply.op() == Op.EQUAL || apply.op() == Op.NOT_EQUAL;
        String negation = apply.op() == Op.NOT_EQUAL ? "!" : "";
        boolean isThreeValued = apply.type().nullable() && apply.op().isComparison();
        if (equality && testsNull && !isThreeValued) {
            return condition(negation + translator.translate(apply.operand(0)).isNull());
        }
        List<Value> operands = apply.operands().stream()
                .map(Translator.staysPlain(operandType) ? translator::plain : translator::boxed)
                .toList();
        Value left = operands.get(0);
        Value right = operands.get(operands.size() - 1);
        if (apply.mayThrow()) {
            source.enter(apply.site());
        }
        if (isThreeValued) {
            return translator.lifted(
                    apply.type(),
                    operands,
                    equality
                            ? negation + "(" + equal(operandType, left, right) + ")"
                            : compare(operandType, apply.op().symbol(), left, right));
        }
        return switch (apply.op()) {
            case EQUAL, NOT_EQUAL ->
                condition(negation + "(" + left.isNull() + " == " + right.isNull() + " && "
                        + equal(operandType, left, right) + ")");
            case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                condition("!" + Value.anyNull(operands) + " && "
                        + compare(operandType, apply.op().symbol(), left, right));
            default ->
                operandType.kind() == Kind.BOOL && (apply.op() == Op.BIT_AND || apply.op() == Op.BIT_OR)
                        ? threeValued(apply, left, right)
                        : translator.lifted(apply.type(), operands, arithmetic(apply, left.code(), right.code()));
        };
    }

    private Value condition(String code) {
        return Value.notNull(source.local(JavaType.BOOLEAN, code));
    }

    private static String equal(Type type, Value left, Value right) {
        if (left.isBoxed()) {
            return "Values.equal(" + left.code() + ", " + right.code() + ")";
        }
        if (type.kind() == Kind.DECIMAL || type.kind() == Kind.INTERVAL) {
            return "(" + left.isNull() + " || " + compare(type, "==", left, right) + ")";
        }
        return type.kind().width() == 0
                ? left.code() + ".matches(" + right.code() + ".array(), 0, " + right.code() + ".length())"
                : compare(type, "==", left, right);
    }

    private static String compare(Type type, String symbol, Value left, Value right) {
        String pair = "(" + left.code() + ", " + right.code() + ") " + symbol + " 0";
        if (left.isBoxed()) {
            return "Values.KEY_ORDER.compare" + pair;
        }
        return switch (type.kind()) {
            case ULONG -> "Long.compareUnsigned" + pair;
            case DECIMAL -> Decimals.class.getName() + ".compare" + pair;
            case DATE_TIME -> DateTimes.class.getName() + ".compare" + pair;
            case INTERVAL -> Interval.class.getName() + ".compare" + pair;
            case BOOL -> "Boolean.compare" + pair;
            default ->
                type.kind().width() == 0 ? "Bytes.compare" + pair : left.code() + " " + symbol + " " + right.code();
        };
    }

    /** With {@code &} a false operand, and with {@code |} a true one, settles the result even if the other is null. */
    private Value threeValued(Expr.Apply apply, Value left, Value right) {
        String value = source.local(JavaType.BOOLEAN, left.code() + apply.op().symbol() + right.code());
        String unsettled = apply.op() == Op.BIT_OR
                ? "!" + value
                : "(" + left.isNull() + " || " + left.code() + ") && (" + right.isNull() + " || " + right.code() + ")";
        return Value.plain(
                value, source.local(JavaType.BOOLEAN, Value.anyNull(List.of(left, right)) + " && " + unsettled));
    }

    /** For an operator with one operand, {@code left} and {@code right} are the same. */
    private static String arithmetic(Expr.Apply apply, String left, String right) {
        Op op = apply.op();
        Kind kind = apply.type().kind();
        boolean unsigned = kind == Kind.UINT || kind == Kind.ULONG;
        if (unsigned && (apply.mayThrow() || op == Op.DIVIDE || op == Op.REMAINDER)) {
            return "Arithmetic.unsigned(Op." + op.name() + ", " + left + ", " + right + ", Kind." + kind.name() + ")";
        }
        if (apply.mayThrow()) {
            return op == Op.NEGATE
                    ? "Arithmetic.subtract(" + JavaType.of(apply.type()).zero() + ", " + left + ")"
                    : "Arithmetic." + op.name().toLowerCase(Locale.ROOT) + "(" + left + ", " + right + ")";
        }
        String symbol = unsigned && op == Op.SHIFT_RIGHT ? ">>>" : op.symbol();
        String second =
                kind == Kind.UINT && (op == Op.SHIFT_LEFT || op == Op.SHIFT_RIGHT) ? "(" + right + " & 31)" : right;
        String code = apply.operands().size() == 1
                ? "(" + symbol + left + ")"
                : "(" + left + " " + symbol + " " + second + ")";
        return kind == Kind.UINT ? "(" + code + UINT_MASK + ")" : code;
    }
}
