package dev.tarn.executor.sort;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.spill.BlockSource;
import dev.tarn.core.spill.BucketStore;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;

/** Records in order, written once and then read once. */
final class SortedRun implements RecordSink {
    private static final int BLOCK_BYTES = 32 << 10;

    private final BucketStore store;
    private final BucketStore.Writer writer;
    private Bytes pending = new Bytes();

    SortedRun(Workspace workspace) {
        store = workspace.newBuckets(1);
        writer = store.newWriter();
    }

    @Override
    public void accept(byte[] key, int keyStart, int keyLength, byte[] row, int rowStart, int rowLength) {
        pending.appendWord(keyLength | (long) rowLength << 32, Long.BYTES);
        pending.append(key, keyStart, keyLength).append(row, rowStart, rowLength);
        if (pending.length() >= BLOCK_BYTES) {
            flush();
        }
    }

    private void flush() {
        if (pending.length() > 0) {
            writer.write(0, pending.array(), pending.length());
            pending.clear();
        }
    }

    SortedRun finish() {
        flush();
        pending = new Bytes();
        writer.accept();
        return this;
    }

    /** Gives the records of all the runs in order, ties by the order of the runs, and frees the runs. */
    static void merge(List<SortedRun> runs, RecordSink sink, Workspace workspace) {
        var heads = new PriorityQueue<Cursor>(Cursor::compare);
        for (SortedRun run : runs) {
            var cursor = new Cursor(run.store.read(0), heads.size(), workspace);
            if (cursor.advance()) {
                heads.add(cursor);
            }
        }
        for (Cursor least = heads.poll(); least != null; least = heads.poll()) {
            sink.accept(
                    least.block,
                    least.keyStart,
                    least.rowStart - least.keyStart,
                    least.block,
                    least.rowStart,
                    least.end - least.rowStart);
            if (least.advance()) {
                heads.add(least);
            }
        }
        runs.forEach(run -> run.store.close());
    }

    private static final class Cursor {
        private final BlockSource blocks;
        private final int rank;
        private final Workspace workspace;
        private byte[] block = new byte[Words.SLACK];
        private int keyStart;
        private int rowStart;
        private int end;

        Cursor(BlockSource blocks, int rank, Workspace workspace) {
            this.rank = rank;
            this.blocks = blocks;
            this.workspace = workspace;
        }

        boolean advance() {
            if (end == block.length - Words.SLACK) {
                workspace.checkCancelled();
                byte[] next = blocks.next();
                if (next == null) {
                    return false;
                }
                block = next;
                end = 0;
            }
            long lengths = Words.getLong(block, end);
            keyStart = end + Long.BYTES;
            rowStart = keyStart + (int) lengths;
            end = rowStart + (int) (lengths >>> 32);
            return true;
        }

        static int compare(Cursor left, Cursor right) {
            int byKey = Arrays.compareUnsigned(
                    left.block, left.keyStart, left.rowStart, right.block, right.keyStart, right.rowStart);
            return byKey != 0 ? byKey : left.rank - right.rank;
        }
    }
}
