package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.KeyCodes;
import dev.tarn.core.vector.KeyRuns;
import dev.tarn.core.vector.RowStore;
import dev.tarn.executor.hash.DistinctKeys;
import java.util.Arrays;
import java.util.List;

/** Finds or adds each row's key in a table. Only the first row with each of the {@link KeyCodes}, or of each run, goes to the table. */
final class KeyNumbering {
    private static final int UNKNOWN = -1;
    /** Codes only add work until keys are seen to repeat so often. */
    private static final int ROWS_PER_KEY = 2;

    private final DistinctKeys table;
    private final List<Integer> columns;
    private final List<Integer> leading;
    private final KeyCodes keyCodes;
    private final KeyRuns runs;
    private final Batch unknown;
    private final Reservation reservation;
    private final int[] ids;
    private final int[] unknownRows;
    private final int[] unknownIds;
    private int[] idOfCode = new int[0];
    private int edition = UNKNOWN;
    /** Since the table was last cleared. */
    private long rowsSeen;

    KeyNumbering(List<Type> schema, List<Integer> columns, Workspace workspace) {
        this.columns = columns;
        leading = Plan.leading(columns.size());
        table = new DistinctKeys(Plan.select(schema, columns), workspace.batchRows());
        keyCodes = new KeyCodes(columns, workspace.batchRows());
        runs = new KeyRuns(workspace.batchRows());
        unknown = workspace.newBatch(Plan.select(schema, columns));
        reservation = workspace.newReservation();
        ids = new int[workspace.batchRows()];
        unknownRows = new int[workspace.batchRows()];
        unknownIds = new int[workspace.batchRows()];
    }

    /** By their ids. */
    RowStore keys() {
        return table.keys();
    }

    long liveBytes() {
        return table.liveBytes();
    }

    void clear() {
        table.clear();
        rowsSeen = 0;
        edition = UNKNOWN;
    }

    /** Adds the one key that has no columns. */
    void addEmptyKey() {
        if (keys().size() == 0) {
            table.addAll(new Column[0], 1, ids);
        }
    }

    /** The id of each row's key, until the next call. */
    int[] number(Batch batch) {
        if (columns.isEmpty()) {
            addEmptyKey();
            return ids;
        }
        rowsSeen += batch.rows();
        int[] codes = rowsSeen > ROWS_PER_KEY * (long) keys().size() + batch.rows() ? keyCodes.of(batch) : null;
        if (codes == null) {
            addUncoded(batch);
        } else if (!lookUp(codes, batch.rows())) {
            addUnknown(batch, codes);
        }
        return ids;
    }

    private void addUncoded(Batch batch) {
        Column[] keys = batch.columns(columns);
        if (runs.tryFind(keys, batch.rows())) {
            add(batch, runs.firstRows(), runs.count());
            runs.spread(unknownIds, batch.rows(), ids);
        } else {
            table.addAll(keys, batch.rows(), ids);
        }
    }

    /** Says whether all were known. */
    private boolean lookUp(int[] codes, int rows) {
        if (edition != keyCodes.edition()) {
            edition = keyCodes.edition();
            idOfCode = Capacities.atLeast(idOfCode, keyCodes.count());
            reservation.growTo((long) idOfCode.length * Integer.BYTES);
            Arrays.fill(idOfCode, 0, keyCodes.count(), UNKNOWN);
        }
        int[] known = idOfCode;
        int[] found = ids;
        int signs = 0;
        for (int row = 0; row < rows; row++) {
            int id = known[codes[row]];
            found[row] = id;
            signs |= id;
        }
        return signs >= 0;
    }

    private int findUnknown(int rows) {
        int count = 0;
        for (int row = 0; row < rows; row++) {
            unknownRows[count] = row;
            count += ids[row] >>> 31;
        }
        return count;
    }

    private void addUnknown(Batch batch, int[] codes) {
        int count = findUnknown(batch.rows());
        add(batch, unknownRows, count);
        remember(codes, count);
    }

    /** Leaves the ids of these rows in {@link #unknownIds}. */
    private void add(Batch batch, int[] rows, int count) {
        for (int index = 0; index < columns.size(); index++) {
            unknown.unfilled(index).defer(batch.source(columns.get(index)), rows, count);
        }
        table.addAll(unknown.columns(leading), count, unknownIds);
    }

    private void remember(int[] codes, int count) {
        for (int index = 0; index < count; index++) {
            ids[unknownRows[index]] = unknownIds[index];
            idOfCode[codes[unknownRows[index]]] = unknownIds[index];
        }
    }
}
