package dev.tarn.cluster.coordinator;

import dev.tarn.engine.host.Assignments;
import dev.tarn.engine.host.Attempt;
import dev.tarn.engine.host.SlotLog;
import dev.tarn.engine.stage.Stage;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.error.Problem;
import dev.tarn.executor.plan.VertexResult;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Attempts that have already counted, and that run again only for their rows. */
final class Replay implements Assignments {
    private final Stage stage;
    private final Deque<Attempt> ready;
    private final SlotLog slots = new SlotLog();
    private int unfinished;

    Replay(Stage stage, List<Attempt> attempts) {
        this.stage = stage;
        ready = new ArrayDeque<>(attempts);
        unfinished = attempts.size();
    }

    @Override
    public Stage stage() {
        return stage;
    }

    @Override
    public boolean hasReady() {
        return !ready.isEmpty();
    }

    @Override
    public Attempt takeReady() {
        return ready.removeFirst();
    }

    @Override
    public void finished(Attempt attempt, VertexResult result, Runnable acceptOutput) {
        Problem problem = result.problem();
        if (problem != null) {
            throw new JobFailure(problem);
        }
        acceptOutput.run();
        unfinished--;
    }

    @Override
    public boolean isComplete() {
        return unfinished == 0;
    }

    @Override
    public void advance(long bytes) {}

    @Override
    public SlotLog slots() {
        return slots;
    }
}
