package dev.tarn.connectors.inference;

import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.scalar.Ascii;

/** Adds up one file's columns, roughly and before their culture is known, to tell a row of totals from one that is named so. */
final class ColumnSums {
    /** Printed totals are often of values that have been rounded since. */
    private static final double TOLERANCE = 0.01;

    private double[] withPoints = new double[0];
    private double[] withCommas = new double[0];

    /** Of a cell that is a number in some style. */
    void add(int column, String number) {
        if (column >= withPoints.length) {
            withPoints = Capacities.atLeast(withPoints, column + 1);
            withCommas = Capacities.atLeast(withCommas, column + 1);
        }
        double value = valueOf(number, '.');
        withPoints[column] += value;
        withCommas[column] += number.indexOf('.') < 0 && number.indexOf(',') < 0 ? value : valueOf(number, ',');
    }

    boolean isSum(int column, String number) {
        return column < withPoints.length
                && (areNear(withPoints[column], valueOf(number, '.'))
                        || areNear(withCommas[column], valueOf(number, ',')));
    }

    private static boolean areNear(double sum, double total) {
        return Math.abs(sum - total) <= TOLERANCE * Math.abs(total);
    }

    /** Passes over currencies and the marks of groups. */
    private static double valueOf(String number, char point) {
        double digits = 0;
        double divisor = 1;
        boolean isInFraction = false;
        boolean isNegative = false;
        for (int at = 0; at < number.length(); at++) {
            char next = number.charAt(at);
            if (Ascii.isDigit(next)) {
                digits = 10 * digits + (next - '0');
                divisor *= isInFraction ? 10 : 1;
            } else if (next == 'e' || next == 'E') {
                divisor /= Math.pow(10, valueOf(number.substring(at + 1), point));
                break;
            }
            isInFraction |= next == point;
            isNegative |= next == '-' || next == '−' || next == '(';
        }
        return (isNegative ? -digits : digits) / divisor;
    }
}
