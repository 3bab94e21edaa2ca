package dev.tarn.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.Assumptions;
import dev.tarn.core.file.Dialect;
import dev.tarn.core.file.MisplacedName;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.format.Scan;
import dev.tarn.core.format.ScanReporter;
import dev.tarn.core.result.BadRow;
import dev.tarn.core.result.ScanWarnings;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Limits;
import java.util.BitSet;
import java.util.List;

/** Deals with a split's bad rows as the script says: rejects them, drops them, or lists them with the likeliest fix. */
final class BadRows implements CsvScanner.Faults {
    /** Past so many, neither a header nor quotes that mean nothing are looked for. */
    private static final int MOST_ROWS_INSPECTED = 100;

    private final String file;
    private final IgnoredLines ignored;
    private int rowsInspected;

    private final ReadOptions options;
    private final TextColumns columns;
    private final ScanReporter reporter;
    private final EmptyRows emptyRows;
    private BitSet rejected = new BitSet();
    private final Hints hints;
    private final List<String> declared;

    BadRows(Scan scan, TextColumns columns, Hints hints, IgnoredLines ignored) {
        this.hints = hints;
        this.columns = columns;
        this.ignored = ignored;
        options = scan.plan().options();
        declared = scan.plan().fields().stream().map(Field::name).toList();
        reporter = scan.reporter();
        file = scan.split().file().name();
        emptyRows = new EmptyRows(columns.format());
    }

    /** The rows that were rejected for a value since the last call, by their place in the scanner. */
    BitSet takeRejected() {
        BitSet rows = rejected;
        rejected = new BitSet();
        return rows;
    }

    void badValue(CsvScanner scanner, int row, int index, Field field, BadValue bad) {
        long line = scanner.lineOf(row);
        byte[] bytes = scanner.bytes();
        int to = scanner.end(row, index);
        int from = Math.min(scanner.start(row, index), to);
        if (options.hasRejects()) {
            if (!rejected.get(row)) {
                rejected.set(row);
                String text = text(bytes, scanner.start(row, 0), scanner.end(row, columns.width() - 1));
                reporter.reject(line, field.name(), "the value " + bad.getMessage(), text);
            }
            return;
        }
        if (reporter.nulls(field)) {
            return;
        }
        String column = "column '" + field.name() + "' ";
        int quotes = columns.format().quoting()
                        && to - from >= 2
                        && bytes[from] == columns.format().dialect().quote()
                ? 1
                : 0;
        String value = new String(bytes, from + quotes, Math.min(to - from - 2 * quotes, 100), UTF_8).strip();
        String message = "Column '" + field.name() + "' (field " + (index + 1) + "): "
                + (from == to ? "the empty field" : Excerpts.quote(bytes, from + quotes, to - quotes)) + " "
                + bad.getMessage() + ".";
        Wording fix = columns.width() > 1
                        && emptyRows.isEmpty(bytes, scanner.start(row, 0), scanner.end(row, columns.width() - 1))
                ? Hints.FOR_EMPTY_ROW
                : hints.forRow(bytes, scanner.start(row, 0), scanner.end(row, columns.width() - 1))
                        .orElseGet(() -> hints.forValue(line, field, value, bad));
        reporter.fail(new BadRow(line, column + bad.getMessage(), message, fix));
    }

    @Override
    public void wrongFieldCount(long line, int fields, byte[] bytes, int from, int to) {
        if (leavesOut(bytes, from, to)
                || (options.header() != ReadOptions.Header.NONE && emptyRows.isEmpty(bytes, from, to))) {
            return;
        }
        String cause = "has " + fields + (fields == 1 ? " field" : " fields") + " instead of " + columns.width();
        if (reporter.drops(line, "the row " + cause, () -> text(bytes, from, to))) {
            return;
        }
        String message = "The row " + cause + ": " + Excerpts.quote(bytes, from, to) + ".";
        reporter.fail(new BadRow(
                line,
                "the row " + cause,
                message,
                hints.forRow(bytes, from, to).orElseGet(() -> hints.forFieldCount(fields, bytes, from, to))));
    }

