package dev.tarn.connectors.values;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.Scan;
import dev.tarn.core.result.BadRow;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Fills a scan's batches one record at a time. A record's fields may come in any order, and the absent ones are null. */
public final class RowBuilder {
    /** After a row that fails the job, so many more are read to report others with it. */
    private static final int ROWS_AFTER_BAD_ROW = 50_000;

    private final Scan scan;
    private final List<Scan.Target> targets;
    private final List<Converter> converters;
    private final @Nullable Mismatch[] mismatches;
    private final boolean[] given;
    private final long[] lines;
    private int rows;
    private int recordsSinceEmit;
    private int recordsAfterBadRow;

    public RowBuilder(Scan scan, Format.Named format) {
        this.scan = scan;
        targets = scan.targets();
        converters = targets.stream()
                .map(target -> new Converter(target.column(), format, scan.workspace()))
                .toList();
        mismatches = new Mismatch[targets.size()];
        given = new boolean[targets.size()];
        lines = new long[scan.workspace().batchRows()];
    }

    public boolean wantsMore() {
        return recordsAfterBadRow < ROWS_AFTER_BAD_ROW && scan.wantsMore();
    }

    /** Takes this record's value for one of the scan's targets, in place of any that it was given before. */
    public Converter value(int target) {
        given[target] = true;
        mismatches[target] = null;
        return converters.get(target).at(targets.get(target).used() ? rows : 0);
    }

    public boolean has(int target) {
        return given[target];
    }

    public void mismatch(int target, Mismatch mismatch) {
        value(target).blank();
        mismatches[target] = mismatch;
    }

    /** Ends the record. Its text is for the rejects file. */
    public void endRow(long line, Supplier<String> text) {
        boolean spoiled = false;
        for (int target = 0; target < given.length && !spoiled; target++) {
            Field field = targets.get(target).field();
            if (!given[target]) {
                value(target).blank();
                mismatches[target] = field.type().nullable() ? null : new Mismatch(null, "is missing");
            }
            Mismatch mismatch = mismatches[target];
            spoiled = mismatch != null && mismatch.spoilsRow(scan, field, line, text);
        }
        lines[rows] = line;
        rows += spoiled ? 0 : 1;
        endRecord();
    }

    /** Ends a record that cannot be taken apart. {@code cause} completes "the row …". */
    public void brokenRow(long line, String cause, String detail, Supplier<String> text, Wording fix) {
        if (!scan.reporter().drops(line, "the row " + cause + detail, text)) {
            String message = "The row " + cause + detail + ": " + Excerpts.quote(text.get()) + ".";
            scan.reporter().fail(new BadRow(line, "the row " + cause, message, fix));
        }
        endRecord();
    }

    private void endRecord() {
        Arrays.fill(given, false);
        recordsAfterBadRow += scan.reporter().hasBadRows() ? 1 : 0;
        if (++recordsSinceEmit == scan.workspace().batchRows() || scan.varyingBytes(rows) >= Limits.BATCH_BYTES) {
            emit();
        }
    }

    private void emit() {
        scan.emit(rows, row -> lines[row]);
        rows = 0;
        recordsSinceEmit = 0;
    }

    public void finish() {
        emit();
        for (int target = 0; target < targets.size(); target++) {
            scan.addDateOrder(target, converters.get(target).dateOrder());
        }
    }
}
