package dev.tarn.spark.port;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Tasks whose records go to one of Spark's shuffles. Each record ends in a tag of 8 bytes. */
public interface Round {
    long number();

    /** Runs the tasks, and gives the records of one partition. Cancelling the result stops them. */
    CompletableFuture<List<byte[][]>> start(int partition);

    /** What tasks have said since the last call. An attempt that says something may yet be lost. */
    List<byte[]> takeHints();

    /** The records of each partition: those with one of the tags, or all if there are none. */
    CompletableFuture<List<byte[][]>> collect(int[] partitions, Set<Long> tags);

    /** Deletes the shuffle's files. Spark makes them again if it needs them. */
    void free();

    static long tagOf(byte[] record) {
        return ByteBuffer.wrap(record).getLong(record.length - Long.BYTES);
    }
}
