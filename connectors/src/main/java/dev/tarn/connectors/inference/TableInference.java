package dev.tarn.connectors.inference;

import static dev.tarn.core.error.Terms.option;

import dev.tarn.connectors.text.HeaderSearch;
import dev.tarn.connectors.text.TotalRows;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.TableOptions;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.FileSample;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.InferenceWarning;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.core.type.Limits;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;

/** Infers one table from the rows of some files, which are text or sheets. Their columns are bound by name if they have headers. */
public final class TableInference {
    private static final int HEAD_ROWS = 200;

    private final ValueShapes shapes;
    private final ReadOptions given;
    private final InferenceRequest request;
    private final LinesLeftOut leftOut;
    private final List<InferenceWarning> warnings = new ArrayList<>();

    /** By {@link HeaderSearch#keyOf} their names. */
    private final Map<String, TableColumn> columns = new LinkedHashMap<>();

    private final TableHeads heads;
    private long rows;

    /** How many rows there had been when a column that is not mostly text last showed a shape that was new to it. */
    private long rowsAtLastNews;

    private int files;
    private int titleRows;
    private boolean isCutShort;
    private boolean hasDateOrder;
    private final RaggedRows ragged = new RaggedRows();

    /**
     * What was found.
     *
     * @param comment what starts one, or empty
     * @param firstLine of the first file's data
     */
    public record Result(
            List<InferredSchema.Column> columns,
            ColumnTypes types,
            ReadOptions reading,
            String comment,
            long firstLine,
            List<String> reasons,
            List<InferenceWarning> warnings) {}

    public TableInference(ValueShapes shapes, InferenceRequest request) {
        this.shapes = shapes;
        this.request = request;
        given = request.reading();
        leftOut = new LinesLeftOut(!request.leavesOpen(InferenceRequest.Choice.STRAY_LINES));
        heads = new TableHeads(request, columns, warnings::add);
    }

    public void add(String file, TableRow.Source source) throws IOException {
        TableOptions options = given.table();
        var unread = new ArrayDeque<TableRow>();
        boolean hasMore = fill(unread, HEAD_ROWS + options.linesHeldBack(), source);
        List<TableRow> head = unread.stream()
                .limit(Math.min(HEAD_ROWS, hasMore ? HEAD_ROWS : unread.size() - givenFooter(unread, source)))
                .toList();
        if (head.stream().anyMatch(row -> row.filled() > 0)) {
            var body = new TableBody(head, shapes);
            var table = new FileTable(file, body, head, heads.find(file, head, body), source.mayHaveRowNames());
            IntStream.range(0, table.head.firstData()).forEach(above -> unread.remove());
            int held = TableOptions.MOST_FOOTER_LINES + options.linesHeldBack();
            while (fill(unread, held + 1, source)) {
                table.add(unread.remove());
            }
            table.end(
                    List.copyOf(unread).subList(0, Math.max(0, unread.size() - givenFooter(unread, source))),
                    source.isCutShort());
        }
        isCutShort |= source.isCutShort();
    }

    /** Whether more rows are unlikely to change the result: each column has values, and the later half had nothing new. */
    boolean isSettled() {
        return rows >= Math.max(HEAD_ROWS, 2 * rowsAtLastNews)
                && columns.values().stream().allMatch(column -> column.hasType);
    }

    /** Whether only later rows can show the order of day and month, as after the first days of a month. */
    boolean awaitsDateOrder() {
        return !hasDateOrder && columns.values().stream().anyMatch(column -> column.profile.hasUnorderedDates());
    }

    /** Returns whether it has that many. */
    private boolean fill(Deque<TableRow> unread, int wanted, TableRow.Source source) throws IOException {
        while (unread.size() < wanted) {
            Optional<TableRow> next = source.next();
            if (next.isEmpty()) {
                return false;
            }
            next.filter(row -> !given.table().skipLines().contains(row.text())).ifPresent(unread::add);
        }
        return true;
    }

