package dev.tarn.executor.window;

import dev.tarn.core.operator.Workspace;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.BlockDecoder;
import dev.tarn.core.vector.Column;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Reads spooled rows, in any order. Of a block that it stops in, only the columns that are asked for are decoded. */
final class SpoolCursor implements RowCursor {
    private final RowSpool rows;
    private final List<Type> schema;
    private final Workspace workspace;
    private final IntFunction<byte[]> blocks;
    private final BlockDecoder block;
    private final @Nullable Values[] values;
    private final int[] place = new int[1];
    private int number = -1;
    private long first;
    private long end;

    /** One column of a block, and a cell that shows one of its rows. */
    private final class Values {
        private final Column all;
        private final Column cell;
        private int blockNumber = -1;

        Values(Type type) {
            all = workspace.newColumn(type);
            cell = new Column(type, 1);
        }
    }

    SpoolCursor(RowSpool rows, List<Type> schema, Workspace workspace) {
        this.rows = rows;
        this.schema = schema;
        this.workspace = workspace;
        blocks = rows.blocks();
        block = new BlockDecoder(schema);
        values = new Values[schema.size()];
    }

    @Override
    public Column at(long wanted, int column) {
        if (wanted < first || wanted >= end) {
            load(rows.blockOf(wanted));
        }
        Values found = values[column];
        if (found == null) {
            found = new Values(schema.get(column));
            values[column] = found;
        }
        if (found.blockNumber != number) {
            found.blockNumber = number;
            found.all.clear();
            block.readColumn(column, found.all);
        }
        place[0] = (int) (wanted - first);
        found.cell.clear();
        found.cell.gather(found.all, place, 1);
        return found.cell;
    }

    private void load(int newNumber) {
        // A frame that jumps about reads many rows for each one that it gives.
        workspace.checkCancelled();
        number = newNumber;
        block.open(blocks.apply(number));
        first = rows.firstRowOf(number);
        end = rows.firstRowOf(number + 1);
    }
}
