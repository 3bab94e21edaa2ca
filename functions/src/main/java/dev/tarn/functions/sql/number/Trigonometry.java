package dev.tarn.functions.sql.number;

import dev.tarn.core.function.SqlFunction;

/** Angles are in radians. */
public final class Trigonometry {
    /** Beyond this, adding 1 to a square changes nothing, and the square might overflow. */
    private static final double LARGE = 0x1p28;

    private Trigonometry() {}

    @SqlFunction(value = "DOUBLE sin(DOUBLE radians)", doc = "The sine.", total = true)
    public static double sin(double radians) {
        return Math.sin(radians);
    }

    @SqlFunction(value = "DOUBLE cos(DOUBLE radians)", doc = "The cosine.", total = true)
    public static double cos(double radians) {
        return Math.cos(radians);
    }

    @SqlFunction(value = "DOUBLE tan(DOUBLE radians)", doc = "The tangent.", total = true)
    public static double tan(double radians) {
        return Math.tan(radians);
    }

    @SqlFunction(value = "DOUBLE cot(DOUBLE radians)", doc = "The cotangent.", total = true)
    public static double cot(double radians) {
        return 1 / Math.tan(radians);
    }

    @SqlFunction(value = "DOUBLE asin(DOUBLE value)", doc = "The inverse sine.", total = true)
    public static double asin(double value) {
        return Math.asin(value);
    }

    @SqlFunction(value = "DOUBLE acos(DOUBLE value)", doc = "The inverse cosine.", total = true)
    public static double acos(double value) {
        return Math.acos(value);
    }

    @SqlFunction(value = "DOUBLE atan(DOUBLE value)", doc = "The inverse tangent.", total = true)
    public static double atan(double value) {
        return Math.atan(value);
    }

    @SqlFunction(
            value = "DOUBLE atan2(DOUBLE y, DOUBLE x)",
            doc = "The angle of a point from the x axis.",
            total = true)
    public static double atan2(double y, double x) {
        return Math.atan2(y, x);
    }

    @SqlFunction(value = "DOUBLE sinh(DOUBLE value)", doc = "The hyperbolic sine.", total = true)
    public static double sinh(double value) {
        return Math.sinh(value);
    }

    @SqlFunction(value = "DOUBLE cosh(DOUBLE value)", doc = "The hyperbolic cosine.", total = true)
    public static double cosh(double value) {
        return Math.cosh(value);
    }

    @SqlFunction(value = "DOUBLE tanh(DOUBLE value)", doc = "The hyperbolic tangent.", total = true)
    public static double tanh(double value) {
        return Math.tanh(value);
    }

    @SqlFunction(value = "DOUBLE asinh(DOUBLE value)", doc = "The inverse hyperbolic sine.", total = true)
    public static double asinh(double value) {
        double size = Math.abs(value);
        return Math.copySign(
                size > LARGE
                        ? Math.log(size) + Math.log(2)
                        : Math.log1p(size + size * size / (1 + Math.hypot(size, 1))),
                value);
    }

    @SqlFunction(value = "DOUBLE acosh(DOUBLE value)", doc = "The inverse hyperbolic cosine.", total = true)
    public static double acosh(double value) {
        return value > LARGE
                ? Math.log(value) + Math.log(2)
                : Math.log1p(value - 1 + Math.sqrt(value - 1) * Math.sqrt(value + 1));
    }

    @SqlFunction(value = "DOUBLE atanh(DOUBLE value)", doc = "The inverse hyperbolic tangent.", total = true)
    public static double atanh(double value) {
        return (Math.log1p(value) - Math.log1p(-value)) / 2;
    }

    @SqlFunction(value = "DOUBLE degrees(DOUBLE radians)", doc = "The angle in degrees.", total = true)
    public static double degrees(double radians) {
        return Math.toDegrees(radians);
    }

    @SqlFunction(value = "DOUBLE radians(DOUBLE degrees)", doc = "The angle in radians.", total = true)
    public static double radians(double degrees) {
        return Math.toRadians(degrees);
    }
}
