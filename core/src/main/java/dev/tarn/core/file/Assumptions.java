package dev.tarn.core.file;

import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * What an inference that saw only a sample took to hold for the rest, besides the columns and their types. A reader takes
 * anything else for a bad row, and the job then infers from all the rows and starts again.
 *
 * @param emptyColumns those that had no value, and so no type of their own
 * @param currencies the sign that the amounts of a column had, if any
 * @param mostTitleRows above any header
 * @param hasQuotes whether any field was in quotes
 * @param hasPlainNumbers whether no number had marks of a culture's own
 * @param hasDateOrder whether the order of day and month was given or proved
 * @param awaitsProof whether a column is text only because no value showed how to read it. No reader would notice one that does.
 */
public record Assumptions(
        List<String> emptyColumns,
        Map<String, String> currencies,
        int mostTitleRows,
        boolean hasQuotes,
        boolean hasPlainNumbers,
        boolean hasDateOrder,
        boolean awaitsProof) {
    /** A double does not hold every whole number that has more. */
    public static final int DIGITS_OF_DOUBLE = 15;

    public Assumptions {
        currencies = Map.copyOf(currencies);
        emptyColumns = List.copyOf(emptyColumns);
    }

    /** Whether inference would take this text for a date too, given that a reader does. */
    public boolean coversDate(IntUnaryOperator characterAt, int length) {
        if (length < "1/1/2000".length()) {
            return false;
        }
        IntPredicate isDigit = at -> Character.isDigit(characterAt.applyAsInt(at));
        int separator = isDigit.test(1) ? 2 : 1;
        return hasDateOrder || !isDigit.test(0) || isDigit.test(separator) || !isDigit.test(separator + 1);
    }
}
