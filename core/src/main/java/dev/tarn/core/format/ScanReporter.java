package dev.tarn.core.format;

import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.operator.Bound;
import dev.tarn.core.result.BadRow;
import dev.tarn.core.result.Checksums;
import dev.tarn.core.result.ScanReport;
import dev.tarn.core.result.ScanWarnings;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects what one vertex finds in its files besides good rows. Lines count from 0 at the start of a split. */
public final class ScanReporter {
    private static final int MOST_BAD_ROWS = 100;

    private final ReadOptions options;
    private final RejectedRows rejected;
    private final TreeMap<Long, BadRow> badRows = new TreeMap<>();
    private String file = "";
    private long start;
    private long end;
    private long lines;
    private long failedLine = -1;
    private long rowsDropped;
    private long valuesNulled;
    private long linesLeftOut;
    private long bytesSkipped;
    private Supplier<List<Bound>> bounds = List::of;
    private ScanWarnings warnings = ScanWarnings.NONE;
    private @Nullable Checksums checksums;
    private ScanReport.@Nullable Surveyed surveyed;
    private boolean stopped;

    public ScanReporter(ReadOptions options, BlockSink rejects) {
        this.options = options;
        rejected = new RejectedRows(rejects);
    }

    /** Names the file, or the part of one, that the rows from now on are in. */
    public void enter(String name) {
        flushRejects();
        file = name;
    }

    public void startAt(long offset) {
        start = offset;
    }

    public void endAt(long offset, long linesPassed) {
        end = offset;
        lines = linesPassed;
    }

    public void leaveChecksums(Checksums unchecked) {
        checksums = unchecked;
    }

    public void leaveSurvey(ScanReport.Surveyed found) {
        surveyed = found;
    }

    /** Sets aside a row that cannot be taken apart, if the script allows that. Otherwise the caller must {@link #fail}. */
    public boolean drops(long line, String reason, Supplier<String> text) {
        if (options.hasRejects()) {
            reject(line, "", reason, text.get());
        } else if (options.silent()) {
            rowsDropped++;
        }
        return options.survivesBadRows();
    }

    public void reject(long line, String column, String reason, String text) {
        rejected.add(line, column, reason, text);
        rowsDropped++;
    }

    /** Whether a bad value of this column becomes null. A string is only bad in its encoding, which is never excused. */
    public boolean nulls(Field field) {
        boolean excused =
                options.silent() && field.type().nullable() && field.type().kind() != Kind.STRING;
        valuesNulled += excused ? 1 : 0;
        return excused;
    }

    /** Counts a value that was one of the texts which stand for null. */
    public void countNullMarker() {
        valuesNulled++;
    }

    /** Counts titles, comments, footers and the like. */
    public void countLeftOut(long count) {
        linesLeftOut += count;
    }

    /** Records that the file is not as {@link ReadOptions#assumptions} say. */
    public void contradict(long line, String how) {
        fail(new BadRow(
                line,
                how,
                "Unlike in the sample, " + how + ".",
                Wording.of("Declare the columns", Terms.HOW_TO_DECLARE, ".")));
        stop();
    }

    /** Records a row that fails the job. */
    public void fail(BadRow row) {
        badRows.putIfAbsent(row.line(), row);
        if (badRows.size() > MOST_BAD_ROWS) {
            badRows.pollLastEntry();
        }
    }

    /** Says which line an operator failed on. A negative one means that it is not known. */
    public void failAt(long line) {
        failedLine = line;
    }

    public void stop() {
        stopped = true;
    }

    public boolean hasBadRows() {
        return !badRows.isEmpty();
    }

    /** Whether reading on is of no use. */
    public boolean isFull() {
        return stopped || badRows.size() == MOST_BAD_ROWS;
    }

    void flushRejects() {
        rejected.flush(file);
    }

    /** Has the reader told, whenever it asks, what the rows that are still wanted pass. */
    public void narrowBy(Supplier<List<Bound>> newBounds) {
        bounds = newBounds;
    }

    /** Over the extract's fields. Rows that fail one may be left out. */
    public List<Bound> bounds() {
        return bounds.get();
    }

    public void skip(long bytes) {
        bytesSkipped += bytes;
    }

    public void add(ScanWarnings more) {
        if (!more.equals(ScanWarnings.NONE)) {
            warnings = warnings.and(more);
        }
    }

    /** It is wanted after a failure too, which counts only if the split's start is proved. */
    public ScanReport report() {
        return new ScanReport(
                file,
                start,
                end,
                lines,
                List.copyOf(badRows.values()),
                failedLine,
                rowsDropped,
                valuesNulled,
                linesLeftOut,
                bytesSkipped,
                warnings,
                checksums,
                surveyed);
    }
}
