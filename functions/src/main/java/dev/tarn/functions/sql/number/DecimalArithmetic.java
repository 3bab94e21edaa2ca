package dev.tarn.functions.sql.number;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.FixedDecimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;

/** Types the arithmetic of decimals. Up to 18 digits it is that of longs, and beyond them {@link Wide}'s. */
public final class DecimalArithmetic {
    private static final long SHORT_LIMIT = FixedDecimals.power(Type.SHORT_DECIMAL_DIGITS);

    private DecimalArithmetic() {}

    @SqlFunction("DECIMAL add|+(DECIMAL left, DECIMAL right)")
    public static Expr add(Invocation call) {
        return aligned(call, "$add", digitsOfBoth(call) + 1);
    }

    @SqlFunction("DECIMAL subtract|-(DECIMAL left, DECIMAL right)")
    public static Expr subtract(Invocation call) {
        return aligned(call, "$subtract", digitsOfBoth(call) + 1);
    }

    @SqlFunction("DECIMAL mod|%(DECIMAL left, DECIMAL right)")
    public static Expr remainder(Invocation call) {
        return digitsOfBoth(call) <= Type.LONG_DECIMAL_DIGITS
                ? aligned(call, "$remainder", digitsOfBoth(call))
                : call.call("$remainder_real", call.operand(0), call.operand(1));
    }

    /** The product of short decimals stays short, at the price of a check. */
    @SqlFunction("DECIMAL multiply|*(DECIMAL left, DECIMAL right)")
    public static Expr multiply(Invocation call) {
        Type left = call.type(0);
        Type right = call.type(1);
        int scale = left.scale() + right.scale();
        if (scale > Type.LONG_DECIMAL_DIGITS) {
            throw JobFailure.user(
                    "This product would have " + scale + " digits after the point, and the most is 38.",
                    "CAST an operand to DOUBLE, or to a smaller scale.");
        }
        boolean staysShort = Math.max(left.precision(), right.precision()) <= Type.SHORT_DECIMAL_DIGITS
                && scale < Type.SHORT_DECIMAL_DIGITS;
        Type result = Type.decimal(
                Math.min(
                        left.precision() + right.precision(),
                        staysShort ? Type.SHORT_DECIMAL_DIGITS : Type.LONG_DECIMAL_DIGITS),
                scale);
        return call.binder()
                .kernel(
                        named("$multiply", result),
                        result,
                        heldAs(call, 0, result, left.scale()),
                        heldAs(call, 1, result, right.scale()));
    }

    @SqlFunction({"DECIMAL -(DECIMAL value)", "DECIMAL abs(DECIMAL value)"})
    public static Expr changeSign(Invocation call) {
        return call.binder()
                .kernel(
                        named(call.name().equals("abs") ? "$abs" : "$negate", call.type(0)),
                        call.type(0),
                        call.operand(0));
    }

    private static int scaleOfBoth(Invocation call) {
        return Math.max(call.type(0).scale(), call.type(1).scale());
    }

    private static int digitsOfBoth(Invocation call) {
        return scaleOfBoth(call)
                + Math.max(
                        call.type(0).precision() - call.type(0).scale(),
                        call.type(1).precision() - call.type(1).scale());
    }

    private static Expr aligned(Invocation call, String kernel, int digits) {
        Type result = Type.decimal(Math.min(digits, Type.LONG_DECIMAL_DIGITS), scaleOfBoth(call));
        return call.binder()
                .kernel(
                        named(kernel, result),
                        result,
                        heldAs(call, 0, result, result.scale()),
                        heldAs(call, 1, result, result.scale()));
    }

    /** An operand with that scale, and of the result's kind. */
    private static Expr heldAs(Invocation call, int index, Type result, int scale) {
        return call.type(index).kind() == result.kind() && call.type(index).scale() == scale
                ? call.operand(index)
                : call.binder().cast(call.arguments().get(index).value(), Type.decimal(result.precision(), scale));
    }

    static String named(String kernel, Type type) {
        return kernel + (type.kind() == Kind.SHORT_DECIMAL ? "_short" : "_long");
    }

    @SqlFunction(value = "ANY $add_short|$+(ANY left, ANY right)", total = true)
    public static long add(long left, long right) {
        return left + right;
    }

    @SqlFunction(value = "ANY $subtract_short|$-(ANY left, ANY right)", total = true)
    public static long subtract(long left, long right) {
        return left - right;
    }

    @SqlFunction("ANY $multiply_short|$*(ANY left, ANY right)")
    public static long multiply(long left, long right, CallSite site) {
        long product = left * right;
        if (Math.multiplyHigh(left, right) != product >> 63 || product >= SHORT_LIMIT || product <= -SHORT_LIMIT) {
            throw SqlErrors.overflow(
                    SqlErrors.show(left, 0, site) + " * " + SqlErrors.show(right, 1, site), site.resultType());
        }
        return product;
    }

    @SqlFunction("ANY $remainder_short|$%(ANY left, ANY right)")
    public static long remainder(long left, long right, CallSite site) {
        return IntegerArithmetic.remainder(left, right, site);
    }

    @SqlFunction("DOUBLE $remainder_real|$%(DOUBLE left, DOUBLE right)")
    public static double remainder(double left, double right) {
        if (right == 0) {
            throw SqlErrors.divisionByZero(Double.toString(left));
        }
        return left % right;
    }

    @SqlFunction(value = "ANY $negate|$negate_short(ANY value)", total = true)
    public static long negate(long value) {
        return -value;
    }

    @SqlFunction(value = "ANY $abs|$abs_short(ANY value)", total = true)
    public static long abs(long value) {
        return Math.abs(value);
    }
}