    private int givenFooter(Collection<TableRow> last, TableRow.Source source) {
        return source.isCutShort()
                ? 0
                : given.table()
                        .footerLinesAmong(last.stream().map(TableRow::text).toList());
    }

    /** One file's part. */
    private final class FileTable {
        private final String file;
        private final TableBody body;
        private final TableHead head;
        private final List<String> header;
        private final Set<String> above = new HashSet<>();
        private final List<TableColumn> bound = new ArrayList<>();
        private final Totals totals;
        private final String headerText;
        private final int width;

        FileTable(String file, TableBody body, List<TableRow> first, TableHead head, boolean mayHaveRowNames) {
            this.file = file;
            this.body = body;
            this.head = head;
            totals = new Totals(file, shapes, warnings::add);
            header = heads.namesIn(file, first, head, mayHaveRowNames);
            headerText = head.hasHeader() ? first.get(head.header()).text() : "";
            width = head.hasHeader() ? header.size() : body.fields;
            bind(width);
            files++;
            ragged.startFile();
            for (int index = 0; index < head.firstData(); index++) {
                leaveOutAtStart(first.get(index), index);
            }
            titleRows = Math.max(titleRows, (int) first.stream()
                    .limit(Math.max(0, head.header()))
                    .filter(row -> row.filled() > 0)
                    .count());
            heads.note(file, first, head, width);
        }

        private void leaveOutAtStart(TableRow row, int index) {
            above.add(row.text());
            if (index < head.header() && row.filled() > 0) {
                leftOut.note(file, row, "above the header");
            } else if (index > head.header() && row.filled() == 0) {
                leftOut.list(file, row, "an empty row");
            } else if (index > head.header() && row.commentStart().isPresent()) {
                leftOut.comment(file, row);
            } else if (index > head.header() && row.text().equals(headerText)) {
                leftOut.note(file, row, "the header again");
            } else if (index > head.header()) {
                leftOut.stray(file, row, head.hasHeader() ? "part of the header" : "a title");
            }
        }

        private void bind(int fields) {
            List<String> names = fields > bound.size()
                    ? HeaderSearch.namesOf(header, Math.min(fields, Limits.COLUMNS), request.format())
                    : List.of();
            for (int field = bound.size(); field < names.size(); field++) {
                TableColumn column = columns.computeIfAbsent(
                        HeaderSearch.keyOf(names.get(field)),
                        key -> new TableColumn(names.get(bound.size()), given.table()));
                column.bind(
                        field,
                        width,
                        field < header.size() && !header.get(field).isEmpty());
                bound.add(column);
            }
        }

        void add(TableRow row) {
            String text = row.text().startsWith("\uFEFF") ? row.text().substring(1) : row.text();
            if (row.filled() == 0 && width > 1) {
                addEmpty(row);
            } else if (width > 1 && text.equals(headerText)) {
                leftOut.note(file, row, "the header again");
            } else if (width > 1
                    && row.cells().equals(header)
                    && body.judge(row).mismatches() > 0) {
                // A reader knows it only by its text, or beyond the sample as a bad row.
                leftOut.list(file, row, "the header again");
            } else if (width > 1 && above.contains(text)) {
                leftOut.list(file, new TableRow(row.line(), text, row.cells(), false), "a line from the top again");
            } else if (body.isComment(row)) {
                leftOut.comment(file, row);
            } else {
                row.commentStart().ifPresent(start -> keepDespite(start, row));
                totals.noteRow(row);
                take(row);
            }
        }

        /** In text it is a row of nulls, unless the lines above the header show that a spreadsheet spaced the file out so. */
        private void addEmpty(TableRow row) {
            if (request.format() instanceof TextFormat && row.cells().size() == width && !above.contains(row.text())) {
                leftOut.emptyRow(row);
                rows++;
            } else {
                leftOut.list(file, row, "an empty row");
            }
        }

        private void keepDespite(String commentStart, TableRow row) {
            if (leftOut.data(row) && !body.takesForData(row)) {
                doubt(row, "a comment", Wording.of("If it is one, add ", option("comment", commentStart), "."));
            }
        }

