package dev.tarn.functions.sql.number;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;

/** Roots, logarithms and the like. Outside its domain a function gives NaN or infinity. */
public final class RealFunctions {
    private static final double LN_2 = Math.log(2);

    private RealFunctions() {}

    @SqlFunction(value = "DOUBLE sqrt(DOUBLE value)", doc = "The square root.", total = true)
    public static double sqrt(double value) {
        return Math.sqrt(value);
    }

    @SqlFunction(value = "DOUBLE cbrt(DOUBLE value)", doc = "The cube root.", total = true)
    public static double cbrt(double value) {
        return Math.cbrt(value);
    }

    @SqlFunction(value = "DOUBLE exp(DOUBLE exponent)", doc = "A power of e.", total = true)
    public static double exp(double exponent) {
        return Math.exp(exponent);
    }

    @SqlFunction(value = "DOUBLE ln(DOUBLE value)", doc = "The natural logarithm.", total = true)
    public static double ln(double value) {
        return Math.log(value);
    }

    @SqlFunction(
            value = {"DOUBLE log(DOUBLE value)", "DOUBLE log10(DOUBLE value)"},
            doc = "The logarithm to base 10.",
            total = true)
    public static double log10(double value) {
        return Math.log10(value);
    }

    @SqlFunction(value = "DOUBLE log(DOUBLE base, DOUBLE value)", doc = "The logarithm to a base.", total = true)
    public static double log(double base, double value) {
        return Math.log10(value) / Math.log10(base);
    }

    /** The exponent is taken apart, so that powers of two come out exactly. */
    @SqlFunction(value = "DOUBLE log2(DOUBLE value)", doc = "The logarithm to base 2.", total = true)
    public static double log2(double value) {
        int exponent = Math.getExponent(value * Math.sqrt(2));
        return exponent + Math.log(Math.scalb(value, -exponent)) / LN_2;
    }

    @SqlFunction(value = "DOUBLE pi()", doc = "π.", total = true)
    public static double pi() {
        return Math.PI;
    }

    @SqlFunction(value = "DOUBLE e()", doc = "The base of the natural logarithm.", total = true)
    public static double euler() {
        return Math.E;
    }

    @SqlFunction(value = "DOUBLE nan()", doc = "The double that is not a number.", total = true)
    public static double nan() {
        return Double.NaN;
    }

    @SqlFunction(value = "DOUBLE infinity()", doc = "Positive infinity.", total = true)
    public static double infinity() {
        return Double.POSITIVE_INFINITY;
    }

    @SqlFunction(value = "BOOLEAN isnan|is_nan(DOUBLE value)", doc = "Whether it is NaN.", total = true)
    public static boolean isNan(double value) {
        return Double.isNaN(value);
    }

    @SqlFunction(value = "BOOLEAN isinf|is_infinite(DOUBLE value)", doc = "Whether it is infinite.", total = true)
    public static boolean isInfinite(double value) {
        return Double.isInfinite(value);
    }

    @SqlFunction(
            value = "BOOLEAN isfinite|is_finite(DOUBLE value)",
            doc = "Whether it is neither infinite nor NaN.",
            total = true)
    public static boolean isFinite(double value) {
        return Double.isFinite(value);
    }

    @SqlFunction(value = "TINYINT sign|signum(DOUBLE value)", doc = "-1, 0 or 1.", total = true)
    public static int sign(double value) {
        return (int) Math.signum(value);
    }

    @SqlFunction(
            value = "DOUBLE nextafter(DOUBLE value, DOUBLE direction)",
            doc = "The next number that the type has, towards another.",
            total = true)
    public static double nextAfter(double value, double direction) {
        return Math.nextAfter(value, direction);
    }

    @SqlFunction(value = "FLOAT nextafter(FLOAT value, FLOAT direction)", total = true)
    public static float nextFloatAfter(float value, float direction) {
        return Math.nextAfter(value, direction);
    }

    @SqlFunction(value = "ANY fdiv(ANY left, ANY right)", doc = "floor(left / right).")
    public static Expr floorDivide(Invocation call) {
        return call.call("floor", call.binder().call("/", call.arguments()));
    }

    @SqlFunction(
            value = "ANY fmod(ANY left, ANY right)",
            doc = "What fdiv leaves, which has the sign of the right operand.")
    public static Expr floorRemainder(Invocation call) {
        return call.call("-", call.operand(0), call.call("*", call.operand(1), floorDivide(call)));
    }

    @SqlFunction(
            value = "BIGINT width_bucket(DOUBLE value, DOUBLE from, DOUBLE to, BIGINT count)",
            doc =
                    "Which of so many equal parts of a range has the value: 0 before the range, and count + 1 from its end on.")
    public static long widthBucket(double value, double from, double to, long count) {
        double share = (value - from) / (to - from);
        if (count <= 0 || count == Long.MAX_VALUE || from == to || Double.isNaN(share)) {
            throw SqlErrors.invalid(
                    "width_bucket cannot place " + value + " among " + count + " parts from " + from + " to " + to
                            + ".",
                    "Give it a number, two different finite bounds and a positive count.");
        }
        return share < 0 ? 0 : share >= 1 ? count + 1 : (long) (count * (value - from) / (to - from)) + 1;
    }

    @SqlFunction(value = "DOUBLE random|rand()", doc = "A random number from 0 up to 1.", total = true, random = true)
    public static double random(CallSite site) {
        return site.random().nextDouble();
    }
}
