package dev.tarn.connectors.excel;

import static dev.tarn.core.error.Terms.option;
import static java.util.Objects.requireNonNull;

import dev.tarn.connectors.inference.ColumnTypes;
import dev.tarn.connectors.inference.TableInference;
import dev.tarn.connectors.inference.TableRow;
import dev.tarn.connectors.inference.ValueShapes;
import dev.tarn.connectors.values.Converter;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.format.FileSample;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.InferenceWarning;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.core.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Infers the table in the sheets that a script names, or else in the one sheet of each workbook that seems to hold its data. */
final class SheetInference {
    private static final int SAMPLE_ROWS = 1000;

    /** A cover sheet has fewer cells than this many times less than a later one. */
    private static final int COVER_RATIO = 3;

    private final InferenceRequest request;
    private final FileSample files;
    private final TableInference table;
    private final List<InferenceWarning> warnings = new ArrayList<>();
    private Format.Named format;
    private boolean hasChosenSheet;

    SheetInference(Format.Named given, InferenceRequest request, FileSample files) {
        Optional<Boolean> header = given.argument("header").map(Boolean::parseBoolean);
        ReadOptions reading = request.reading()
                .with(
                        header.orElse(false) ? ReadOptions.Header.WITH_GIVEN_DELIMITER : ReadOptions.Header.NONE,
                        request.reading().table());
        var open = new InferenceRequest(given, true, reading, request.settled());
        this.request = header.isPresent() ? open.settling(InferenceRequest.Choice.HEADER) : open;
        this.files = files;
        format = given;
        hasChosenSheet = given.argument("sheet").isPresent();
        table = new TableInference(
                new ValueShapes(Converter.spellingsOf(given), reading.culture(), true), this.request);
    }

    InferredSchema infer() {
        files.forEach(this::read);
        TableInference.Result found = table.result(files, ColumnTypes.Leeway.STRAYS, false, false);
        ReadOptions reading = found.reading();
        Format.Named spelled = found.types().addedTo(format);
        return new InferredSchema(
                Stream.concat(
                                found.columns().stream(),
                                SheetChoice.of(format).columns().stream()
                                        .map(name -> new InferredSchema.Column(name, Type.STRING, Type.STRING)))
                        .toList(),
                reading.header() == ReadOptions.Header.NONE ? spelled.withDefault("header", "false") : spelled,
                reading.with(ReadOptions.Header.NONE, reading.table()),
                found.reasons(),
                Stream.concat(warnings.stream(), found.warnings().stream()).toList());
    }

    private void read(FileSource source) throws IOException {
        try (var workbook = new Workbook(source.localCopy())) {
            if (!hasChosenSheet) {
                chooseSheet(workbook, source.file().name());
            }
            for (String name : SheetChoice.of(format).among(workbook)) {
                try (SheetRows sheet = workbook.open(name, CellRange.of(format))) {
                    table.add(source.file().name() + "[" + name + "]", new Rows(sheet));
                }
            }
        }
    }

    private void chooseSheet(Workbook workbook, String file) throws IOException {
        hasChosenSheet = true;
        Map<String, Long> cells = new LinkedHashMap<>();
        for (String name : workbook.sheetNames().size() > 1 ? workbook.visibleSheets() : List.<String>of()) {
            cells.put(name, cellsAtStartOf(workbook, name));
        }
        cells.values().removeIf(count -> count == 0);
        long most = cells.values().stream().max(Long::compare).orElse(0L);
        cells.keySet().stream()
                .filter(name -> COVER_RATIO * requireNonNull(cells.get(name)) > most)
                .findFirst()
                .ifPresent(chosen -> {
                    format = format.withDefault("sheet", chosen);
                    if (cells.size() > 1) {
                        warnings.add(InferenceWarning.of(
                                "Of the sheets of " + file + ", only " + Excerpts.quote(chosen) + " is read. "
                                        + workbook.listSheets(),
                                Wording.of(
                                        "Name one with the option sheet, or all with ", option("sheet", "{*}"), ".")));
                    }
                });
    }

    private static long cellsAtStartOf(Workbook workbook, String name) throws IOException {
        long cells = 0;
        try (SheetRows sheet = workbook.open(name, CellRange.ALL)) {
            for (int row = 0; row < SAMPLE_ROWS && sheet.advance(); row++) {
                cells += sheet.current().distinctCells();
            }
        }
        return cells;
    }

    private final class Rows implements TableRow.Source {
        private final SheetRows sheet;
        private int count;
        private int previous = -1;
        private int width;
        private boolean isCutShort;

        Rows(SheetRows sheet) {
            this.sheet = sheet;
        }

        /** A sheet stores no empty cells at a row's end, so no row is short. */
        @Override
        public Optional<TableRow> next() throws IOException {
            if (isCutShort || !sheet.advance()) {
                return Optional.empty();
            }
            isCutShort = !files.wantsAllRows() && count++ == SAMPLE_ROWS;
            SheetRows.Row row = sheet.current();
            boolean followsGap = previous >= 0 && row.index() > previous + 1;
            previous = row.index();
            width = Math.max(width, row.cells().size());
            List<String> names = row.names();
            List<String> cells = IntStream.range(0, width)
                    .mapToObj(
                            column -> column < names.size() ? names.get(column).strip() : "")
                    .toList();
            return isCutShort
                    ? Optional.empty()
                    : Optional.of(new TableRow(row.index(), row.asCsv(), cells, followsGap));
        }

        @Override
        public boolean isCutShort() {
            return isCutShort;
        }
    }
}
