package dev.tarn.executor.store;

/** How an output of unknown length is cut into parts. They grow, so that a store's limit on their number is far off. */
public record PartSizes(int mostParts, long largestBytes) {
    /** Above the 5 MiB that S3 and Google demand of every part but the last. */
    private static final long FIRST_BYTES = 8 << 20;

    private static final int PARTS_OF_ONE_SIZE = 500;
    private static final int MOST_DOUBLINGS = 10;

    /** Parts count from 1. */
    public long bytesOf(int part) throws StoreFailure {
        if (part > mostParts) {
            throw StoreFailure.refused(
                    "it is larger than the store allows", "Put {*} in its name, to write several files.");
        }
        return Math.min(largestBytes, FIRST_BYTES << Math.min(MOST_DOUBLINGS, (part - 1) / PARTS_OF_ONE_SIZE));
    }
}
