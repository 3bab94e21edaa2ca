package dev.tarn.functions.sql.text;

import dev.tarn.core.function.SqlFunction;
import dev.tarn.functions.sql.bind.SqlErrors;

/** Draws a number, for a chart in a terminal. */
public final class Bars {
    private static final String EIGHTHS = " ▏▎▍▌▋▊▉█";
    private static final int USUAL_WIDTH = 80;
    private static final int GREATEST_WIDTH = 1000;

    private Bars() {}

    @SqlFunction("VARCHAR bar(DOUBLE value, DOUBLE least, DOUBLE greatest)")
    public static String bar(double value, double least, double greatest) {
        return bar(value, least, greatest, USUAL_WIDTH);
    }

    @SqlFunction(
            value = "VARCHAR bar(DOUBLE value, DOUBLE least, DOUBLE greatest, DOUBLE width)",
            doc = "A bar of blocks that is empty at the least value, and fills the width (or 80) at the greatest.")
    public static String bar(double value, double least, double greatest, double width) {
        if (!(width >= 1 && width <= GREATEST_WIDTH)) {
            throw SqlErrors.invalid(
                    "A bar cannot be " + width + " wide.", "Give it a width from 1 to " + GREATEST_WIDTH + ".");
        }
        boolean isEmpty = !(value > least) || Double.isNaN(greatest);
        double length = isEmpty ? 0 : value >= greatest ? width : width * (value - least) / (greatest - least);
        if (!Double.isFinite(length)) {
            throw SqlErrors.invalid(
                    "A bar from " + least + " to " + greatest + " has no scale.", "Give it finite bounds.");
        }
        int eighths = (int) (length * 8);
        String blocks =
                EIGHTHS.substring(8).repeat(eighths / 8) + (eighths % 8 == 0 ? "" : EIGHTHS.charAt(eighths % 8));
        return blocks + " ".repeat(Math.max(0, (int) width - blocks.length()));
    }
}
