package dev.tarn.core.file;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What in a table of text or of cells is not a value.
 *
 * @param skipLines rows that are left out wherever they stand, each as it is written
 * @param strayLines rows that are bad ones although they may convert, since an inference doubts that they are data
 * @param footer what the first line of a footer starts with, if a file has one among its last {@link #MOST_FOOTER_LINES}; or empty
 * @param skipLastRows how many lines that are not blank are left out at each file's end
 * @param padShortRows whether the fields that a row lacks at its end are null
 * @param nulls the texts that stand for null in any column
 * @param columnNulls those that do so in one, by its name
 * @param skipsHeader whether a skipped row is a header, whose names must not belong to other columns than they stand over
 */
public record TableOptions(
        List<String> skipLines,
        List<String> strayLines,
        String footer,
        int skipLastRows,
        boolean padShortRows,
        List<String> nulls,
        Map<String, List<String>> columnNulls,
        boolean skipsHeader) {
    public static final int MOST_FOOTER_LINES = 20;
    public static final TableOptions NONE =
            new TableOptions(List.of(), List.of(), "", 0, false, List.of(), Map.of(), false);

    public TableOptions {
        skipLines = List.copyOf(skipLines);
        strayLines = List.copyOf(strayLines);
        nulls = List.copyOf(nulls);
        columnNulls = Map.copyOf(columnNulls);
    }

    public TableOptions withNull(String column, String text) {
        Map<String, List<String>> more = new HashMap<>(columnNulls);
        more.put(
                column,
                Stream.concat(more.getOrDefault(column, List.of()).stream(), Stream.of(text))
                        .toList());
        return new TableOptions(skipLines, strayLines, footer, skipLastRows, padShortRows, nulls, more, skipsHeader);
    }

    TableOptions skippingHeader() {
        return new TableOptions(skipLines, strayLines, footer, skipLastRows, padShortRows, nulls, columnNulls, true);
    }

    public boolean hasNulls() {
        return !nulls.isEmpty() || !columnNulls.isEmpty();
    }

    public TableOptions keepingNullsOf(Predicate<String> column) {
        return new TableOptions(
                skipLines,
                strayLines,
                footer,
                skipLastRows,
                padShortRows,
                nulls,
                columnNulls.keySet().stream()
                        .filter(column)
                        .collect(Collectors.toMap(name -> name, name -> columnNulls.getOrDefault(name, List.of()))),
                skipsHeader);
    }

    public List<String> nullsOf(String column) {
        return Stream.concat(nulls.stream(), columnNulls.getOrDefault(column, List.of()).stream())
                .toList();
    }

    /** How many of a file's last lines a reader must hold back to find its footer. */
    public int linesHeldBack() {
        return footer.isEmpty() ? skipLastRows : Math.max(skipLastRows, MOST_FOOTER_LINES);
    }

    /** Given those lines, how many of them are the footer. */
    public int footerLinesAmong(List<String> lastLines) {
        int found = IntStream.rangeClosed(1, footer.isEmpty() ? 0 : Math.min(lastLines.size(), MOST_FOOTER_LINES))
                .filter(count -> lastLines.get(lastLines.size() - count).startsWith(footer))
                .findFirst()
                .orElse(0);
        return Math.max(found, Math.min(skipLastRows, lastLines.size()));
    }
}
