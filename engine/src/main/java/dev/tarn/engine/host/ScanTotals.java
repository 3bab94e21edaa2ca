package dev.tarn.engine.host;

import static dev.tarn.core.error.Terms.option;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.error.Site;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.result.BadRow;
import dev.tarn.core.result.ScanReport;
import dev.tarn.core.result.ScanWarnings;
import dev.tarn.planner.physical.OperatorTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the reports of one extract's proven splits into counts, and into messages that name files and true line numbers. */
public final class ScanTotals {
    private static final int MOST_CAUSES = 8;
    private static final int MOST_LINES = 8;
    private static final Wording TO_THE_EXTRACTOR = Wording.onlyInUsql(" to the extractor");

    private final OperatorTree.Source source;
    private long rowsRead;

    /** For each column, the first file in which a date could be read both ways. */
    private final Map<String, String> filesWithAmbiguousDates = new HashMap<>();

    private long rowsDropped;
    private long valuesNulled;
    private long linesLeftOut;
    private long bytesSkipped;
    private final QuietLosses losses = new QuietLosses();
    private ScanWarnings warnings = ScanWarnings.NONE;
    private boolean isCutShort;

    ScanTotals(OperatorTree.Source source) {
        this.source = source;
    }

    public Site site() {
        return source.site();
    }

    public List<InputFile> files() {
        return source.files();
    }

    public long rowsRead() {
        return rowsRead;
    }

    /**
     * Throws a {@link JobFailure} if the split had bad rows. A damaged file explains them, so its problem comes first. They in
     * turn explain an operator's failure, since a bad value that is decoded late reaches the operators as a null.
     */
    void add(long linesBefore, long rows, ScanReport scan, @Nullable Problem problem) {
        boolean isUnreadable = problem != null
                && problem.fault() == Problem.Fault.USER
                && problem.site().equals(site());
        if (isSampled() && (isUnreadable || !scan.badRows().isEmpty() || scan.rowsDropped() > 0)) {
            throw new SampleContradicted(
                    site(),
                    scan.file()
                            + scan.badRows().stream()
                                    .findFirst()
                                    .map(row -> ":" + (linesBefore + row.line() + 1))
                                    .orElse(""));
        }
        boolean badRowsComeFirst = problem == null || (problem.fault() == Problem.Fault.USER && !isUnreadable);
        if (badRowsComeFirst && !scan.badRows().isEmpty()) {
            BadRow first = scan.badRows().get(0);
            String place = scan.file() + ":" + (linesBefore + first.line() + 1) + ": ";
            throw JobFailure.user(place + first.message() + others(scan.badRows(), linesBefore), first.fix());
        }
        if (problem != null && scan.failedLine() >= 0) {
            String input = "\nThe input is " + scan.file() + ":" + (linesBefore + scan.failedLine() + 1) + ".";
            throw new JobFailure(
                    new Problem(problem.fault(), problem.message() + input, problem.fix(), problem.site()));
        }
        rowsRead += problem == null ? rows : 0;
        rowsDropped += scan.rowsDropped();
        valuesNulled += scan.valuesNulled();
        linesLeftOut += scan.linesLeftOut();
        bytesSkipped += scan.bytesSkipped();
        losses.add(scan);
        warnings = warnings.and(scan.warnings());
        scan.warnings()
                .dateOrders()
                .keySet()
                .forEach(column -> filesWithAmbiguousDates.putIfAbsent(column, scan.file()));
    }

    /** Says that the rest of the files will not be read. */
    void cutShort() {
        isCutShort = true;
    }

    /** A column that has not been found so far may be in the rest. */
    private Map<String, Boolean> columnsFound() {
        return isCutShort ? Map.of() : warnings.columnsFound();
    }

    private boolean isSampled() {
        return extract().options().assumptions() != null;
    }

    /** Once every split is added, throws a {@link JobFailure} for what only all the files together can show. */
    void check() {
        checkSkippedHeaders();
        checkColumnsExist();
        checkDateOrders();
    }

    private void checkSkippedHeaders() {
        Map<List<String>, ScanWarnings.SkippedHeader> byNames = new HashMap<>();
        for (ScanWarnings.SkippedHeader header : warnings.skippedHeaders()) {
            ScanWarnings.SkippedHeader other =
                    byNames.putIfAbsent(header.names().stream().sorted().toList(), header);
            if (other != null && !other.file().equals(header.file())) {
                throw JobFailure.user(
                        "The skipped header of " + header.file() + " has the names " + Excerpts.list(header.names())
                                + ", and that of " + other.file()
                                + " has them in another order, so their values would change places.",
                        Wording.of(
                                "Use ",
                                option("header", true),
                                " in place of ",
                                option("skipFirstNRows"),
                                ", which binds columns by name. One without a name is ",
                                new Wording("column1, column2", "column0, column1"),
                                " and so on."));
            }
        }
    }

