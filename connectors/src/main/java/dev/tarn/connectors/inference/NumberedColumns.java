package dev.tarn.connectors.inference;

import dev.tarn.connectors.text.HeaderSearch;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;

/** Knows the headers that are numbers, such as the months from 1 to 12, a spectrum's wavelengths, or the places that pandas counts. */
final class NumberedColumns {
    private static final int LEAST_SERIES = 3;
    private static final double ROUNDING = 1e-6;

    private NumberedColumns() {}

    /** Whether they are counted from 0, after an index that has no name. */
    static boolean followIndex(List<String> cells) {
        return cells.size() > 1 && cells.get(0).isEmpty() && countFromZero(cells.subList(1, cells.size()));
    }

    /** How many columns the row may be numbering. None, if the rows below it are much the same. */
    static int countIn(TableRow row, List<TableRow> later) {
        if (later.isEmpty()) {
            return 0;
        }
        if (countFromZero(row.cells()) && later.get(0).cells().stream().allMatch(cell -> cell.contains("."))) {
            return row.cells().size();
        }
        int series = seriesAtEnd(row.cells());
        boolean isUnusual = series >= LEAST_SERIES
                && 2 * series > row.filled()
                && later.stream().noneMatch(other -> seriesAtEnd(other.cells()) >= series);
        return isUnusual ? series : 0;
    }

    private static boolean countFromZero(List<String> cells) {
        return IntStream.range(0, cells.size())
                .allMatch(index -> cells.get(index).equals(Integer.toString(index)));
    }

    /** How many of the last cells go up or down in even steps. */
    private static int seriesAtEnd(List<String> cells) {
        int end = HeaderSearch.filledWidth(cells);
        if (end < LEAST_SERIES) {
            return 0;
        }
        double step = numberOf(cells.get(end - 1)) - numberOf(cells.get(end - 2));
        int start = end - 1;
        while (start > 0
                && Math.abs(numberOf(cells.get(start)) - numberOf(cells.get(start - 1)) - step)
                        < ROUNDING * Math.abs(step)) {
            start--;
        }
        return end - start;
    }

    private static double numberOf(String cell) {
        return NumberUtils.toDouble(cell, Double.NaN);
    }
}
