package dev.tarn.functions.sql.number;

import dev.tarn.core.function.SqlFunction;
import dev.tarn.functions.sql.bind.SqlErrors;

/** Arithmetic on floats and doubles. A float is worked out as a double, which rounds to the same for these operations. */
public final class RealArithmetic {
    private RealArithmetic() {}

    @SqlFunction(
            value = {"DOUBLE add|+(DOUBLE left, DOUBLE right)", "FLOAT add|+(FLOAT left, FLOAT right)"},
            total = true)
    public static double add(double left, double right) {
        return left + right;
    }

    @SqlFunction(
            value = {"DOUBLE subtract|-(DOUBLE left, DOUBLE right)", "FLOAT subtract|-(FLOAT left, FLOAT right)"},
            total = true)
    public static double subtract(double left, double right) {
        return left - right;
    }

    @SqlFunction(
            value = {"DOUBLE multiply|*(DOUBLE left, DOUBLE right)", "FLOAT multiply|*(FLOAT left, FLOAT right)"},
            total = true)
    public static double multiply(double left, double right) {
        return left * right;
    }

    @SqlFunction(
            value = {"DOUBLE /(DOUBLE left, DOUBLE right)", "FLOAT /(FLOAT left, FLOAT right)"},
            doc = "Divides and keeps the fraction, so 7 / 2 is 3.5. Division by zero gives infinity or NaN.",
            total = true)
    public static double divide(double left, double right) {
        return left / right;
    }

    @SqlFunction({"DOUBLE divide|//(DOUBLE left, DOUBLE right)", "FLOAT divide|//(FLOAT left, FLOAT right)"})
    public static double divideUnlessByZero(double left, double right) {
        if (right == 0) {
            throw SqlErrors.divisionByZero(Double.toString(left));
        }
        return left / right;
    }

    @SqlFunction(
            value = {"DOUBLE mod|%(DOUBLE left, DOUBLE right)", "FLOAT mod|%(FLOAT left, FLOAT right)"},
            total = true)
    public static double remainder(double left, double right) {
        return left % right;
    }

    @SqlFunction(
            value = {"DOUBLE -(DOUBLE value)", "FLOAT -(FLOAT value)"},
            total = true)
    public static double negate(double value) {
        return -value;
    }

    @SqlFunction(
            value = {"DOUBLE abs(DOUBLE value)", "FLOAT abs(FLOAT value)"},
            total = true)
    public static double abs(double value) {
        return Math.abs(value);
    }

    @SqlFunction(value = "DOUBLE power|pow|^(DOUBLE base, DOUBLE exponent)", doc = "Raises to a power.", total = true)
    public static double power(double base, double exponent) {
        // Java has NaN for these, where IEEE 754 has 1.
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }
}