        private void doubt(TableRow row, String other, Wording fix) {
            warnings.add(InferenceWarning.of(
                    file + ":" + (row.line() + 1) + " is taken for a row, but could be " + other + ": "
                            + Excerpts.quote(row.text()) + ".",
                    fix));
        }

        private void take(TableRow row) {
            // Without padding, a longer row is a bad one, and does not give the others a column that they lack.
            if (row.filledWidth() > width
                    && !request.leavesOpen(InferenceRequest.Choice.SHORT_ROWS)
                    && !given.table().padShortRows()) {
                return;
            }
            List<String> cells = row.cells();
            bind(row.filledWidth());
            rows++;
            ragged.add(file, row, width, head.hasHeader());
            for (int field = 0; field < Math.min(bound.size(), cells.size()); field++) {
                add(bound.get(field), field, row);
            }
        }

        private void add(TableColumn column, int field, TableRow row) {
            String cell = row.cells().get(field);
            int known = column.profile.shapes();
            ValueShape shape = column.add(shapes, cell, file, row.line());
            hasDateOrder |= shape.order().isProof() || shapes.hasCulture();
            totals.noteCell(field, cell, shape);
            if (column.profile.shapes() > known && 2 * column.profile.count(ValueShape.TEXT) <= column.values) {
                rowsAtLastNews = rows;
            }
        }

        void end(List<TableRow> last, boolean hasMore) {
            if (hasMore) {
                last.forEach(this::add);
                return;
            }
            boolean guesses = request.leavesOpen(InferenceRequest.Choice.FOOTER);
            int footer = guesses ? TableFoot.startAmong(last, body, totals.areAmongRows()) : last.size();
            // A reader finds a footer only among so many lines.
            if (footer == last.size() || last.size() - footer > TableOptions.MOST_FOOTER_LINES) {
                endWithoutFooter(last, guesses);
                leftOut.footer(file, last, last.size());
            } else {
                endWithFooter(last, footer);
            }
        }

        private void endWithoutFooter(List<TableRow> last, boolean guesses) {
            if (last.isEmpty()) {
                return;
            }
            int padding = startOfEmptyRows(last, last.size());
            // A spreadsheet saves every row that was ever formatted.
            if (guesses && head.hasHeader() && last.size() - padding > 1) {
                last.subList(0, padding).forEach(this::add);
                last.subList(padding, last.size()).forEach(empty -> leftOut.list(file, empty, "an empty row"));
                return;
            }
            last.subList(0, last.size() - 1).forEach(this::add);
            TableRow row = last.get(last.size() - 1);
            if (row.filled() > 0
                    && !body.isComment(row)
                    && !given.table().padShortRows()
                    && ragged.isCutOff(file, row, width)) {
                // Its last value may be cut too, so it says nothing of the types.
                rows++;
                return;
            }
            add(row);
            if (guesses
                    && row.commentStart().isEmpty()
                    && body.judge(row).isLabel()
                    && (row.followsGap() || (row.filled() < body.filled && row.hasWords()))) {
                doubt(row, "a footer", Wording.of("If it is one, add ", option("skipLastNRows", 1), "."));
            }
        }

        private int startOfEmptyRows(List<TableRow> last, int end) {
            int start = end;
            while (start > 0 && width > 1 && last.get(start - 1).filled() == 0) {
                start--;
            }
            return start;
        }

        private void endWithFooter(List<TableRow> last, int start) {
            int gap = startOfEmptyRows(last, start);
            last.subList(0, gap).forEach(this::add);
            last.subList(gap, start).forEach(row -> leftOut.list(file, row, "an empty row"));
            TableRow first = last.get(start);
            Totals.Reading reading =
                    TotalRows.areIn(first.cells()) ? totals.readingOf(first, body) : Totals.Reading.TOTAL;
            int footer = start;
            if (reading == Totals.Reading.ROW
                    || (reading == Totals.Reading.EITHER && request.leavesOpen(InferenceRequest.Choice.STRAY_LINES))) {
                totals.keepFirstOf(last.subList(start, last.size()), reading);
                footer = Math.max(start + 1, TableFoot.startAmong(last, body, true));
                last.subList(start, footer).forEach(this::add);
            }
            leftOut.footer(file, last, footer);
        }
    }

