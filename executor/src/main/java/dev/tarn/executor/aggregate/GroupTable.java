package dev.tarn.executor.aggregate;

import dev.tarn.core.memory.Reservation;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Positions;
import dev.tarn.core.vector.RowStore;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Groups in memory: their keys, and an accumulator for each call. */
final class GroupTable {
    private final Grouping grouping;
    private final KeyNumbering numbering;
    private final Accumulator[] accumulators;
    private final Reservation reservation;
    private final long[] ones;
    private final long[] weights;
    private final Column noValues;

    GroupTable(Grouping grouping, Workspace workspace) {
        this(grouping, workspace, call -> Accumulator.of(call, workspace));
    }

    GroupTable(Grouping grouping, Workspace workspace, Function<AggregateCall, Accumulator> accumulatorFor) {
        this.grouping = grouping;
        numbering = new KeyNumbering(grouping.inputSchema(), grouping.keys(), workspace);
        accumulators = grouping.calls().stream().map(accumulatorFor).toArray(Accumulator[]::new);
        reservation = workspace.newReservation();
        weights = new long[workspace.batchRows()];
        ones = new long[workspace.batchRows()];
        Arrays.fill(ones, 1);
        noValues = workspace.newColumn(Type.INT);
    }

    int size() {
        return numbering.keys().size();
    }

    boolean hasOnlySimpleStates() {
        return Stream.of(accumulators).allMatch(Accumulator::isSimple);
    }

    long liveBytes() {
        long bytes = numbering.liveBytes();
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.liveBytes();
        }
        return bytes;
    }

    void add(Batch batch) {
        int[] groupOfRow = numbering.number(batch);
        accumulate(batch, groupOfRow, size());
        reservation.coverGrowing(liveBytes());
    }

    /** Adds the one group of an aggregate without keys, which exists even if no row does. */
    void addKeylessGroup() {
        numbering.addEmptyKey();
    }

    /** Gives each row as a state of its own, without looking for its group. The table must be empty. */
    void passThrough(Batch batch, GroupWriter states) {
        if (!states.writeEach(batch, grouping, accumulators)) {
            accumulate(batch, Positions.inOrder(batch.rows()), batch.rows());
            states.write(grouping.keys().stream().map(batch::source).toList(), null, accumulators, batch.rows());
        }
    }

    /** Empties it. */
    void drain(GroupWriter output) {
        RowStore keys = numbering.keys();
        output.write(
                IntStream.range(0, grouping.keys().size())
                        .mapToObj(keys::source)
                        .toList(),
                keys,
                accumulators,
                size());
        numbering.clear();
    }

    private void accumulate(Batch batch, int[] groupOfRow, int groups) {
        for (int index = 0; index < accumulators.length; index++) {
            AggregateCall call = grouping.calls().get(index);
            Accumulator accumulator = accumulators[index];
            accumulator.grow(groups);
            if (call.merges()) {
                accumulator.merge(batch.column(call.column()), groupOfRow, batch.rows());
            } else if (call.weight() != AggregateCall.NONE || !accumulator.addOnce(batch, call.column(), groupOfRow)) {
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
}
