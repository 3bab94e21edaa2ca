package dev.tarn.connectors.inference;

import dev.tarn.connectors.text.HeaderSearch;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How a table starts. The numbers are places among a file's first rows.
 *
 * @param header -1 if it has none
 * @param firstData those between the header and this hold its units
 * @param isDoubtful whether the first row could be taken the other way too
 */
record TableHead(int header, int firstData, boolean isDoubtful) {
    static final TableHead NONE = new TableHead(-1, 0, false);

    /** More rows that fit the table are data, whatever follows them. */
    private static final int MOST_PREAMBLE_ROWS = 10;

    /** So many numbers in even steps name columns, and fewer only might. */
    private static final int SERIES_BEYOND_CHANCE = 4;

    private static final Pattern UNIT = Pattern.compile("[(\\[].*[)\\]]|.{0,4}|.*[%°/²³].*|[-=_+: ]+");
    private static final Pattern RULE = Pattern.compile("[-=_+:| ,;\\t]*--[-=_+:| ,;\\t]*");

    boolean hasHeader() {
        return header >= 0;
    }

    /** Whether each row has one field more than the header, and starts with a name of its own. */
    boolean lacksNameOfFirstColumn(List<TableRow> rows) {
        if (!hasHeader() || firstData >= rows.size()) {
            return false;
        }
        int width = rows.get(header).cells().size() + 1;
        Set<String> names = new HashSet<>();
        return rows.get(firstData).filledWidth() == width
                && rows.subList(firstData, rows.size()).stream()
                        .allMatch(row -> row.cells().size() == width
                                && names.add(row.cells().get(0)));
    }

    static TableHead of(List<TableRow> rows, TableBody body) {
        return new Search(rows, body).find();
    }

    /** Of a table that is known to have a header. */
    static TableHead withHeader(List<TableRow> rows, TableBody body) {
        var search = new Search(rows, body);
        TableHead found = search.find();
        return found.hasHeader()
                ? new TableHead(found.header(), found.firstData(), false)
                : search.under(search.firstWide(0), false);
    }

    static TableHead withHeaderAt(int header, List<TableRow> rows, TableBody body) {
        return new Search(rows, body).under(header, false);
    }

    private static final class Search {
        private final List<TableRow> rows;
        private final TableBody body;
        private final int end;

        Search(List<TableRow> rows, TableBody body) {
            this.rows = rows;
            this.body = body;
            int titles = 0;
            int index = 0;
            for (; index < rows.size() && titles < HeaderSearch.MOST_TITLE_ROWS; index++) {
                titles += rows.get(index).commentStart().isEmpty() ? 1 : 0;
            }
            end = index;
        }

        private IntStream candidates(int from, int to) {
            return IntStream.range(from, Math.min(to, end))
                    .filter(index -> rows.get(index).filled() > 0
                            && (rows.get(index).commentStart().isEmpty() || body.takesForData(rows.get(index))));
        }

        private TableBody.Verdict verdict(int index) {
            return body.judge(rows.get(index));
        }

        private boolean isLabel(int index) {
            return verdict(index).isLabel()
                    && body.isWide(rows.get(index))
                    && !RULE.matcher(rows.get(index).text()).matches();
        }

        private int firstFit(int from) {
            return candidates(from, end)
                    .filter(index -> verdict(index).fits())
                    .findFirst()
                    .orElse(end);
        }

        int firstWide(int from) {
            return candidates(from, end)
                    .filter(index -> body.isWide(rows.get(index)))
                    .findFirst()
                    .orElse(from);
        }

        TableHead find() {
            if (!body.hasTypes()) {
                return ofText();
            }
            int start = afterPreamble();
            int firstFit = firstFit(start);
            // Of several groups of labels, the last heads the table.
            List<Integer> labels =
                    candidates(start, firstFit).filter(this::isLabel).boxed().toList();
            if (labels.isEmpty()) {
                return withoutLabels(firstFit);
            }
            int gap = IntStream.rangeClosed(start, labels.get(labels.size() - 1))
                    .filter(index -> rows.get(index).followsGap())
                    .max()
                    .orElse(start);
            int header =
                    labels.stream().filter(index -> index >= gap).findFirst().orElseThrow();
            // So many rows are an earlier table, and no title.
            if (fullRows(0, header) > Math.max(MOST_PREAMBLE_ROWS, fullRows(header, rows.size()))) {
                return new TableHead(firstWide(0), firstWide(0) + 1, true);
            }
            while (labels.contains(header + 1) && namesBetter(header + 1, header)) {
                header++;
            }
            // A lack of digits marks no header if rows below lack them too.
            return under(
                    header,
                    body.goesByDigits && IntStream.range(firstFit, rows.size()).anyMatch(this::isLabel));
        }

