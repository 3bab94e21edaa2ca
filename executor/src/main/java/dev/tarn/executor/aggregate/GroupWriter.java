package dev.tarn.executor.aggregate;

import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.type.Limits;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ColumnSource;
import dev.tarn.core.vector.RowStore;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives groups as batches of their keys and then their states or results. Keys and simple values are made only if they are read. */
final class GroupWriter {
    private final boolean givesResults;
    private final Batch batch;
    private final Consumer<Batch> output;
    private final int[] groupOfRow;
    /** The same, but an empty group for a row that has only further pieces of large states. */
    private final int[] stateOfRow;

    private GroupWriter(List<Type> schema, boolean givesResults, Workspace workspace, Consumer<Batch> output) {
        this.givesResults = givesResults;
        batch = workspace.newBatch(schema);
        this.output = output;
        groupOfRow = new int[workspace.batchRows()];
        stateOfRow = new int[workspace.batchRows()];
    }

    static GroupWriter ofStates(Grouping grouping, Workspace workspace, Consumer<Batch> output) {
        return new GroupWriter(grouping.stateSchema(), false, workspace, output);
    }

    static GroupWriter ofResults(Grouping grouping, Workspace workspace, Consumer<Batch> output) {
        return new GroupWriter(grouping.resultSchema(), true, workspace, output);
    }

    /**
     * Gives so many groups, and clears the accumulators.
     *
     * @param stored where the keys lie, unless they are a batch's and so are known to fit one
     */
    void write(List<ColumnSource> keys, @Nullable RowStore stored, Accumulator[] accumulators, int groups) {
        for (Accumulator accumulator : accumulators) {
            accumulator.grow(groups + 1);
            accumulator.seal();
        }
        int[] complex = IntStream.range(0, accumulators.length)
                .filter(index -> !accumulators[index].isSimple())
                .toArray();
        for (int group = 0; group < groups; ) {
            batch.clear();
            int rows = complex.length == 0
                    ? chooseRows(stored, group, groups)
                    : writeRows(stored, accumulators, complex, group, groups);
            group = groupOfRow[rows - 1] + (hasNextPiece(accumulators, complex) ? 0 : 1);
            emit(keys, accumulators, rows);
        }
        for (Accumulator accumulator : accumulators) {
            accumulator.clear();
        }
    }

    /** Gives each raw row as a state of its own, if all the accumulators have a fast way to. Says whether they have. */
    boolean writeEach(Batch rows, Grouping grouping, Accumulator[] accumulators) {
        batch.clear();
        int keys = grouping.keys().size();
        for (int index = 0; index < accumulators.length; index++) {
            AggregateCall call = grouping.calls().get(index);
            if (call.merges()
                    || call.weight() != AggregateCall.NONE
                    || !accumulators[index].writeEach(rows, call.column(), batch.unfilled(keys + index))) {
                return false;
            }
        }
        for (int index = 0; index < keys; index++) {
            batch.unfilled(index).defer(rows.source(grouping.keys().get(index)), rows.rows());
        }
        output.accept(batch.seal(rows.rows()));
        return true;
    }

    private int chooseRows(@Nullable RowStore keys, int first, int groups) {
        int rows = Math.min(groupOfRow.length, groups - first);
        for (int row = 0; row < rows; row++) {
            groupOfRow[row] = first + row;
        }
        System.arraycopy(groupOfRow, 0, stateOfRow, 0, rows);
        return keys == null ? rows : keys.batchEnd(groupOfRow, 0, rows, 0);
    }

    /** Writes the values of the complex accumulators until the batch is full, and returns how many rows it has. */
    private int writeRows(@Nullable RowStore keys, Accumulator[] accumulators, int[] complex, int first, int groups) {
        int firstColumn = batch.width() - accumulators.length;
        boolean continues = hasNextPiece(accumulators, complex);
        int row = 0;
        long bytes = 0;
        for (int group = first; group < groups && row < groupOfRow.length && bytes < Limits.BATCH_BYTES; row++) {
            groupOfRow[row] = group;
            stateOfRow[row] = continues ? groups : group;
            bytes += keys == null ? 0 : keys.varyingBytes(group);
            for (int index : complex) {
                Column column = batch.unfilled(firstColumn + index);
                if (accumulators[index].hasNextPiece()) {
                    accumulators[index].writeNextPiece(column, row);
                } else {
                    write(accumulators[index], stateOfRow[row], column, row);
                }
                bytes += column.width() == 0 ? column.length(row) : 0;
            }
            continues = hasNextPiece(accumulators, complex);
            group += continues ? 0 : 1;
        }
        return row;
    }

    private static boolean hasNextPiece(Accumulator[] accumulators, int[] complex) {
        for (int index : complex) {
            if (accumulators[index].hasNextPiece()) {
                return true;
            }
        }
        return false;
    }

    private void write(Accumulator accumulator, int group, Column target, int row) {
        if (givesResults) {
            accumulator.writeResult(group, target, row);
        } else {
            accumulator.writeState(group, target, row);
        }
    }

    private void emit(List<ColumnSource> keys, Accumulator[] accumulators, int rows) {
        for (int index = 0; index < keys.size(); index++) {
            batch.unfilled(index).defer(keys.get(index), groupOfRow, rows);
        }
        for (int index = 0; index < accumulators.length; index++) {
            Accumulator accumulator = accumulators[index];
            if (accumulator.isSimple()) {
                batch.unfilled(keys.size() + index)
                        .defer(givesResults ? accumulator::writeResults : accumulator::writeStates, stateOfRow, rows);
            }
        }
        output.accept(batch.seal(rows));
    }
}
