package dev.tarn.executor.expr;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.runtime.BoxedInteger;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Unboxing;
import java.util.List;

/** Conversions between numbers, to and from nullable types and {@code object}, and from sequences to rows. */
record Casts(Translator translator, JavaSource source) {
    Value translate(Expr.Apply apply) {
        Type from = apply.operand(0).type();
        Type to = apply.type();
        Value operand = translator.translate(apply.operand(0));
        if (apply.op() == Op.IS) {
            String unboxing = source.field(new Unboxing(apply.operand(1).type()));
            return Value.notNull(
                    source.local(JavaType.BOOLEAN, unboxing + ".holds(" + translator.boxedCode(operand, from) + ")"));
        }
        if (apply.mayThrow()) {
            source.enter(apply.site());
        }
        if (!to.nullable() && from.nullable()) {
            source.line(
                    "if (%s) throw Failures.nullCast(Kind.%s);",
                    operand.isNull(), to.kind().name());
        }
        if (from.equals(Type.OBJECT)) {
            return Value.boxed(
                    source.local(JavaType.OBJECT, source.field(new Unboxing(to)) + ".cast(" + operand.code() + ")"));
        }
        if (from.kind() == to.kind()
                && (from.name().equals(to.name()) || to.kind().isFixedDecimal())) {
            return operand;
        }
        if (to.equals(Type.OBJECT) && BoxedInteger.isNeededFor(from.kind())) {
            Value integer = translator.plain(operand, from);
            return translator.lifted(
                    to, List.of(integer), "BoxedInteger.of(Kind." + from.kind().name() + ", " + integer.code() + ")");
        }
        if (to.kind() == Kind.ROWS || to.kind() == Kind.CLASS) {
            return to.kind() == Kind.ROWS ? operand : translator.boxed(operand, from);
        }
        Value number = from.kind() == Kind.DECIMAL ? translator.boxed(operand, from) : translator.plain(operand, from);
        return translator.lifted(to, List.of(number), conversion(from.kind(), to, apply.checked(), number.code()));
    }

    private static String conversion(Kind from, Type target, boolean checked, String code) {
        Kind to = target.kind() == Kind.ENUM ? Kind.INT : target.kind();
        String kinds = ", Kind." + from.name() + ", Kind." + to.name() + ")";
        String javaCast = "(" + JavaType.of(target).declaration() + ") ";
        if (to == Kind.DECIMAL) {
            return "Arithmetic.toDecimal((long) " + code + ", Kind." + from.name() + ")";
        }
        if (from == Kind.DECIMAL) {
            String decimal = "((BigDecimal) " + code + ")";
            return javaCast
                    + (to.isFloating()
                            ? decimal + ".doubleValue()"
                            : "Arithmetic.truncate(" + decimal + ", Kind." + to.name() + ")");
        }
        if (to.isFloating() || to.covers(from)) {
            return javaCast + (from == Kind.ULONG ? "Arithmetic.unsignedToDouble(" + code + ")" : code);
        }
        if (checked) {
            return javaCast
                    + (from.isFloating()
                            ? "Arithmetic.truncate((double) " + code + ", Kind." + to.name() + ")"
                            : "Arithmetic.narrow((long) " + code + kinds);
        }
        String whole = from.isFloating() ? "Arithmetic.wrap((double) " + code + ")" : "(long) " + code;
        return switch (to) {
            case SBYTE -> "(int) (byte) " + whole;
            case SHORT -> "(int) (short) " + whole;
            case BYTE, USHORT, CHAR, UINT -> javaCast + "(" + whole + " & " + to.greatest() + "L)";
            default -> javaCast + whole;
        };
    }
}
