package dev.tarn.cluster.coordinator;

import static java.util.Objects.requireNonNull;

import dev.tarn.cluster.wire.Message;
import dev.tarn.cluster.wire.StageOrder;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.engine.segment.ConcatVertex;
import dev.tarn.engine.segment.FileSpan;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Runs the vertices that join an output's segments on the slots that it can get, and tries again those that a machine fails. */
final class ConcatRun {
    private final JobWorkers workers;
    private final Deque<Pending> waiting = new ArrayDeque<>();
    private final Map<Long, Node> running = new HashMap<>();
    private final SortedMap<Integer, ConcatVertex.Result> results = new TreeMap<>();

    /** They wait for this run's own thread, since what they lead to may be thrown at it. */
    private final Queue<Runnable> answers = new ArrayDeque<>();

    private record Pending(int index, ConcatVertex vertex, Failures failures) {}

    ConcatRun(JobWorkers workers, List<ConcatVertex> vertices) {
        this.workers = workers;
        vertices.forEach(vertex -> waiting.add(new Pending(waiting.size(), vertex, new Failures())));
    }

    List<ConcatVertex.Result> run() {
        workers.followLease();
        try {
            while (!waiting.isEmpty() || !running.isEmpty()) {
                while (!waiting.isEmpty() && workers.hasFreeSlot()) {
                    start(waiting.removeFirst());
                }
                workers.awaitEvent();
                while (!answers.isEmpty()) {
                    answers.remove().run();
                }
            }
            return List.copyOf(results.values());
        } finally {
            running.forEach((attempt, node) -> node.peer.tell(new Message.Cancel(workers.job, attempt)));
        }
    }

    private void start(Pending pending) {
        Map<String, StageOrder.Holder> holders = new HashMap<>();
        Set<Node> near = new HashSet<>();
        for (FileSpan.Stored range : pending.vertex().kept()) {
            Node holder = workers.holderOf(range);
            if (!workers.has(holder)) {
                throw workers.lostSegments(node -> false);
            }
            holders.put(range.file(), holder.holderOf(0));
            near.add(holder);
        }
        Node node = workers.takeSlot(near::contains)
                .or(() -> workers.takeSlot(any -> true))
                .orElseThrow();
        long attempt = Node.newNumber();
        running.put(attempt, node);
        workers.whenAnswered(
                node.peer.call(new Message.Concatenate(workers.job, attempt, pending.vertex(), holders)), answer -> {
                    workers.returnSlot(node);
                    answers.add(() -> answered(pending, requireNonNull(running.remove(attempt)), answer));
                });
    }

    private void answered(Pending pending, Node node, Message answer) {
        if (!(answer instanceof Message.Concatenated done)) {
            retry(pending, Failures.Cause.of(answer, node, workers));
            return;
        }
        Problem problem = done.result().problem();
        if (problem == null) {
            results.put(pending.index(), done.result());
        } else if (problem.fault() == Problem.Fault.SYSTEM) {
            retry(pending, new Failures.Cause(node, problem));
        } else {
            throw new JobFailure(problem);
        }
    }

    private void retry(Pending pending, Failures.Cause cause) {
        pending.failures().add(cause, workers);
        waiting.addFirst(pending);
    }
}
