package dev.tarn.functions.sql.number;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.core.type.Kind;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;

/** Arithmetic on integers of up to 64 bits. A result has the type of its operands, and overflow is an error. */
public final class IntegerArithmetic {
    private IntegerArithmetic() {}

    @SqlFunction(
            value = "INTEGRAL add|+(INTEGRAL left, INTEGRAL right)",
            doc = "Adds numbers, days to a date, or an interval to a time. Overflow is an error.")
    public static long add(long left, long right, CallSite site) {
        long sum = left + right;
        boolean wrapped = isUnsigned(site) ? Long.compareUnsigned(sum, left) < 0 : ((left ^ sum) & (right ^ sum)) < 0;
        return checked(sum, wrapped, left, "+", right, site);
    }

    @SqlFunction(
            value = "INTEGRAL subtract|-(INTEGRAL left, INTEGRAL right)",
            doc = "Subtracts or negates. Two dates give days, and two timestamps an interval.")
    public static long subtract(long left, long right, CallSite site) {
        long difference = left - right;
        boolean wrapped =
                isUnsigned(site) ? Long.compareUnsigned(left, right) < 0 : ((left ^ right) & (left ^ difference)) < 0;
        return checked(difference, wrapped, left, "-", right, site);
    }

    @SqlFunction("INTEGRAL -(INTEGRAL value)")
    public static long negate(long value, CallSite site) {
        return subtract(0, value, site);
    }

    @SqlFunction({
        "INTEGRAL +(INTEGRAL value)",
        "HUGEINT +(HUGEINT value)",
        "DECIMAL +(DECIMAL value)",
        "FLOAT +(FLOAT value)",
        "DOUBLE +(DOUBLE value)"
    })
    public static Expr identity(Invocation call) {
        return call.operand(0);
    }

    @SqlFunction(
            value = "INTEGRAL multiply|*(INTEGRAL left, INTEGRAL right)",
            doc = "Multiplies numbers, or an interval by a number.")
    public static long multiply(long left, long right, CallSite site) {
        long product = left * right;
        long high = Math.multiplyHigh(left, right);
        boolean wrapped =
                isUnsigned(site) ? high + (left >> 63 & right) + (right >> 63 & left) != 0 : high != product >> 63;
        return checked(product, wrapped, left, "*", right, site);
    }

    @SqlFunction(
            value = "INTEGRAL divide|//(INTEGRAL left, INTEGRAL right)",
            doc = "Divides, and drops the fraction if both operands are integers. Division by zero is an error.")
    public static long divide(long left, long right, CallSite site) {
        if (right == 0) {
            throw SqlErrors.divisionByZero(SqlErrors.show(left, 0, site));
        }
        return isUnsigned(site)
                ? Long.divideUnsigned(left, right)
                : checked(left / right, left == Long.MIN_VALUE && right == -1, left, "//", right, site);
    }

    @SqlFunction(
            value = "INTEGRAL mod|%(INTEGRAL left, INTEGRAL right)",
            doc = "The remainder, which has the sign of the left operand.")
    public static long remainder(long left, long right, CallSite site) {
        if (right == 0) {
            throw SqlErrors.divisionByZero(SqlErrors.show(left, 0, site));
        }
        return isUnsigned(site) ? Long.remainderUnsigned(left, right) : left % right;
    }

    @SqlFunction(value = "INTEGRAL abs(INTEGRAL value)", doc = "The number without its sign.")
    public static long abs(long value, CallSite site) {
        return value >= 0 || isUnsigned(site) ? value : negate(value, site);
    }

    static boolean isUnsigned(CallSite site) {
        return site.resultType().kind() == Kind.ULONG;
    }

    static long checked(long result, boolean wrapped, long left, String symbol, long right, CallSite site) {
        Kind kind = site.resultType().kind();
        if (wrapped || ((result < kind.least() || result > kind.greatest()) && kind != Kind.ULONG)) {
            throw overflow(left, symbol, right, site);
        }
        return result;
    }

    private static EvaluationException overflow(long left, String symbol, long right, CallSite site) {
        return SqlErrors.overflow(
                SqlErrors.show(left, 0, site) + " " + symbol + " " + SqlErrors.show(right, 0, site), site.resultType());
    }
}
