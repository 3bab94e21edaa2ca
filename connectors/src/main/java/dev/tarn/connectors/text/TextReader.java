package dev.tarn.connectors.text;

import dev.tarn.core.file.Dialect;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.format.Scan;
import dev.tarn.core.format.ScanReporter;
import dev.tarn.core.format.Utf8Input;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.result.ScanWarnings;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads the rows of one split. After a bad row that fails the job, it reads on a little to report others with it. */
public final class TextReader {
    private static final int BYTES_AFTER_BAD_ROW = 8 << 20;

    private final Scan scan;
    private final TextColumns columns;
    private final ScanReporter reporter;
    private final Hints hints;
    private final BadRows badRows;
    private final LineFilter filter;
    private final Optional<FooterlessInput> footerless;
    private final long firstOffset;
    private final CsvScanner scanner;
    private final boolean transcoded;
    private final List<TextColumnReader> readers;

    private TextReader(Scan scan, TextColumns columns, Utf8Input input, long offset) {
        this.scan = scan;
        this.columns = columns;
        ReadOptions options = scan.plan().options();
        reporter = scan.reporter();
        hints = new Hints(options, columns);
        var ignored = new IgnoredLines(columns, options.table());
        badRows = new BadRows(scan, columns, hints, ignored);
        filter = new LineFilter(scan, columns, ignored, badRows);
        transcoded = input.transcoded();
        footerless = Optional.of(options.table())
                .filter(table -> table.linesHeldBack() > 0)
                .map(table -> new FooterlessInput(
                        input.stream(), table, columns.format().rowDelimiter()));
        firstOffset = offset + input.markBytes();
        scanner = new CsvScanner(
                footerless.isPresent() ? footerless.orElseThrow() : input.stream(),
                firstOffset,
                columns.format().dialect(),
                columns.width(),
                scan.workspace().tuning(),
                badRows);
        scanner.tolerate(
                options.table().padShortRows()
                        ? CsvScanner.Tolerance.SHORT_ROWS
                        : columns.hasTrailingDelimiters()
                                ? CsvScanner.Tolerance.TRAILING_DELIMITERS
                                : CsvScanner.Tolerance.NONE);
        readers =
                scan.targets().stream().map(target -> readerOf(target.index())).toList();
    }

    public static void read(TextFormat format, Scan scan) throws IOException {
        VertexInput.Split split = scan.split();
        if (split.start() >= split.end()) {
            scan.reporter().endAt(split.start(), 0);
            return;
        }
        TextColumns columns = TextColumns.of(format, scan);
        for (int declared = 0;
                declared < columns.positions().size() && columns.header().isPresent();
                declared++) {
            scan.allows(scan.plan().fields().get(declared), columns.positions().get(declared) != HeaderSearch.ABSENT);
        }
        // A guess needs the byte before the split, since a row starts at the split only if that is a line break.
        long offset = split.exact() ? split.start() : split.start() - 1;
        try (InputStream in = scan.source().open(offset)) {
            Utf8Input input = split.start() == 0 ? Utf8Input.of(in, format.charset()) : new Utf8Input(in, 0, false);
            new TextReader(scan, columns, input, offset).read();
        }
    }

    private TextColumnReader readerOf(int declared) {
        return new TextColumnReader(scan, declared, columns, transcoded, badRows);
    }

    private void read() throws IOException {
        VertexInput.Split split = scan.split();
        boolean atFirstRow = split.start() == 0;
        if (atFirstRow) {
            filter.checkHeader();
            scanner.skipRows(columns.skipRows());
        } else if (!split.exact()) {
            scanner.guessStart();
            reporter.startAt(scanner.offset());
        }
        // Offsets in transcoded text are not those of the file, so its first split reads it all.
        long end = transcoded ? Long.MAX_VALUE : split.end();
        for (int rows = scanner.scan(end); rows >= 0; rows = scan.wantsMore() ? scanner.scan(end) : -1) {
            int left = filter.filter(scanner, rows);
            if (columns.usualFields() > columns.width()) {
                findRowWithoutTrailingDelimiter(left);
            }
            if (atFirstRow && left > 0) {
                inspectFirstRow();
                atFirstRow = false;
            }
            scan.emit(convertGoodRows(left), scanner::lineOf);
            if (reporter.hasBadRows()) {
                end = Math.min(end, scanner.offset() + BYTES_AFTER_BAD_ROW);
            }
        }
        finish();
    }

    /** The scanner sees nothing odd in such a row, which may be one that has the delimiter and lacks a field. */
    private void findRowWithoutTrailingDelimiter(int rows) {
        for (int row = 0; row < rows; row++) {
            int end = scanner.end(row, columns.width() - 1);
            if (scanner.endOfLine(end) == end) {
                badRows.endsUnusually(scanner.lineOf(row));
                return;
            }
        }
    }

    private void finish() {

        OptionalInt footer = footerless
                .map(input -> input.footerAfter(scanner.offset() - firstOffset))
                .orElse(OptionalInt.empty());
        filter.checkEnd(scanner.line(), footer.orElse(0));
        footer.ifPresent(reporter::countLeftOut);
        // Whichever split reaches the footer leaves nothing to those after it.
        reporter.endAt(transcoded || footer.isPresent() ? Long.MAX_VALUE : scanner.offset(), scanner.line());
        for (int index = 0; index < readers.size(); index++) {
            scan.addDateOrder(index, readers.get(index).dateOrder());
        }
    }

    private int convertGoodRows(int rows) {
        for (int index = 0; index < readers.size(); index++) {
            readers.get(index).read(scanner, rows, scan.targets().get(index).column());
        }
        BitSet rejected = badRows.takeRejected();
        return rejected.isEmpty() ? rows : convertGoodRows(scanner.drop(rejected));
    }

    /** Converts even the unused fields, so that a header is noticed whichever columns the script uses. */
    private void inspectFirstRow() {
        hints.firstRowIsOn(scanner.lineOf(0));
        Dialect dialect = columns.format().dialect();
        boolean looksLikeHeader = columns.skipRows() == 0;
        for (int declared = 0; declared < columns.positions().size(); declared++) {
            Field field = scan.plan().fields().get(declared);
            int position = columns.positions().get(declared);
            String written = position == HeaderSearch.ABSENT ? "" : scanner.text(0, position);
            String text = written.replace("\"", "").strip();
            looksLikeHeader &= text.equalsIgnoreCase(field.name());
            if (!dialect.trimSpaces() && written.startsWith(" ") && dialect.isQuoted(written.strip())) {
                warn(ScanWarnings.Sign.SPACE_BEFORE_QUOTE);
            }
            if (!scan.plan().options().survivesBadRows()
                    && field.type().kind() != Kind.STRING
                    && !text.isEmpty()
                    && Character.isLetter(text.codePointAt(0))
                    && !scan.plan().options().table().nullsOf(field.name()).contains(text)) {
                try (Workspace scope = scan.workspace().nested()) {
                    readerOf(declared).read(scanner, 1, scope.newColumn(field.type()));
                }
            }
        }
        if (looksLikeHeader) {
            warn(ScanWarnings.Sign.HEADER_AS_DATA);
        }
    }

    private void warn(ScanWarnings.Sign sign) {
        reporter.add(ScanWarnings.of(sign, scan.split().file().name()));
    }
}
