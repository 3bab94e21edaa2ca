package dev.tarn.executor.window;

import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.Varints;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.error.Cancellation;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.RowCodec;
import java.util.List;
import java.util.function.IntFunction;

/** Reads spooled rows, in any order. Only those that it stops at are decoded. */
final class SpoolCursor implements RowCursor {
    private final Spool rows;
    private final IntFunction<byte[]> blocks;
    private final RowCodec codec;
    private final Batch row;
    private byte[] block = new byte[0];

    /** Where each row of the block starts. */
    private int[] starts = new int[0];

    private long first;
    private int count;
    private long position = -1;

    SpoolCursor(Spool rows, List<Type> schema, Workspace workspace) {
        this.rows = rows;
        blocks = rows.blocks();
        codec = RowCodec.ofRange(schema, 0, schema.size());
        row = new Batch(
                schema.stream().map(type -> RowCursor.newCell(type, workspace)).toArray(Column[]::new));
    }

    @Override
    public Column at(long wanted, int column) {
        if (wanted != position) {
            if (wanted < first || wanted >= first + count) {
                load(rows.blockOf(wanted));
            }
            position = wanted;
            row.clear();
            codec.decode(block, starts[(int) (wanted - first)], row, 0);
        }
        return row.column(column);
    }

    private void load(int number) {
        // A frame that jumps about reads many rows for each one that it gives.
        Cancellation.check();
        block = blocks.apply(number);
        first = rows.firstEntryOf(number);
        count = 0;
        for (int at = 0; at < block.length - Words.SLACK; count++) {
            starts = Capacities.atLeast(starts, count + 1);
            starts[count] = Varints.skip(block, at);
            at = starts[count] + (int) Varints.read(block, at);
        }
    }
}
