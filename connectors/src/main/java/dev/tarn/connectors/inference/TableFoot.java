package dev.tarn.connectors.inference;

import dev.tarn.connectors.text.TotalRows;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the totals and notes below a table. */
final class TableFoot {
    private static final Pattern START_OF_NOTE = Pattern.compile("^\\D{4,20}");

    private TableFoot() {}

    /**
     * Where the footer starts among a file's last rows, or their number if it has none.
     *
     * @param hasTotalsAbove whether earlier rows are headed like totals too, which makes that word a value
     */
    static int startAmong(List<TableRow> last, TableBody body, boolean hasTotalsAbove) {
        int lastData = IntStream.range(0, last.size())
                .filter(index -> body.judge(last.get(index)).fits()
                        && !TotalRows.areIn(last.get(index).cells()))
                .max()
                .orElse(-1);
        boolean totalIsValue =
                hasTotalsAbove || last.subList(0, lastData + 1).stream().anyMatch(row -> TotalRows.areIn(row.cells()));
        int gap = IntStream.range(lastData + 1, last.size())
                .filter(index -> last.get(index).followsGap())
                .findFirst()
                .orElse(last.size());
        // An empty row may be one of nulls, so a gap alone makes no notes of the rows below it.
        boolean isSetApart =
                last.subList(gap, last.size()).stream().anyMatch(row -> row.hasWords() || !body.isFull(row));
        int start = last.size();
        while (start > 1
                && (isFiller(last.get(start - 1), body)
                        || (TotalRows.areIn(last.get(start - 1).cells())
                                && !totalIsValue
                                && body.fields > 1
                                && (body.hasTypes()
                                        || ValueShapes.hasDigit(
                                                last.get(start - 1).text())))
                        || isNote(last.get(start - 1), body, isSetApart && start - 1 >= gap))) {
            start--;
        }
        // Comments and empty rows are left out in their own ways.
        while (start < last.size() && isFiller(last.get(start), body)) {
            start++;
        }
        return start;
    }

    private static boolean isFiller(TableRow row, TableBody body) {
        return row.filled() == 0 || body.isComment(row);
    }

    private static boolean isNote(TableRow row, TableBody body, boolean followsGap) {
        TableBody.Verdict verdict = body.judge(row);
        if (verdict.matches() > 0) {
            return false;
        }
        if (row.text().codePoints().noneMatch(Character::isLetter)) {
            // A rule, a fence or an old mark for a file's end.
            return row.cells().size() == 1
                    && body.fields > 1
                    && row.text().codePoints().noneMatch(Character::isDigit);
        }
        boolean isNarrow = row.filled() == 1 && body.filled > 1;
        if (body.isFull(row)) {
            return followsGap
                    ? isNarrow || (verdict.mismatches() > 0 && row.hasWords())
                    : isNarrow && verdict.mismatches() > 0 && row.readsAsNote();
        }
        // A sentence falls into fields at its commas, but seldom into as many as a row has.
        boolean isSentence = verdict.mismatches() > 0 && row.text().strip().contains(" ");
        return (followsGap || isSentence)
                ? verdict.mismatches() > 0 || isNarrow
                : isNarrow && (verdict.mismatches() > 0 || row.isPhrase());
    }

    /** The start of a footer's first line that other files of its kind are likely to have too. */
    static String startOf(TableRow first) {
        if (TotalRows.areIn(first.cells())) {
            String label = first.cells().stream()
                    .filter(cell -> !cell.isEmpty())
                    .findFirst()
                    .orElseThrow();
            return first.text()
                    .substring(0, Math.min(first.text().length(), first.text().indexOf(label) + label.length() + 1));
        }
        return START_OF_NOTE
                .matcher(first.text())
                .results()
                .findFirst()
                .map(MatchResult::group)
                .orElse(first.text());
    }
}
