package dev.tarn.cluster.coordinator;

import dev.tarn.engine.host.Attempt;
import dev.tarn.engine.host.SlotLog;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** An attempt of the ledger's, which may take several tries on workers. The first that succeeds is the only one that counts. */
final class Task {

    final Attempt attempt;
    final long inputBytes;
    final List<Try> tries = new ArrayList<>(1);
    final Failures failures = new Failures();
    private final AtomicLong bytesDone = new AtomicLong();

    /** One run of the task on one node. */
    record Try(Task task, long number, Node node, SlotLog.Turn turn) {}

    Task(Attempt attempt, long inputBytes) {
        this.attempt = attempt;
        this.inputBytes = inputBytes;
    }

    /** Returns how much further this takes the task than any try has come before. */
    long reach(long bytes) {
        long reached = Math.min(inputBytes, bytes);
        return Math.max(0, reached - bytesDone.getAndAccumulate(reached, Math::max));
    }
}