    private void checkColumnsExist() {
        columnsFound().forEach((column, found) -> {
            if (!found && extract().options().missingColumns() == ReadOptions.MissingColumns.NULL_IN_SOME) {
                throw JobFailure.user(
                        "No file has a column '" + column + "'.",
                        "Check its spelling; tarn peek lists the columns of a set of files.");
            }
        });
    }

    private void checkDateOrders() {
        warnings.dateOrders().forEach((column, order) -> {
            if (order.wasGuessed() && isSampled()) {
                throw new SampleContradicted(site(), String.valueOf(filesWithAmbiguousDates.get(column)));
            }
            if (order.wasGuessed()) {
                throw JobFailure.user(
                        filesWithAmbiguousDates.get(column) + ": Column '" + column + "': "
                                + Excerpts.quote(order.ambiguous())
                                + " may have the month or the day first, and no date in the column proves which.",
                        Wording.of(
                                extract().format() instanceof Format.Custom
                                        ? "Put"
                                        : Wording.of(
                                                "Add ",
                                                option("culture", "en-US"),
                                                TO_THE_EXTRACTOR,
                                                " for month first, or ",
                                                option("culture", "en-GB"),
                                                " for day first. For all scripts, put"),
                                " culture = \"en-US\" or \"en-GB\" at the top of tarn.toml."));
            }
        });
    }

    public Plan.Extract extract() {
        return (Plan.Extract) source.plan();
    }

    private static String others(List<BadRow> rows, long linesBefore) {
        Map<String, List<Long>> linesByCause = new LinkedHashMap<>();
        for (BadRow row : rows.subList(1, rows.size())) {
            linesByCause
                    .computeIfAbsent(row.cause(), unused -> new ArrayList<>())
                    .add(linesBefore + row.line() + 1);
        }
        if (linesByCause.isEmpty()) {
            return "";
        }
        return linesByCause.entrySet().stream()
                .limit(MOST_CAUSES)
                .map(cause -> "\n  " + lines(cause.getValue()) + ": " + cause.getKey())
                .collect(Collectors.joining("", "\nOther bad rows seen so far:", ""));
    }

    private static String lines(List<Long> lines) {
        String listed = lines.stream().limit(MOST_LINES).map(String::valueOf).collect(Collectors.joining(", "));
        return (lines.size() == 1 ? "line " : "lines ")
                + listed
                + (lines.size() > MOST_LINES ? " and " + (lines.size() - MOST_LINES) + " more" : "");
    }

    public long bytesSkipped() {
        return bytesSkipped;
    }

    public long rowsDropped() {
        return rowsDropped;
    }

    public long linesLeftOut() {
        return linesLeftOut;
    }

    public long valuesNulled() {
        return valuesNulled;
    }

    private static Problem warningOf(ScanWarnings.Sign sign, String file) {
        return switch (sign) {
            case HEADER_AS_DATA ->
                Problem.user(
                        "The first row of " + file + " spells out the column names, and was read as data.",
                        Wording.of(
                                "If it is a header, add ",
                                option("header", true),
                                " or ",
                                option("skipFirstNRows", 1),
                                TO_THE_EXTRACTOR,
                                "."));
            case EMPTY_ROWS ->
                Problem.user(
                        file + " has rows whose fields are all empty, and they were read as data.",
                        Wording.of(
                                "If they are a spreadsheet's empty rows, filter them out",
                                Wording.onlyInUsql(", or declare a column that cannot be null"),
                                "."));
            case SPACE_BEFORE_QUOTE ->
                Problem.user(
                        "In " + file
                                + " a space stands before a field's quotes, so they were read as part of its value.",
                        Wording.of("If spaces stand around the fields, add ", option("trimSpaces", true), "."));
            case ROWS_IN_QUOTES ->
                Problem.user(
                        "In " + file
                                + " a quoted field holds several lines that each look like a row, and was read as one value.",
                        Wording.of("If quotes are ordinary text in this file, add ", option("quoting", false), "."));
        };
    }

    public List<Problem> warnings() {
        List<Problem> problems = new ArrayList<>();
        warnings.files().forEach((sign, file) -> problems.add(warningOf(sign, file)));
        columnsFound().forEach((column, found) -> {
            if (!found && extract().options().missingColumns() == ReadOptions.MissingColumns.ERROR) {
                boolean nullable = extract().fields().stream()
                        .anyMatch(field ->
                                field.name().equals(column) && field.type().nullable());
                problems.add(Problem.user(
                        "No record has a field '" + column + "', so that column "
                                + (nullable ? "is null" : "has its type's default") + " in every row.",
                        column.contains(".") && extract().format() instanceof Format.Custom
                                ? "To reach a nested field of JSON by a name with dots, use Extractors.Json()."
                                : "Check its spelling; tarn peek lists a file's fields."));
            }
        });
        if (extract().format().isForSql()) {
            problems.addAll(losses.warnings(extract(), rowsDropped, valuesNulled));
        }
        return problems.stream().map(warning -> warning.at(site())).toList();
    }
}
