package dev.tarn.connectors.inference;

import static dev.tarn.core.error.Terms.option;

import dev.tarn.connectors.text.HeaderSearch;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.InferenceWarning;
import dev.tarn.core.format.UnreadableFile;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Finds the head of each file of a set. The first file's may be in doubt, and the others must be of its kind. */
final class TableHeads {
    static final Wording READ_APART = Wording.of("Read the two kinds of file with ", Terms.AN_EXTRACT, " each.");

    private static final Wording SETTLE_HEADER =
            Wording.of("Say which it is, with ", option("header", true), " or ", option("header", false), ".");

    private final InferenceRequest request;
    private final Map<String, TableColumn> columns;
    private final Consumer<InferenceWarning> warnings;
    private Optional<Start> start = Optional.empty();

    /** What the first file with rows showed. {@code line} is that of its first row of data. */
    private record Start(String file, boolean hasHeader, long line) {}

    /** The {@code columns} are those of the files so far, by {@link HeaderSearch#keyOf} their names. */
    TableHeads(InferenceRequest request, Map<String, TableColumn> columns, Consumer<InferenceWarning> warnings) {
        this.request = request;
        this.columns = columns;
        this.warnings = warnings;
    }

    boolean haveHeaders() {
        return start.filter(Start::hasHeader).isPresent();
    }

    /** Of the first file's data. */
    long firstLine() {
        return start.map(Start::line).orElse(0L);
    }

    /** For files that have a header and nothing else. */
    InferenceWarning doubtOfOnlyHeader() {
        return InferenceWarning.of(
                        start.orElseThrow().file() + " has no rows, unless what is taken for its header is one.",
                        SETTLE_HEADER)
                .about(InferenceWarning.Topic.ROW_AS_HEADER);
    }

    /** Of a file's first rows. */
    TableHead find(String file, List<TableRow> head, TableBody body) throws UnreadableFile {
        boolean isSettled = !request.leavesOpen(InferenceRequest.Choice.HEADER);
        if (isSettled && request.reading().header() == ReadOptions.Header.NONE) {
            return TableHead.NONE;
        }
        OptionalInt known = knownHeaderIn(head);
        TableHead found = known.isPresent()
                ? TableHead.withHeaderAt(known.getAsInt(), head, body)
                : isSettled ? TableHead.withHeader(head, body) : TableHead.of(head, body);
        if (start.isEmpty() && found.isDoubtful()) {
            TableRow row = head.get(Math.min(head.size() - 1, found.hasHeader() ? found.header() : found.firstData()));
            warnings.accept(InferenceWarning.of(
                            file + ":" + (row.line() + 1) + " is taken for "
                                    + (found.hasHeader()
                                            ? "the header, but could be a row: "
                                            : "a row, but could be the header: ")
                                    + Excerpts.quote(row.text()) + ".",
                            SETTLE_HEADER)
                    .about(found.hasHeader() ? InferenceWarning.Topic.ROW_AS_HEADER : InferenceWarning.Topic.OTHER));
        }
        if (start.isEmpty()
                || (found.hasHeader() == start.orElseThrow().hasHeader()
                        && (!found.hasHeader() || !found.isDoubtful()))) {
            return found;
        }
        if (found.isDoubtful() && !start.orElseThrow().hasHeader()) {
            return TableHead.NONE;
        }
        throw new UnreadableFile(
                (start.orElseThrow().hasHeader() ? "it has no header like that of " : "it has a header, unlike ")
                        + start.orElseThrow().file(),
                READ_APART);
    }

    /** The row that has the most of the names in earlier files, if that is at least half of them or of its own. */
    private OptionalInt knownHeaderIn(List<TableRow> head) {
        long named = columns.values().stream().filter(column -> column.isNamed).count();
        IntToLongFunction known = index -> head.get(index).cells().stream()
                .map(HeaderSearch::keyOf)
                .distinct()
                .map(columns::get)
                .filter(column -> column != null && column.isNamed)
                .count();
        return IntStream.range(0, named == 0 ? 0 : Math.min(head.size(), HeaderSearch.MOST_TITLE_ROWS))
                .filter(index -> known.applyAsLong(index) > 0
                        && 2 * known.applyAsLong(index)
                                >= Math.min(named, head.get(index).filled()))
                .reduce((first, second) -> known.applyAsLong(second) > known.applyAsLong(first) ? second : first);
    }

    /** Of its fields. There are none without a header. */
    List<String> namesIn(String file, List<TableRow> rows, TableHead head, boolean mayHaveRowNames) {
        List<String> names = head.hasHeader() ? rows.get(head.header()).cells() : List.of();
        boolean hasRowNames = mayHaveRowNames
                && (start.isEmpty() || columns.containsKey(HeaderSearch.ROW_NAMES))
                && !HeaderSearch.hasRowNames(names)
                && head.lacksNameOfFirstColumn(rows);
        if (hasRowNames && start.isEmpty()) {
            warnings.accept(InferenceWarning.of(
                    "The header of " + file
                            + " has one name too few, so the first column is taken for the rows' names, as R writes them.",
                    Wording.of(
                            "If it is the last column that has no name, declare the columns",
                            Terms.HOW_TO_DECLARE,
                            ".")));
        }
        return hasRowNames ? HeaderSearch.afterRowNames(names) : names;
    }

    /** Ends the look at a file's head. */
    void note(String file, List<TableRow> rows, TableHead head, int width) {
        if (start.isPresent()) {
            return;
        }
        List<TableRow> data = rows.subList(head.firstData(), rows.size());
        if (head.hasHeader()) {
            doubtUnits(file, data, width);
        }
        long line = data.isEmpty()
                ? rows.get(rows.size() - 1).line() + 1
                : data.get(0).line();
        start = Optional.of(new Start(file, head.hasHeader(), line));
    }

    /** A dash is both the unit of a plain number and a missing value. */
    private void doubtUnits(String file, List<TableRow> data, int width) {
        if (data.size() > 1
                && width > 1
                && isOnlyDashes(data.get(0))
                && data.stream().skip(1).noneMatch(TableHeads::isOnlyDashes)) {
            TableRow row = data.get(0);
            warnings.accept(InferenceWarning.of(
                    file + ":" + (row.line() + 1) + " is taken for a row, but could hold units: "
                            + Excerpts.quote(row.text()) + ".",
                    Wording.of("To leave it out, add its text to ", option("skipLines"), ".")));
        }
    }

    private static boolean isOnlyDashes(TableRow row) {
        return row.filled() > 0 && row.filled() == Collections.frequency(row.cells(), "-");
    }
}