    /** {@code hasComments} says whether the format has an option for them. */
    public Result result(FileSample sample, ColumnTypes.Leeway leeway, boolean hasComments, boolean hasQuotes) {
        boolean hasHeader = heads.haveHeaders();
        boolean isComplete = sample.hasAllFiles() && !isCutShort;
        List<TableColumn> kept = keptColumns(hasHeader);
        Map<String, ColumnProfile> profiles = new LinkedHashMap<>();
        kept.forEach(column -> profiles.put(column.name, column.profile));
        var types = new ColumnTypes(shapes, profiles, leeway);
        List<InferenceWarning> all = new ArrayList<>(warnings);
        if (hasHeader
                && rows == 0
                && isComplete
                && warnings.isEmpty()
                && request.leavesOpen(InferenceRequest.Choice.HEADER)) {
            all.add(heads.doubtOfOnlyHeader());
        }
        leftOut.warning().ifPresent(all::add);
        // A reader says so itself under a header, and beyond a sample.
        if (!hasHeader && isComplete && leftOut.keepsEmptyRows()) {
            all.add(InferenceWarning.of(
                    "Rows whose fields are all empty are read as data.",
                    "If they are a spreadsheet's empty rows, filter them out."));
        }
        boolean pads = given.table().padShortRows();
        if (request.leavesOpen(InferenceRequest.Choice.SHORT_ROWS)) {
            boolean filesDiffer = !hasHeader && kept.stream().anyMatch(column -> column.files < files);
            pads = filesDiffer || ragged.needPadding();
            all.addAll(ragged.doubts(filesDiffer));
        }
        columns.values().stream()
                .filter(column -> !kept.contains(column) && column.values > 0)
                .findFirst()
                .ifPresent(column -> all.add(InferenceWarning.of(
                        column.firstValue + " has more fields than the table has columns, so it is a bad row.",
                        Terms.SET_ROWS_ASIDE)));
        all.addAll(types.warnings());
        String comment = leftOut.comment(hasComments);
        boolean drifts = hasHeader && kept.stream().anyMatch(column -> column.isInFields && column.files < files);
        ReadOptions reading = given.with(
                        !hasHeader
                                ? ReadOptions.Header.NONE
                                : given.header() == ReadOptions.Header.NONE
                                        ? ReadOptions.Header.WITH_GIVEN_DELIMITER
                                        : given.header(),
                        leftOut.addedTo(given.table(), comment, pads, types.markers()))
                .with(drifts ? ReadOptions.MissingColumns.NULL : given.missingColumns())
                .assuming(isComplete ? null : types.assumptions(titleRows, hasQuotes));
        List<String> reasons = new ArrayList<>(types.reasons());
        if (columns.values().stream().anyMatch(column -> column.isInFields && !kept.contains(column))) {
            reasons.add("Fields with neither a name nor a value are left out.");
        }
        if (drifts) {
            reasons.add(DeclaredColumns.DRIFT);
        }
        // In text of one column, each blank line is a row too.
        OptionalLong allRows = isComplete ? OptionalLong.of(kept.size() == 1 ? rows + 1 : rows) : OptionalLong.empty();
        return new Result(
                kept.stream().map(column -> types.column(column.name, allRows)).toList(),
                types,
                reading,
                comment,
                heads.firstLine(),
                reasons,
                all);
    }

    /** Under a header, a field with neither a name nor a value is no column. Without one, each is. */
    private List<TableColumn> keptColumns(boolean hasHeader) {
        int further = ragged.furtherColumns();
        return columns.values().stream()
                .filter(column -> column.isNamed
                        || ((column.isInFields || column.surplus <= further) && (!hasHeader || column.values > 0)))
                .toList();
    }
}
