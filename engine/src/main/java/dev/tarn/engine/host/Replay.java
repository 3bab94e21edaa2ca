package dev.tarn.engine.host;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.plan.Vertex;
import dev.tarn.core.result.VertexResult;
import dev.tarn.planner.physical.StageVertices;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Attempts that have already counted, and that run again only for what they wrote. */
public final class Replay implements Assignments {
    private final Assignments original;
    private final Deque<Attempt> ready;
    private final SlotLog slots = new SlotLog();
    private int unfinished;

    public Replay(Assignments original, List<Attempt> attempts) {
        this.original = original;
        ready = new ArrayDeque<>(attempts);
        unfinished = attempts.size();
    }

    @Override
    public StageVertices vertices() {
        return original.vertices();
    }

    @Override
    public Vertex.Template template() {
        return original.template();
    }

    @Override
    public Map<Integer, Shuffle> inputs() {
        return original.inputs();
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
