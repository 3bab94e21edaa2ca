package dev.tarn.core.spill;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.memory.MemoryPool;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;

/** Buckets that many writers fill at once. Readers see only the blocks of writers that were accepted. */
public final class BucketStore implements Buckets, MemoryPool.Reclaimable, AutoCloseable {
    private final SpillArea area;
    private final Bucket[] buckets;
    private final long[] acceptedBytes;
    private final BitSet acceptedWriters = new BitSet();
    private final AtomicInteger writers = new AtomicInteger();

    public BucketStore(SpillArea area, int bucketCount) {
        this.area = area;
        buckets = new Bucket[bucketCount];
        Arrays.setAll(buckets, bucket -> new Bucket(area));
        acceptedBytes = new long[bucketCount];
        area.pool().register(this);
    }

    /** One attempt's way into the store. */
    public final class Writer implements BlockSink {
        private final int number = writers.getAndIncrement();
        private final Map<Integer, Long> bytes = new HashMap<>();

        @Override
        public void write(int bucket, byte[] block, int length) {
            Block copy = area.arrays().copyOf(number, block, length);
            buckets[bucket].add(copy);
            bytes.merge(bucket, (long) length, Long::sum);
            area.pool().take(copy.bytes().length);
            if (!area.keepsBlocks()) {
                buckets[bucket].moveToDisk();
            }
        }

        /** Takes blocks for one bucket, whichever they name. */
        public BlockSink into(int bucket) {
            return (named, block, length) -> write(bucket, block, length);
        }

        public void accept() {
            synchronized (BucketStore.this) {
                acceptedWriters.set(number);
                bytes.forEach((bucket, written) -> acceptedBytes[bucket] += written);
            }
        }
    }

    public Writer newWriter() {
        return new Writer();
    }

    @Override
    public int bucketCount() {
        return buckets.length;
    }

    @Override
    public synchronized long bytes(int bucket) {
        return acceptedBytes[bucket];
    }

    /** Reads the blocks of a bucket that had one writer by their numbers, in any order. */
    public IntFunction<byte[]> readByNumber(int bucket) {
        Bucket.Cursor cursor = buckets[bucket].new Cursor();
        return number -> requireNonNull(cursor.at(number)).bytes();
    }

    private synchronized boolean isAccepted(Block block) {
        return acceptedWriters.get(block.writer());
    }

    @Override
    public BlockSource read(int bucket) {
        Bucket.Cursor cursor = buckets[bucket].new Cursor();
        return () -> {
            Block block = cursor.next();
            while (block != null && !isAccepted(block)) {
                block = cursor.next();
            }
            return block == null ? null : block.bytes();
        };
    }

    @Override
    public void release(int bucket) {
        buckets[bucket].release();
    }

    @Override
    public long reclaimableBytes() {
        return fullest(Bucket::memoryBytes).memoryBytes();
    }

    /** Threads that need room at once each write a bucket, unless it is better to wait for one that is far larger. */
    @Override
    public void reclaim() {
        fullest(bucket -> bucket.memoryBytes() / (bucket.isMovingToDisk() ? 2 : 1))
                .moveToDisk();
    }

    /** The fullest bucket makes the longest write. Among equals the last goes, since it is read last. */
    private Bucket fullest(ToLongFunction<Bucket> size) {
        Bucket fullest = buckets[0];
        for (Bucket bucket : buckets) {
            if (size.applyAsLong(bucket) >= size.applyAsLong(fullest)) {
                fullest = bucket;
            }
        }
        return fullest;
    }

    @Override
    public void close() {
        area.pool().unregister(this);
        for (Bucket bucket : buckets) {
            bucket.release();
        }
    }
}
