package dev.tarn.connectors.inference;

import static dev.tarn.core.error.Terms.option;

import dev.tarn.connectors.text.TotalRows;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.TableOptions;
import dev.tarn.core.format.InferenceWarning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The lines of some files that are not rows, and the options by which a reader leaves them out too. */
final class LinesLeftOut {
    private static final int MOST_LISTED = 200;
    private static final int MOST_SHOWN = 6;

    private final Set<String> listed = new LinkedHashSet<>();
    private final Map<String, Set<String>> comments = new LinkedHashMap<>();
    private final Set<String> startsOfData = new HashSet<>();
    private final Set<String> footerLines = new LinkedHashSet<>();

    /** For each file that was seen to its end, what its footer starts with, or nothing. */
    private final Set<String> footerStarts = new HashSet<>();

    private final List<String> shown = new ArrayList<>();
    private long count;

    /** Present if lines that may hold data are bad rows instead. */
    private final Optional<Set<String>> strays;

    /** How often each row of only delimiters was taken for data, by its text. */
    private final Map<String, Long> emptyRows = new HashMap<>();

    LinesLeftOut(boolean areStraysBad) {
        strays = areStraysBad ? Optional.of(new LinkedHashSet<>()) : Optional.empty();
    }

    /** Of one that a reader passes over by itself. {@code what} is such as "a title". */
    void note(String file, TableRow row, String what) {
        if (count++ < MOST_SHOWN) {
            shown.add("\n  " + file + ":" + (row.line() + 1) + ", " + what + ": " + Excerpts.quote(row.text()));
        }
    }

    void list(String file, TableRow row, String what) {
        note(file, row, what);
        add(listed, row);
    }

    /** Of one that may hold data, unlike an empty row or a repeated header. */
    void stray(String file, TableRow row, String what) {
        strays.ifPresentOrElse(texts -> add(texts, row), () -> list(file, row, what));
    }

    /** Of one that is taken for data. It is left out after all if one with its text sets a footer apart. */
    void emptyRow(TableRow row) {
        emptyRows.merge(row.text(), 1L, Long::sum);
    }

    boolean keepsEmptyRows() {
        return !listed.containsAll(emptyRows.keySet());
    }

    private static void add(Set<String> texts, TableRow row) {
        if (texts.size() <= MOST_LISTED) {
            texts.add(row.text());
        }
    }

    void comment(String file, TableRow row) {
        if (strays.isPresent()) {
            add(strays.orElseThrow(), row);
            return;
        }
        note(file, row, "a comment");
        add(comments.computeIfAbsent(row.commentStart().orElseThrow(), start -> new LinkedHashSet<>()), row);
    }

    /** Of a row that starts as a comment would. Returns whether it is the first that starts so. */
    boolean data(TableRow row) {
        return startsOfData.add(row.commentStart().orElseThrow());
    }

    /** Takes a file's last rows, of which those from {@code start} on are its footer. */
    void footer(String file, List<TableRow> last, int start) {
        List<TableRow> footer = last.subList(start, last.size());
        if (strays.isPresent()) {
            footer.forEach(row -> add(row.filled() > 0 ? strays.orElseThrow() : listed, row));
            return;
        }
        footer.stream()
                .filter(row -> row.filled() > 0)
                .forEach(row -> note(file, row, TotalRows.areIn(row.cells()) ? "a total" : "a footer"));
        footer.forEach(row -> add(footerLines, row));
        String begins = footer.isEmpty() ? "" : TableFoot.startOf(footer.get(0));
        boolean isFound = footer.stream().skip(1).noneMatch(row -> row.text().startsWith(begins))
                && footer.stream().noneMatch(row -> row.text().lines().count() > 1);
        footerStarts.add(isFound ? begins : "");
    }

    /** The start of the comments, if one serves. {@code hasComments} says whether the format can have any. */
    String comment(boolean hasComments) {
        return comments.keySet().stream()
                .filter(start -> hasComments && !startsOfData.contains(start))
                .findFirst()
                .orElse("");
    }

    /** A line is left out by its text and never by its place, so a file without it loses no row. */
    TableOptions addedTo(TableOptions given, String comment, boolean padShortRows, Map<String, List<String>> markers) {
        String footer = footerStarts.size() == 1 && given.footer().isEmpty()
                ? footerStarts.iterator().next()
                : "";
        Set<String> lines = new LinkedHashSet<>(given.skipLines());
        lines.addAll(listed);
        comments.forEach((start, texts) -> lines.addAll(start.equals(comment) ? Set.of() : texts));
        lines.addAll(footer.isEmpty() ? footerLines : Set.of());
        List<String> bad = List.copyOf(strays.orElse(Set.of()));
        if (lines.size() + bad.size() > given.skipLines().size() + MOST_LISTED) {
            throw JobFailure.user(
                    "More than " + MOST_LISTED + " different lines are not rows, such as:"
                            + (bad.isEmpty() ? String.join("", shown) : " " + Excerpts.quote(bad.get(0))),
                    Wording.of(
                            "Say which to leave out with the option comment, footer or ",
                            option("skipLastNRows"),
                            "."));
        }
        Map<String, List<String>> nulls = new TreeMap<>(given.columnNulls());
        markers.forEach((column, texts) -> nulls.merge(
                column,
                texts,
                (first, more) -> Stream.concat(first.stream(), more.stream()).toList()));
        return new TableOptions(
                List.copyOf(lines),
                bad,
                footer.isEmpty() ? given.footer() : footer,
                given.skipLastRows(),
                padShortRows,
                given.nulls(),
                nulls,
                false);
    }

    Optional<InferenceWarning> warning() {
        long all = count
                + listed.stream()
                        .mapToLong(text -> emptyRows.getOrDefault(text, 0L))
                        .sum();
        return count == 0
                ? Optional.empty()
                : Optional.of(InferenceWarning.of(
                        (all == 1 ? "One line is" : all + " lines are") + " left out:" + String.join("", shown)
                                + (all > shown.size() ? "\n  and more." : ""),
                        Wording.of("To read them as rows, ", Terms.GUESS_NOTHING, ".")));
    }
}
