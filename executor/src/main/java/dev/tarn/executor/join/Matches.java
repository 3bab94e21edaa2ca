package dev.tarn.executor.join;

/** One thread's room for searching an index, a batch at a time. */
final class Matches {
    /** The rows of the last batch whose keys were found, in order. */
    final int[] probeRows;
    /** A partner of each. */
    final int[] buildRows;

    final long[] hashes;
    boolean wereFew;

    Matches(int batchRows) {
        probeRows = new int[batchRows];
        buildRows = new int[batchRows];
        hashes = new long[batchRows];
    }
}
