package dev.tarn.spark.port;

import java.time.Instant;
import java.util.List;

/** A Spark application, as its driver sees it. It moves records, and knows nothing of what they mean. */
public interface Cluster extends AutoCloseable {
    /** How many tasks can run at once: at most in all, and in one executor with that much heap. */
    record Size(int slots, int slotsPerExecutor, long executorHeapBytes) {}

    /** Values that every executor can read. */
    interface Copy {
        /** Frees the executors' copies. */
        void release();
    }

    Size size();

    /** How far its executors have fallen short of its size since it started. */
    double slotSecondsMissed();

    /** Whether it has never had an executor, though tasks have waited too long for one. Only they make dynamic allocation ask. */
    boolean isStarved(Instant waitingSince);

    Copy broadcast(byte[][][] value);

    /** A task for each description. None runs until the round is {@link Round#start started}. */
    Round map(List<byte[]> descriptions, int partitions, List<Copy> copies, List<Round> inputs);

    @Override
    void close();
}
