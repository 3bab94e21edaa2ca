package dev.tarn.cluster.coordinator;

import dev.tarn.cluster.wire.Frame;
import dev.tarn.cluster.wire.Message;
import dev.tarn.cluster.wire.StageOrder;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Problem;
import dev.tarn.engine.host.Assignments;
import dev.tarn.engine.host.Attempt;
import dev.tarn.engine.host.Delivery;
import dev.tarn.engine.host.SlotLog;
import dev.tarn.engine.segment.AttemptWriter;
import dev.tarn.executor.vertex.Wire;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Runs one stage on the slots that it can get, tries again what fails through no fault of the script, and remakes lost input. */
final class StageRun {
    private final long number = Node.newNumber();
    private final JobWorkers workers;
    private final Assignments work;
    private final int keptBuckets;
    private final Delivery delivery;
    private final Consumer<Task.Try> keep;
    private final Inputs inputs;
    private final Stragglers stragglers = new Stragglers();
    private final Deque<Task> toRetry = new ArrayDeque<>();
    private final Set<Task.Try> running = new LinkedHashSet<>();

    /** The nodes that know of the stage, and the order that each was last given. */
    private final Map<Node, Bytes> told = new HashMap<>();

    private @Nullable Bytes order;
    private int versionInOrder;

    /** {@code keep} is told of each try whose rows count, and so stay on its node. */
    StageRun(JobWorkers workers, Assignments work, int keptBuckets, Delivery delivery, Consumer<Task.Try> keep) {
        this.workers = workers;
        this.work = work;
        this.keptBuckets = keptBuckets;
        this.delivery = delivery;
        this.keep = keep;
        inputs = new Inputs(work.inputs(), workers);
    }

    void run() {
        workers.followLease();
        try (inputs) {
            while (!work.isComplete()) {
                if (!inputs.areDamaged()) {
                    dispatch();
                } else if (running.isEmpty()) {
                    // Those that were running may have had all that they needed, so they were left to end.
                    inputs.restore();
                    continue;
                }
                workers.awaitEvent();
            }
            // A stage that wants only its first rows can be complete before its later vertices have ended.
            List.copyOf(running).forEach(this::abandon);
        }
    }

    private void abandon(Task.Try one) {
        running.remove(one);
        if (one.turn().state() == SlotLog.State.RUNNING) {
            one.turn().end(true);
            one.node().peer.tell(new Message.Cancel(workers.job, one.number()));
        }
    }

    Set<Node> nodes() {
        return told.keySet();
    }

    private void dispatch() {
        while (workers.hasFreeSlot() && (!toRetry.isEmpty() || work.hasReady())) {
            start(
                    toRetry.isEmpty() ? newTask(work.takeReady()) : toRetry.removeFirst(),
                    workers.takeSlot(any -> true).orElseThrow());
        }
        if (workers.hasFreeSlot()) {
            for (Task.Try slow : stragglers.among(running)) {
                workers.takeSlot(node -> !node.equals(slow.node())).ifPresent(node -> start(slow.task(), node));
            }
        }
    }

    private Task newTask(Attempt attempt) {
        return new Task(attempt, work.bytesOf(attempt));
    }

    private void start(Task task, Node node) {
        introduce(node);
        var one = new Task.Try(task, Node.newNumber(), node, work.slots().begin(task.attempt.position(), false));
        task.tries.add(one);
        running.add(one);
        var request = new Message.Run(
                workers.job,
                number,
                one.number(),
                task.attempt.position(),
                task.attempt.branch(),
                task.attempt.vertexInput());
        var read = new AtomicLong();
        workers.whenAnswered(
                node.peer.call(
                        new Frame(request),
                        notice -> work.advance(task.reach(read.addAndGet(((Message.Advanced) notice).bytes())))),
                answer -> answered(one, answer));
    }

    @SuppressWarnings("ReferenceEquality") // A new order is a new object.
    private void introduce(Node node) {
        if (order == null || versionInOrder != inputs.version()) {
            versionInOrder = inputs.version();
            order = new Bytes()
                    .append(Uncheck.get(() -> Wire.encode(
                            new StageOrder(work.template(), keptBuckets, delivery.placements(), inputs.describe()))));
        }
        if (told.put(node, order) != order) {
            var unused = node.peer.call(new Frame(new Message.OpenStage(workers.job, number), order), notice -> {});
        }
    }

    private void answered(Task.Try one, Message answer) {
        workers.returnSlot(one.node());
        if (!running.contains(one)) {
            return;
        }
        if (answer instanceof Message.Ran ran && workers.has(one.node())) {
            ran(one, ran);
        } else {
            failed(one, Failures.Cause.of(answer, one.node(), workers));
        }
    }

    private void ran(Task.Try one, Message.Ran ran) {
        workers.noteSpilled(one.node(), ran.spilledBytes());
        Problem problem = ran.result().problem();
        one.turn().end(problem != null);
        if (problem != null && problem.fault() == Problem.Fault.SYSTEM) {
            failed(one, new Failures.Cause(one.node(), problem));
        } else {
            succeeded(one, new AttemptWriter.Outcome(ran.result(), ran.manifest()));
        }
    }

    private void succeeded(Task.Try winner, AttemptWriter.Outcome outcome) {
        Task task = winner.task();
        task.tries.forEach(this::abandon);
        stragglers.noteFinished(winner);
        work.advance(task.reach(task.inputBytes));
        work.finished(task.attempt, outcome.result(), () -> {
            workers.noteKept(outcome.manifest(), winner.node());
            delivery.receiver().accept(task.attempt, outcome);
            keep.accept(winner);
        });
    }

    private void failed(Task.Try one, Failures.Cause cause) {
        Task task = one.task();
        one.turn().end(true);
        running.remove(one);
        task.tries.remove(one);
        task.failures.add(cause, workers);
        if (task.tries.isEmpty()) {
            toRetry.add(task);
        }
    }

    /** Ends the stage on a node, which leaves the rows of those tries in the segment. */
    CompletableFuture<Frame> closeOn(Node node, long segment, List<Long> accepted) {
        return node.peer.call(new Message.CloseStage(workers.job, number, segment, accepted));
    }
}
