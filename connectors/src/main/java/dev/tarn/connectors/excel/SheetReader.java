package dev.tarn.connectors.excel;

import dev.tarn.connectors.text.HeaderSearch;
import dev.tarn.connectors.text.StrayLines;
import dev.tarn.connectors.values.Mismatch;
import dev.tarn.connectors.values.RowBuilder;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.TableOptions;
import dev.tarn.core.format.Scan;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns the rows of one sheet into the scan's, by its header or by position. */
final class SheetReader {
    private final Scan scan;
    private final Format.Named format;
    private final Map<String, String> fromSheetName;
    private final List<Field> inCells;
    private final boolean byName;
    private final TableOptions options;
    private SheetRows.Row header = new SheetRows.Row(-1, List.of());

    /** Those that were read in looking for a better header. */
    private final Deque<SheetRows.Row> readAhead = new ArrayDeque<>();

    SheetReader(Scan scan, Format.Named format, Map<String, String> fromSheetName) {
        this.scan = scan;
        this.format = format;
        this.fromSheetName = fromSheetName;
        options = scan.plan().options().table();
        byName = format.argument("header").map(Boolean::parseBoolean).orElse(true);
        inCells = scan.plan().fields().stream()
                .filter(field -> !fromSheetName.containsKey(field.name()))
                .toList();
    }

    void read(Workbook workbook, String sheetName) throws IOException {
        try (SheetRows sheet = workbook.open(sheetName, CellRange.of(format))) {
            readRows(sheet, byName ? findHeader(sheet, sheetName, workbook) : Plan.leading(inCells.size()));
            if (!sheet.foundRow() && scan.wantsMore()) {
                checkNothingIsMissed(workbook, sheetName);
            }
        }
    }

    /** No rows are a true answer only if the workbook has none where the script may have meant. */
    private void checkNothingIsMissed(Workbook workbook, String sheetName) throws IOException {
        String sheet = Excerpts.quote(sheetName);
        if (workbook.hasCells(sheetName, CellRange.ALL)) {
            boolean belowHeader =
                    !byName && workbook.hasCells(sheetName, CellRange.of(format).rowAbove());
            if (!belowHeader) {
                throw new UnreadableFile(
                        "the range " + Excerpts.quote(format.argument("range").orElse(""))
                                + " misses every cell of the sheet " + sheet,
                        "Correct the range or the sheet. " + workbook.listSheets());
            }
        } else if (format.argument("sheet").orElse("").isEmpty()
                && workbook.firstVisibleSheetWithCells().isPresent()) {
            throw new UnreadableFile(
                    "its first sheet, " + sheet + ", is empty",
                    "Name the one to read with the option sheet. " + workbook.listSheets());
        }
    }

    private void readRows(SheetRows sheet, List<Integer> positions) throws IOException {
        int[] columns = scan.targets().stream()
                .mapToInt(target -> inCells.indexOf(target.field()))
                .map(field -> field < 0 ? HeaderSearch.ABSENT : positions.get(field))
                .toArray();
        var rows = new RowBuilder(scan, format);
        while (rows.wantsMore() && readOn(sheet)) {
            take(readAhead.remove(), rows, columns, positions);
        }
        int footer = options.footerLinesAmong(
                readAhead.stream().map(SheetRows.Row::asCsv).toList());
        scan.reporter().countLeftOut(footer);
        readAhead.stream().limit(readAhead.size() - footer).forEach(row -> take(row, rows, columns, positions));
        rows.finish();
    }

    /** Returns whether the next row is too far from the end to be in a footer. */
    private boolean readOn(SheetRows sheet) throws IOException {
        while (readAhead.size() <= options.linesHeldBack() && sheet.advance()) {
            readAhead.add(sheet.current());
        }
        return readAhead.size() > options.linesHeldBack();
    }

    private void take(SheetRows.Row row, RowBuilder rows, int[] columns, List<Integer> positions) {
        // A header's cells may be merged with those below them.
        if (byName
                && positions.stream()
                        .allMatch(column -> column == HeaderSearch.ABSENT
                                || row.cell(column).equals(header.cell(column)))) {
            return;
        }
        boolean isHeaderAgain = byName
                && header.distinctCells() > 1
                && row.cell(0).text().equals(header.cell(0).text())
                && row.names().equals(header.names());
        if (isHeaderAgain
                || (!options.skipLines().isEmpty() && options.skipLines().contains(row.asCsv()))) {
            scan.reporter().countLeftOut(1);
        } else if (!options.strayLines().isEmpty() && options.strayLines().contains(row.asCsv())) {
            rows.brokenRow(row.index(), StrayLines.CAUSE, "", row::asCsv, StrayLines.FIX);
        } else {
            fill(rows, row, columns);
            rows.endRow(row.index(), row::asCsv);
        }
    }

    private List<Integer> findHeader(SheetRows sheet, String sheetName, Workbook workbook) throws IOException {
        var search = new HeaderSearch(inCells, scan.plan());
        Optional<HeaderSearch.Match> best = Optional.empty();
        int titles = 0;
        while (best.filter(HeaderSearch.Match::isCertain).isEmpty()
                && readAhead.size() <= HeaderSearch.MOST_TITLE_ROWS
                && sheet.advance()) {
            readAhead.add(sheet.current());
            Optional<HeaderSearch.Match> match = search.matchOf(
                    sheet.current().names().stream().map(String::strip).toList());
            if (match.isPresent()) {
                best = match;
                header = sheet.current();
                titles = readAhead.size() - 1;
            }
        }
        if (readAhead.isEmpty()) {
            return Plan.leading(inCells.size());
        }
        List<Integer> positions = best.orElseThrow(
                        () -> search.notFound("the sheet " + Excerpts.quote(sheetName), workbook.listSheets()))
                .positions();
        IntStream.rangeClosed(0, titles).forEach(row -> readAhead.remove());
        scan.reporter().countLeftOut(titles);
        for (int field = 0; field < inCells.size(); field++) {
            scan.noteWhetherFound(inCells.get(field), positions.get(field) != HeaderSearch.ABSENT);
        }
        return positions;
    }

    private void fill(RowBuilder rows, SheetRows.Row row, int[] columns) {
        for (int target = 0; target < columns.length; target++) {
            String name = scan.targets().get(target).field().name();
            CellValue cell = columns[target] == HeaderSearch.ABSENT ? CellValue.EMPTY : row.cell(columns[target]);
            try {
                if (fromSheetName.containsKey(name)) {
                    rows.value(target).setText(fromSheetName.get(name));
                } else if (options.hasNulls()
                        && options.nullsOf(name).contains(cell.text().strip())) {
                    rows.value(target).setNull();
                    scan.reporter().countNullMarker();
                } else {
                    cell.giveTo(rows.value(target));
                }
            } catch (Mismatch mismatch) {
                rows.mismatch(target, mismatch);
            }
        }
    }
}
