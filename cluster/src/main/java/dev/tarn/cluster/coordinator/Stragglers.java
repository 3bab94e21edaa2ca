package dev.tarn.cluster.coordinator;

import dev.tarn.engine.host.SlotLog;
import java.util.Collection;
import java.util.List;

/** Finds the tries that are overdue, by the pace of those that have finished. */
final class Stragglers {
    private static final double TIMES_AS_LONG = 3;

    /** Less than this is a pause for garbage or for the JIT compiler, and not worth a slot. */
    private static final long LEAST_NANOS = 2_000_000_000;

    private static final long NANOS_BETWEEN_LOOKS = 100_000_000;

    private int finished;
    private double nanos;
    private double bytes;
    private long lookedAt = System.nanoTime();

    void noteFinished(Task.Try ended) {
        finished++;
        nanos += ended.turn().nanos();
        bytes += ended.task().inputBytes + 1;
    }

    /** Those that have no second try yet. It seldom looks, since that takes a pass over all that run. */
    List<Task.Try> among(Collection<Task.Try> running) {
        if (finished == 0 || System.nanoTime() - lookedAt < NANOS_BETWEEN_LOOKS) {
            return List.of();
        }
        lookedAt = System.nanoTime();
        return running.stream()
                .filter(one -> one.task().tries.size() == 1 && one.turn().state() == SlotLog.State.RUNNING)
                .filter(one -> one.turn().nanos() > LEAST_NANOS + TIMES_AS_LONG * expectedNanos(one.task()))
                .toList();
    }

    private double expectedNanos(Task task) {
        return Math.max(nanos / finished, nanos / bytes * task.inputBytes);
    }
}