        /** Pairs of names and values may fit the table's types by chance, but a gap and a header follow them. */
        private int afterPreamble() {
            int firstFit = firstFit(0);
            return candidates(firstFit + 1, firstFit + 1 + MOST_PREAMBLE_ROWS)
                    .filter(index ->
                            rows.get(index).followsGap() && firstWide(index) < end && isLabel(firstWide(index)))
                    .filter(index -> rows.subList(0, index).stream()
                            .noneMatch(earlier -> earlier.cells()
                                    .equals(rows.get(firstWide(index)).cells())))
                    .filter(index -> firstFit(index) < end)
                    .findFirst()
                    .orElse(0);
        }

        /** Those with more than a name and a value. */
        private long fullRows(int from, int to) {
            return rows.subList(from, to).stream()
                    .filter(row -> row.filled() > 2)
                    .count();
        }

        private long names(int index) {
            return rows.get(index).cells().stream()
                    .filter(cell -> !cell.isEmpty())
                    .distinct()
                    .count();
        }

        private boolean namesBetter(int lower, int upper) {
            if (rows.get(lower).cells().equals(rows.get(upper).cells())) {
                return false;
            }
            return names(lower) > names(upper)
                    || (rows.get(upper).filledWidth() > body.fields && names(lower) == body.fields)
                    || (names(lower) == names(upper) && verdict(lower).mismatches() > 1 && !holdsUnits(lower));
        }

        private boolean holdsUnits(int index) {
            List<String> cells = rows.get(index).cells();
            boolean isPlainlyNoData = verdict(index).mismatches() > 1
                    || cells.get(0).isEmpty()
                    || cells.stream()
                            .anyMatch(cell ->
                                    cell.matches("[(\\[].*") || (cells.contains("") && cell.matches(".*[%°/²³].*")));
            return isPlainlyNoData
                    && 2 * cells.stream().filter(UNIT.asMatchPredicate()).count() > cells.size();
        }

        TableHead under(int header, boolean isDoubtful) {
            int first = header + 1;
            while (first < rows.size()
                    && (RULE.matcher(rows.get(first).text()).matches()
                            || (verdict(first).isLabel()
                                    && (holdsUnits(first) || verdict(first).mismatches() > 1)
                                    && first < header + 3))) {
                first++;
            }
            return new TableHead(header, first, isDoubtful);
        }

        private TableHead withoutLabels(int firstFit) {
            int first = firstWide(0);
            List<String> cells = rows.get(first).cells();
            List<TableRow> later = rows.subList(first + 1, rows.size());
            int series = NumberedColumns.countIn(rows.get(first), later);
            if (NumberedColumns.followIndex(cells)) {
                return under(first, false);
            }
            // A year heads a column that has no others more often than it is the first value of one.
            boolean isYear = verdict(first).years() > 0 && verdict(first).matches() == 0;
            if (series >= SERIES_BEYOND_CHANCE
                    || (isYear && cells.size() > 1 && !TableBody.recurs(rows.get(first), later))) {
                return under(first, true);
            }
            if (verdict(first).mismatches() > 0
                    && candidates(first + 1, end)
                            .limit(MOST_PREAMBLE_ROWS)
                            .allMatch(index ->
                                    verdict(index).mismatches() < verdict(first).mismatches()
                                            || !body.isWide(rows.get(index)))) {
                return under(first, verdict(first).matches() > 0);
            }
            int above = Math.min(first, firstFit) - 1;
            if (above >= 0
                    && rows.get(above).filled() > 1
                    && verdict(above).isLabel()
                    && (rows.get(above).commentStart().isEmpty()
                            || rows.get(above).cells().size() == body.fields)) {
                return under(above, false);
            }
            // It is empty wherever a type could tell, as above an index that has no name.
            if (verdict(first).equals(TableBody.Verdict.NONE)) {
                return ofText();
            }
            return new TableHead(
                    -1,
                    titlesBefore(Math.min(first, firstFit)),
                    series > 0 || isYear || (body.goesByDigits && rows.size() == 1));
        }

        /** Empty rows with no title among them are rows of nulls. */
        private int titlesBefore(int first) {
            int titles =
                    (int) IntStream.range(0, first).takeWhile(this::isTitle).count();
            return rows.subList(0, titles).stream().allMatch(row -> row.filled() == 0) ? 0 : titles;
        }

        /** With no header below it, a narrow row may just as well be data with nulls. */
        private boolean isTitle(int index) {
            TableRow row = rows.get(index);
            return row.filled() == 0
                    || row.commentStart().isPresent()
                    || (verdict(index).mismatches() > 0 && (row.hasWords() || !body.isFull(row)))
                    || row.isPhrase()
                    || (index + 1 < rows.size()
                            && (rows.get(index + 1).followsGap()
                                    || rows.get(index + 1).filled() == 0));
        }

        /** Among text, a header shows only by its names being different, from each other and from the values. */
        private TableHead ofText() {
            int first = firstWide(0);
            TableRow row = rows.get(first);
            boolean isHeader =
                    !TableBody.recurs(row, rows.subList(first + 1, rows.size())) && 2 * names(first) > row.filled();
            return isHeader ? under(first, first + 1 < rows.size()) : new TableHead(-1, titlesBefore(first), true);
        }
    }
}
