package dev.tarn.core.spill;

import dev.tarn.core.bytes.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * Reuses the arrays of blocks that have gone to disk. A new array would be copied by the collector as it aged, with
 * every AU stopped.
 */
final class BlockArrays {
    /** Once blocks go to disk, arrays are made in multiples of this, so that each suits many blocks. */
    private static final int STEP = 512;

    private static final int SIZES = 32;
    /** Enough for the blocks of a few buckets, which is what goes to disk at one time. */
    private static final int MOST_SPARE_BYTES = 8 << 20;

    private final List<Queue<byte[]>> spare = Stream.<Queue<byte[]>>generate(ConcurrentLinkedQueue::new)
            .limit(SIZES)
            .toList();
    private final AtomicInteger spareBytes = new AtomicInteger();
    private volatile boolean reuses;

    Block copyOf(int writer, byte[] bytes, int length) {
        int size = (length + Words.SLACK + STEP - 1) / STEP;
        if (!reuses || size < 2 || size >= SIZES) {
            return new Block(writer, Arrays.copyOf(bytes, length + Words.SLACK), length);
        }
        byte[] array = spare.get(size).poll();
        if (array == null) {
            array = new byte[size * STEP];
        } else {
            spareBytes.addAndGet(-array.length);
        }
        System.arraycopy(bytes, 0, array, 0, length);
        return new Block(writer, array, length);
    }

    /** The block as a reader needs it: with only slack after its bytes. */
    static Block forReader(Block block) {
        int length = block.length() + Words.SLACK;
        return block.bytes().length == length
                ? block
                : new Block(block.writer(), Arrays.copyOf(block.bytes(), length), block.length());
    }

    /** No reader may have been given it. */
    void reuse(Block block) {
        reuses = true;
        int size = block.bytes().length / STEP;
        if (size >= 2 && size < SIZES && spareBytes.get() < MOST_SPARE_BYTES) {
            spareBytes.addAndGet(block.bytes().length);
            spare.get(size).add(block.bytes());
        }
    }
}