    @Override
    public void brokenQuote(long line, byte[] bytes, int from, int to) {
        String cause = "a quoted field does not end with a quote";
        if (leavesOut(bytes, from, to) || reporter.drops(line, cause, () -> text(bytes, from, to))) {
            return;
        }
        reporter.fail(new BadRow(
                line,
                cause,
                "In this row " + cause + ": " + Excerpts.quote(bytes, from, to) + ".",
                hints.forBrokenQuote(bytes, from, to)));
    }

    @Override
    public void rowTooLong(long line, byte[] bytes, int from, int to) {
        String cause = "is longer than the limit of " + (Limits.ROW_BYTES >> 20) + " MB";
        String message = "The row " + cause + ": " + Excerpts.quote(bytes, from, to) + ".";
        reporter.fail(new BadRow(
                line, "the row " + cause, message, Wording.of("Check that the file is text with line breaks.")));
        reporter.stop();
    }

    void stray(long line, byte[] bytes, int from, int to) {
        String cause = "the row " + StrayLines.CAUSE;
        if (!reporter.drops(line, cause, () -> text(bytes, from, to))) {
            reporter.fail(new BadRow(
                    line,
                    cause,
                    "The row " + StrayLines.CAUSE + ": " + Excerpts.quote(bytes, from, to) + ".",
                    StrayLines.FIX));
        }
    }

    private boolean leavesOut(byte[] bytes, int from, int to) {
        boolean isIgnored = ignored.has(bytes, from, to);
        reporter.countLeftOut(isIgnored ? 1 : 0);
        return isIgnored;
    }

    /** Files that are read by position must not have the same names in different orders. */
    @Override
    public void skipped(int fields, byte[] bytes, int from, int to) {
        if (options.table().skipsHeader()) {
            MisplacedName.firstIn(namesIn(bytes, from, to), declared).ifPresent(misplaced -> {
                reporter.fail(new BadRow(
                        columns.skipRows() - 1,
                        "the header has another order",
                        misplaced.message(),
                        Wording.of(MisplacedName.FIX)));
                reporter.stop();
            });
        }
        if (columns.header().isEmpty()
                && fields == columns.width()
                && fields > 1
                && rowsInspected++ < MOST_ROWS_INSPECTED) {
            List<String> names = namesIn(bytes, from, to);
            if (names.stream()
                            .filter(name -> name.codePoints().anyMatch(Character::isLetter))
                            .count()
                    > 1) {
                reporter.add(ScanWarnings.of(new ScanWarnings.SkippedHeader(file, names)));
            }
        }
    }

    private List<String> namesIn(byte[] bytes, int from, int to) {
        Dialect dialect = columns.format().dialect();
        return LooseRows.of(bytes, from, to, dialect, 1).stream()
                .flatMap(row -> row.fields().stream())
                .map(field -> HeaderSearch.keyOf(dialect.bare(field)))
                .toList();
    }

    @Override
    public void spansLines(long line, byte[] bytes, int from, int to) {
        Assumptions assumptions = options.assumptions();
        if (assumptions != null && !assumptions.hasQuotes()) {
            reporter.contradict(line, "a field has line breaks inside quotes");
        } else if (columns.width() > 1
                && rowsInspected++ < MOST_ROWS_INSPECTED
                && areRowsWithoutQuotes(bytes, from, to)) {
            reporter.add(ScanWarnings.of(ScanWarnings.Sign.ROWS_IN_QUOTES, file));
        }
    }

    @Override
    public void trails(long line, int fields) {
        if (fields != columns.usualFields()) {
            endsUnusually(line);
        }
    }

    /** A sample that left rows unpadded had as many delimiters in each. One more or fewer may shift a row's values. */
    void endsUnusually(long line) {
        if (options.assumptions() != null && !options.table().padShortRows()) {
            reporter.contradict(line, "rows end with different numbers of delimiters");
        }
    }

    /** Two lines may do so by chance. But where quotes are loose, a value that ends with one looks as if it went on. */
    private boolean areRowsWithoutQuotes(byte[] bytes, int from, int to) {
        List<LooseRows.Row> lines =
                LooseRows.of(bytes, from, to, columns.format().dialect().withoutQuotes(), MOST_ROWS_INSPECTED);
        return lines.size() > (columns.format().dialect().looseQuotes() ? 1 : 2)
                && lines.stream().allMatch(line -> line.fields().size() == columns.width());
    }

    private static String text(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }
}
