package dev.tarn.executor.window;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Varints;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.spill.BlockSource;
import dev.tarn.core.spill.BucketStore;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.executor.hash.Keys;
import java.util.List;

/** The lengths of the runs of rows that agree in some columns. They are written once, and last as long as the workspace. */
final class Runs {
    private static final int BLOCK_BYTES = 16 << 10;

    private final List<Integer> columns;
    private final BucketStore store;
    private final BucketStore.Writer writer;
    private final Bytes pending = new Bytes();
    /** The last row so far. */
    private final Column[] previous;

    private final boolean[] startsRun;
    private long length;

    Runs(List<Type> schema, List<Integer> columns, Workspace workspace) {
        this.columns = columns;
        store = workspace.newBuckets(1);
        writer = store.newWriter();
        previous = columns.stream()
                .map(column -> workspace.newColumn(schema.get(column), 1))
                .toArray(Column[]::new);
        startsRun = new boolean[workspace.batchRows()];
    }

    void add(Batch batch) {
        Column[] keys = batch.columns(columns);
        int rows = batch.rows();
        Keys.markChanges(keys, rows, startsRun);
        startsRun[0] = !Keys.equal(keys, 0, previous, 0);
        for (int row = 0; row < rows; row++, length++) {
            if (startsRun[row]) {
                endRun();
            }
        }
        for (int index = 0; index < keys.length; index++) {
            previous[index].clear();
            previous[index].copy(keys[index], rows - 1, 0);
        }
        if (pending.length() >= BLOCK_BYTES) {
            flush();
        }
    }

    private void endRun() {
        if (length > 0) {
            pending.appendVarint(length);
            length = 0;
        }
    }

    private void flush() {
        writer.write(0, pending.array(), pending.length());
        pending.clear();
    }

    Runs finish() {
        endRun();
        flush();
        writer.accept();
        return this;
    }

    Reader read() {
        return new Reader(store.read(0));
    }

    static final class Reader {
        private final BlockSource blocks;
        private byte[] block = new byte[Words.SLACK];
        private int at;

        private Reader(BlockSource blocks) {
            this.blocks = blocks;
        }

        long nextLength() {
            if (at == block.length - Words.SLACK) {
                block = requireNonNull(blocks.next());
                at = 0;
            }
            long length = Varints.read(block, at);
            at = Varints.skip(block, at);
            return length;
        }
    }
}
