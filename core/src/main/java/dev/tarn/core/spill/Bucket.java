package dev.tarn.core.spill;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A sequence of blocks whose start is on disk and whose end is in memory. It can go to disk even while it is read. */
final class Bucket {
    private final SpillArea area;
    private final List<Block> inMemory = new ArrayList<>();

    /** Held while the file is written or deleted, and taken before the bucket's own lock. Blocks can be added meanwhile. */
    private final ReentrantLock fileLock = new ReentrantLock();

    private @Nullable BlockFile file;
    private int blocksOnDisk;
    private volatile long memoryBytes;
    private volatile boolean wasRead;

    Bucket(SpillArea area) {
        this.area = area;
    }

    long memoryBytes() {
        return memoryBytes;
    }

    /** The caller takes the block's bytes from the pool, and the bucket gives them back. */
    synchronized void add(Block block) {
        inMemory.add(block);
        memoryBytes = memoryBytes + block.bytes().length;
    }

    boolean isMovingToDisk() {
        return fileLock.isLocked();
    }

    void moveToDisk() {
        fileLock.lock();
        try {
            List<Block> blocks = blocksInMemory();
            if (!blocks.isEmpty()) {
                file().append(blocks);
                noteOnDisk(blocks.size());
                if (!wasRead) {
                    blocks.forEach(area.arrays()::reuse);
                }
            }
        } finally {
            fileLock.unlock();
        }
    }

    private synchronized List<Block> blocksInMemory() {
        return List.copyOf(inMemory);
    }

    private synchronized BlockFile file() {
        if (file == null) {
            file = new BlockFile(area);
        }
        return file;
    }

    private synchronized void noteOnDisk(int count) {
        blocksOnDisk += count;
        dropFirst(count);
    }

    void release() {
        fileLock.lock();
        try {
            empty();
        } finally {
            fileLock.unlock();
        }
    }

    private synchronized void empty() {
        dropFirst(inMemory.size());
        blocksOnDisk = 0;
        if (file != null) {
            file.delete();
            file = null;
        }
    }

    private synchronized void dropFirst(int count) {
        List<Block> dropped = inMemory.subList(0, count);
        long bytes = dropped.stream().mapToLong(block -> block.bytes().length).sum();
        dropped.clear();
        memoryBytes = memoryBytes - bytes;
        area.pool().giveBack(bytes);
    }

    /** Visits the blocks, which is fastest in their order. */
    final class Cursor {
        /** Where each frame that it has read is in the file, by the number of its first block. */
        private final NavigableMap<Integer, Long> places = new TreeMap<>();

        private int position;
        private BlockFile.Frame frame = new BlockFile.Frame(List.of(), 0);
        private int frameStart;

        @Nullable
        Block next() {
            return at(position++);
        }

        @Nullable
        Block at(int index) {
            synchronized (Bucket.this) {
                wasRead = true;
                if (index >= blocksOnDisk) {
                    return index - blocksOnDisk < inMemory.size()
                            ? BlockArrays.forReader(inMemory.get(index - blocksOnDisk))
                            : null;
                }
                Map.Entry<Integer, Long> known = places.floorEntry(index);
                if (known != null && known.getKey() != frameStart) {
                    frameStart = known.getKey();
                    frame = requireNonNull(file).read(known.getValue());
                }
                while (index >= frameStart + frame.blocks().size()) {
                    frameStart += frame.blocks().size();
                    places.put(frameStart, frame.next());
                    frame = requireNonNull(file).read(frame.next());
                }
                return frame.blocks().get(index - frameStart);
            }
        }
    }
}
