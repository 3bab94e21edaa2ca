package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.ByteStrings;
import dev.tarn.core.bytes.KeyTable;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.operator.BatchBuilder;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.RowCodec;
import java.util.Arrays;
import java.util.function.Function;

/** Groups in memory: their keys, and an accumulator for each call. */
final class GroupTable {
    private enum Part {
        RESULT,
        STATE,
        NEXT_PIECE
    }

    private final Grouping grouping;
    private final RowCodec keyCodec;
    private final RowCodec keyDecoder;
    private final KeyNumbering numbering;
    private final KeyTable keys;
    private final Accumulator[] accumulators;
    private final Reservation reservation;

    private final ByteStrings batchKeys = new ByteStrings();
    private final int[] groupOfRow;

    private final long[] ones;
    private final long[] weights;
    private final Column noValues;

    GroupTable(Grouping grouping, Workspace workspace) {
        this(grouping, workspace, call -> Accumulator.of(call, workspace));
    }

    GroupTable(Grouping grouping, Workspace workspace, Function<AggregateCall, Accumulator> accumulatorFor) {
        this.grouping = grouping;
        keyCodec = new RowCodec(grouping.inputSchema(), grouping.keys());
        keyDecoder = keyCodec.movedTo(0);
        numbering = new KeyNumbering(grouping.inputSchema(), grouping.keys(), workspace);
        keys = numbering.table();
        accumulators = grouping.calls().stream().map(accumulatorFor).toArray(Accumulator[]::new);
        reservation = workspace.newReservation();
        groupOfRow = new int[workspace.batchRows()];

        weights = new long[workspace.batchRows()];
        ones = new long[workspace.batchRows()];
        Arrays.fill(ones, 1);
        noValues = workspace.newColumn(Type.INT);
    }

    int size() {
        return keys.size();
    }

    long liveBytes() {
        long bytes = keys.liveBytes();
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.liveBytes();
        }
        return bytes;
    }

    void add(Batch batch) {
        numbering.number(batch, groupOfRow);
        accumulate(batch, keys.size());
        reservation.coverGrowing(liveBytes());
    }

    /** Adds the one group of an aggregate without keys, which exists even if no row does. */
    void addKeylessGroup() {
        keys.add(batchKeys.array(), 0, 0);
        for (Accumulator accumulator : accumulators) {
            accumulator.grow(1);
        }
    }

    /** Gives each row as a state of its own, without looking for its group. The table must be empty. */
    void passThrough(Batch batch, BatchBuilder states) {
        Arrays.setAll(groupOfRow, row -> row);
        accumulate(batch, batch.rows());
        drain(encodeKeys(batch), states, false);
    }

    void drainStates(BatchBuilder states) {
        drain(keys.keys(), states, false);
        numbering.clear();
    }

    void drainResults(BatchBuilder results) {
        drain(keys.keys(), results, true);
        numbering.clear();
    }

    private ByteStrings encodeKeys(Batch batch) {
        batchKeys.clear();
        return keyCodec.encodeAll(batch, batchKeys);
    }

    private void accumulate(Batch batch, int groups) {
        for (int index = 0; index < accumulators.length; index++) {
            AggregateCall call = grouping.calls().get(index);
            Accumulator accumulator = accumulators[index];
            accumulator.grow(groups);
            if (call.merges()) {
                accumulator.merge(batch.column(call.column()), groupOfRow, batch.rows());
            } else if (call.weight() != AggregateCall.NONE
                    || !accumulator.addUnfilled(batch, call.column(), groupOfRow)) {
                Column values = call.column() == AggregateCall.NONE ? noValues : batch.column(call.column());
                accumulator.add(values, groupOfRow, weightsFor(call, batch), batch.rows());
            }
        }
    }

    private long[] weightsFor(AggregateCall call, Batch batch) {
        if (call.weight() == AggregateCall.NONE) {
            return ones;
        }
        Column column = batch.column(call.weight());
        for (int row = 0; row < batch.rows(); row++) {
            weights[row] = column.isNull(row) ? 1 : column.getLong(row);
        }
        return weights;
    }

    private void drain(ByteStrings groupKeys, BatchBuilder output, boolean results) {
        // One more group stays empty, to stand beside the further pieces of a large state.
        for (Accumulator accumulator : accumulators) {
            accumulator.grow(groupKeys.size() + 1);
            accumulator.seal();
        }
        for (int group = 0; group < groupKeys.size(); group++) {
            output.endRow(writeRow(groupKeys, group, output, results ? Part.RESULT : Part.STATE));
            while (!results && anyHasNextPiece()) {
                output.endRow(writeRow(groupKeys, group, output, Part.NEXT_PIECE));
            }
        }
        output.flush();
        for (Accumulator accumulator : accumulators) {
            accumulator.clear();
        }
    }

    private boolean anyHasNextPiece() {
        for (Accumulator accumulator : accumulators) {
            if (accumulator.hasNextPiece()) {
                return true;
            }
        }
        return false;
    }

    /** Returns about how many bytes the row takes. */
    private long writeRow(ByteStrings groupKeys, int group, BatchBuilder output, Part part) {
        Batch batch = output.batch();
        int row = output.row();
        keyDecoder.decode(groupKeys.array(), groupKeys.start(group), batch, row);
        long bytes = groupKeys.length(group);
        int firstColumn = batch.width() - accumulators.length;
        for (int index = 0; index < accumulators.length; index++) {
            Column column = batch.column(firstColumn + index);
            Accumulator accumulator = accumulators[index];
            if (part == Part.RESULT) {
                accumulator.writeResult(group, column, row);
            } else if (accumulator.hasNextPiece()) {
                accumulator.writeNextPiece(column, row);
            } else {
                accumulator.writeState(part == Part.STATE ? group : groupKeys.size(), column, row);
            }
            bytes += column.width() == 0 ? column.length(row) : 0;
        }
        return bytes;
    }
}
