package dev.tarn.connectors.text;

import dev.tarn.core.file.Assumptions;
import dev.tarn.core.file.Dialect;
import dev.tarn.core.format.Scan;
import dev.tarn.core.result.ScanWarnings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Drops the lines that a scanner took for rows although they are none, and sees whether a sample has foretold the others. */
final class LineFilter {
    private final Scan scan;
    private final TextColumns columns;
    private final IgnoredLines ignored;
    private final BadRows badRows;
    private final EmptyRows emptyRows;
    private final boolean mayHaveEmptyRows;
    private final @Nullable Assumptions assumptions;

    /** The fields that no inferred column reads, since they were empty in the sample. */
    private final int[] unread;

    /** As it is written. Only that of the last batch is worth taking apart. */
    private byte[] lastRow = {};

    private long lineOfLastRow;

    LineFilter(Scan scan, TextColumns columns, IgnoredLines ignored, BadRows badRows) {
        this.scan = scan;
        this.badRows = badRows;
        this.columns = columns;
        this.ignored = ignored;
        emptyRows = new EmptyRows(columns.format());
        assumptions = scan.plan().options().assumptions();
        mayHaveEmptyRows = (columns.header().isPresent() || assumptions != null) && columns.width() > 1;
        Set<Integer> read = Set.copyOf(columns.positions());
        Set<String> virtual = scan.plan().virtual().stream()
                .map(field -> HeaderSearch.keyOf(field.name()))
                .collect(Collectors.toSet());
        unread = IntStream.range(
                        0,
                        assumptions == null
                                ? 0
                                : Math.min(columns.width(), columns.names().size()))
                .filter(field -> !read.contains(field)
                        && !virtual.contains(HeaderSearch.keyOf(columns.names().get(field))))
                .toArray();
    }

    /** Of the split that has the file's start. */
    void checkHeader() {
        scan.reporter().countLeftOut(columns.titleRows());
        if (assumptions != null
                && (columns.titleRows() > assumptions.mostTitleRows()
                        || IntStream.of(unread)
                                .anyMatch(field -> !columns.names().get(field).isEmpty()))) {
            scan.reporter().contradict(0, "the header has other columns, or more rows above it");
        }
    }

    /** Returns how many of the scanner's rows are left. */
    int filter(CsvScanner scanner, int rows) {
        var dropped = new BitSet();
        byte[] bytes = scanner.bytes();
        for (int row = nextSuspect(scanner, 0, rows); row < rows; row = nextSuspect(scanner, row + 1, rows)) {
            int from = scanner.start(row, 0);
            int to = scanner.end(row, columns.width() - 1);
            if (ignored.has(bytes, from, to)
                    || (columns.hasTrailingDelimiters() && ignored.has(bytes, from, scanner.endOfLine(to)))) {
                dropped.set(row);
                leaveOut(scanner, row, ignored.isComment(bytes, from, to));
            } else if (ignored.isStray(bytes, from, to)
                    || (columns.hasTrailingDelimiters() && ignored.isStray(bytes, from, scanner.endOfLine(to)))) {
                dropped.set(row);
                badRows.stray(scanner.lineOf(row), bytes, from, to);
            } else if (mayHaveEmptyRows && emptyRows.isEmpty(bytes, from, to)) {
                dropped.set(row, dropsEmptyRow());
            }
        }
        int left = dropped.isEmpty() ? rows : scanner.drop(dropped);
        if (assumptions != null && left > 0) {
            checkAgainstSample(scanner, left);
        }
        return left;
    }

    /** The first of those rows that may not be data. Most show by their first byte that they are not empty. */
    private int nextSuspect(CsvScanner scanner, int from, int rows) {
        if (!ignored.isEmpty()) {
            return from;
        }
        int row = mayHaveEmptyRows ? from : rows;
        byte[] bytes = scanner.bytes();
        while (row < rows && emptyRows.startsValue(bytes[scanner.start(row, 0)])) {
            row++;
        }
        return row;
    }

    private void leaveOut(CsvScanner scanner, int row, boolean isComment) {
        scan.reporter().countLeftOut(1);
        int second = Math.min(1, columns.width() - 1);
        if (assumptions != null && isComment && scanner.end(row, second) >= scanner.start(row, second)) {
            scan.reporter().contradict(scanner.lineOf(row), "a comment has the fields of a row");
        }
    }

    /** Where every declared column can be empty, such a row may be data. It then stays, with a warning. */
    private boolean dropsEmptyRow() {
        boolean mayBeData =
                scan.plan().fields().stream().allMatch(field -> field.type().nullable());
        if (mayBeData) {
            scan.reporter()
                    .add(ScanWarnings.of(
                            ScanWarnings.Sign.EMPTY_ROWS, scan.split().file().name()));
        }
        return !mayBeData;
    }

    private void checkAgainstSample(CsvScanner scanner, int rows) {
        for (int field : unread) {
            IntStream.range(0, rows)
                    .filter(row -> scanner.end(row, field) > scanner.start(row, field))
                    .findFirst()
                    .ifPresent(row ->
                            scan.reporter().contradict(scanner.lineOf(row), "a column without a name has a value"));
        }
        lineOfLastRow = scanner.lineOf(rows - 1);
        int to = scanner.end(rows - 1, columns.width() - 1);
        lastRow = Arrays.copyOfRange(scanner.bytes(), Math.min(to, scanner.start(rows - 1, 0)), to);
    }

    private boolean endsLikeFooter() {
        Dialect dialect = columns.format().dialect();
        List<String> last = new ArrayList<>();
        for (LooseRows.Row row : LooseRows.of(lastRow, 0, lastRow.length, dialect, 1)) {
            row.fields().forEach(field -> last.add(dialect.bare(field)));
        }
        int filled = HeaderSearch.filledWidth(last);
        return TotalRows.areIn(last)
                || (filled == 0 && columns.header().isPresent())
                || (filled == 1 && columns.width() > 2);
    }

    /** Once the split has been read. */
    void checkEnd(long line, int footerLines) {
        if (assumptions != null && footerLines > 1) {
            scan.reporter().contradict(line, "the footer may hold rows");
        }
        if (lastRow.length > 0 && endsLikeFooter()) {
            scan.reporter().contradict(lineOfLastRow, "the last row may be a footer");
        }
    }
}
