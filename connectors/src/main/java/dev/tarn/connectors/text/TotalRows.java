package dev.tarn.connectors.text;

import java.util.List;
import java.util.regex.Pattern;

/** Knows the words that head a row of totals. */
public final class TotalRows {
    private static final Pattern LABEL = Pattern.compile(
            "(?iu)((grand|overall|sub)[ -]?)?(totals?|totale|totaal|sum|summe|summa|gesamt|gesamtsumme|insgesamt|итого|合計|合计|総計|总计|합계)( général| general)?\\s*:?");

    private static final int LONGEST = 24;

    private TotalRows() {}

    /** Of cells without their quotes. */
    public static boolean areIn(List<String> row) {
        for (String cell : row) {
            if (!cell.isEmpty()) {
                return isLabel(cell);
            }
        }
        return false;
    }

    /** Of a cell that is not empty. */
    public static boolean isLabel(String cell) {
        return cell.length() <= LONGEST
                && Character.isLetter(cell.charAt(0))
                && !Character.isDigit(cell.charAt(cell.length() - 1))
                && LABEL.matcher(cell).matches();
    }
}
