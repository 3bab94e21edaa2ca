package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.ByteStrings;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.KeyTable;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.KeyCodes;
import dev.tarn.core.vector.RowCodec;
import java.util.Arrays;
import java.util.List;

/** Finds or adds each row's key in a table. Where keys have {@link KeyCodes}, only the first row with each code goes to the table. */
final class KeyNumbering {
    private static final int UNKNOWN = -1;

    /** Codes only add work until keys are seen to repeat so often. */
    private static final int ROWS_PER_KEY = 2;

    private final KeyTable table;
    private final List<Integer> columns;
    private final RowCodec codec;
    private final KeyCodes keyCodes;
    private final Batch unknown;
    private final RowCodec codecOfUnknown;
    private final Reservation reservation;
    private final ByteStrings encoded = new ByteStrings();
    private final int[] unknownRows;
    private final int[] unknownIds;
    private final long[] slotScratch;
    private int[] idOfCode = new int[0];
    private int edition = UNKNOWN;

    /** Since the table was last cleared. */
    private long rowsSeen;

    KeyNumbering(List<Type> schema, List<Integer> columns, Workspace workspace) {
        this.columns = columns;
        codec = new RowCodec(schema, columns);
        table = codec.newKeyTable(0);
        keyCodes = new KeyCodes(columns, workspace.batchRows());
        unknown = workspace.newBatch(Plan.select(schema, columns));
        codecOfUnknown = codec.movedTo(0);
        reservation = workspace.newReservation();
        unknownRows = new int[workspace.batchRows()];
        unknownIds = new int[workspace.batchRows()];
        slotScratch = new long[workspace.batchRows()];
    }

    /** Only this may change it. */
    KeyTable table() {
        return table;
    }

    void clear() {
        table.clear();
        rowsSeen = 0;
        edition = UNKNOWN;
    }

    /** Puts the id of each row's key in {@code ids}. */
    void number(Batch batch, int[] ids) {
        rowsSeen += batch.rows();
        int[] codes = rowsSeen > ROWS_PER_KEY * (long) table.size() + batch.rows() ? keyCodes.of(batch) : null;
        if (codes == null) {
            addAll(codec, batch, ids);
            return;
        }
        int[] known = idsOfCodes(keyCodes);
        int count = 0;
        for (int row = 0, rows = batch.rows(); row < rows; row++) {
            ids[row] = known[codes[row]];
            unknownRows[count] = row;
            count += ids[row] >>> 31;
        }
        if (count > 0) {
            for (int index = 0; index < columns.size(); index++) {
                unknown.unfilled(index).defer(batch.source(columns.get(index)), unknownRows, count);
            }
            addAll(codecOfUnknown, unknown.seal(count), unknownIds);
            for (int index = 0; index < count; index++) {
                ids[unknownRows[index]] = unknownIds[index];
                known[codes[unknownRows[index]]] = unknownIds[index];
            }
        }
    }

    private int[] idsOfCodes(KeyCodes codes) {
        if (edition != codes.edition()) {
            edition = codes.edition();
            idOfCode = Capacities.atLeast(idOfCode, codes.count());
            reservation.growTo((long) idOfCode.length * Integer.BYTES);
            Arrays.fill(idOfCode, 0, codes.count(), UNKNOWN);
        }
        return idOfCode;
    }

    private void addAll(RowCodec encoding, Batch batch, int[] ids) {
        encoded.clear();
        table.addAll(encoding.encodeAll(batch, encoded), ids, slotScratch);
    }
}
