package dev.tarn.executor.window;

/** Where the current row stands. All positions count from the first row of the shuffle partition or of all slices, and all ends are exclusive. */
final class Position {
    long row;

    /** The first of its partition that this vertex has. */
    long firstRow;

    long partitionStart;
    long partitionEnd;
    long peersStart;
    long peersEnd;
    long denseRank;

    /** The number of its run of peers, among those of all the partitions. */
    long group = -1;

    long index() {
        return row - partitionStart;
    }

    long size() {
        return partitionEnd - partitionStart;
    }

    /** The nearest position that is in the partition, or is its end. */
    long clamp(long position) {
        return Math.max(partitionStart, Math.min(partitionEnd, position));
    }
}
