package dev.tarn.executor.window;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.Varints;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.spill.BlockSource;
import dev.tarn.core.spill.BucketStore;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Entries that are written once and then read by any number of cursors. They last as long as the workspace. */
final class Spool {
    private static final int BLOCK_BYTES = 16 << 10;

    private final BucketStore store;
    private final BucketStore.Writer writer;
    private final Bytes pending = new Bytes();

    /** The number of each block's first entry. */
    private long[] firstEntries = new long[0];

    private int blockCount;
    private long entryCount;

    Spool(Workspace workspace) {
        store = workspace.newBuckets(1);
        writer = store.newWriter();
    }

    /** Where to append the next entry. */
    Bytes next() {
        if (pending.length() >= BLOCK_BYTES) {
            flush();
        }
        if (pending.length() == 0) {
            firstEntries = Capacities.atLeast(firstEntries, blockCount + 1);
            firstEntries[blockCount++] = entryCount;
        }
        entryCount++;
        return pending;
    }

    private void flush() {
        if (pending.length() > 0) {
            writer.write(0, pending.array(), pending.length());
            pending.clear();
        }
    }

    void finish() {
        flush();
        writer.accept();
    }

    int blockOf(long entry) {
        int found = Arrays.binarySearch(firstEntries, 0, blockCount, entry);
        return found >= 0 ? found : -found - 2;
    }

    long firstEntryOf(int block) {
        return firstEntries[block];
    }

    IntFunction<byte[]> blocks() {
        return store.readByNumber(0);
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

        long nextNumber() {
            if (at == block.length - Words.SLACK) {
                block = requireNonNull(blocks.next());
                at = 0;
            }
            long number = Varints.read(block, at);
            at = Varints.skip(block, at);
            return number;
        }

        /** Passes a row and its length. Returns where in {@link #block} the row starts. */
        int nextRow() {
            int length = (int) nextNumber();
            at += length;
            return at - length;
        }

        byte[] block() {
            return block;
        }
    }
}
