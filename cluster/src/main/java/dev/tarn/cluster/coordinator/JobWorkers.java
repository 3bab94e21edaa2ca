package dev.tarn.cluster.coordinator;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.tarn.cluster.wire.Frame;
import dev.tarn.cluster.wire.Message;
import dev.tarn.cluster.wire.Peer;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.plan.Tuning;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.SegmentsLost;
import dev.tarn.engine.segment.FileSpan;
import dev.tarn.engine.segment.Manifest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that work for one job, their free slots, and the events that its stages wait for.
 *
 * <p>Each running stage has a thread, but they take turns: one gives up its turn only to wait for an event, and whichever has
 * the turn handles the events of all. So nothing else that coordinates a job needs a lock.
 */
final class JobWorkers implements AutoCloseable {
    private static final long MILLIS_BETWEEN_CHECKS = 100;
    private static final long MILLIS_TO_TIDY_UP = 1000;

    final long job = Node.newNumber();
    private final Roster.Lease lease;
    private final Tuning tuning;
    private final Host.Services services;
    private final Lock turn = new ReentrantLock();
    private final Queue<Runnable> events = new ConcurrentLinkedQueue<>();

    /** Advances whenever an event has come or has been handled, since either may be what a stage waits for. */
    private final Phaser news = new Phaser(1);

    private final Deque<Node> freeSlots = new ArrayDeque<>();
    private final Map<Node, Long> spilledBytes = new ConcurrentHashMap<>();
    /** Of the segments that are kept, by their files. */
    private final Map<String, Node> holders = new ConcurrentHashMap<>();

    private Map<Node, Integer> members = Map.of();
    private int losses;

    JobWorkers(Roster.Lease lease, Tuning tuning, Host.Services services) {
        this.lease = lease;
        this.tuning = tuning;
        this.services = services;
    }

    boolean has(Node node) {
        return members.containsKey(node);
    }

    Optional<Node> find(long number) {
        return members.keySet().stream().filter(node -> node.number == number).findFirst();
    }

    /** How many nodes have gone. While it stays the same, no rows have been lost. */
    int losses() {
        return losses;
    }

    void noteKept(Manifest manifest, Node node) {
        manifest.kept().forEach(segment -> holders.put(segment.file(), node));
    }

    /** Any thread may ask. */
    Node holderOf(FileSpan.Stored segment) {
        return requireNonNull(holders.get(segment.file()));
    }

    /** The segments of the nodes that have gone, and those of any suspects. */
    SegmentsLost lostSegments(Predicate<Node> suspect) {
        return new SegmentsLost(Maps.filterValues(holders, node -> !has(node) || suspect.test(node))
                .keySet());
    }

    boolean hasFreeSlot() {
        return !freeSlots.isEmpty();
    }

    Optional<Node> takeSlot(Predicate<Node> acceptable) {
        Optional<Node> node = freeSlots.stream().filter(acceptable).findFirst();
        node.ifPresent(freeSlots::remove);
        return node;
    }

    void returnSlot(Node node) {
        if (has(node)) {
            freeSlots.add(node);
        }
    }

    /** The job goes on without the node and the rows that it holds, unless it has no other. */
    void dismiss(Node node, String reason) {
        if (has(node) && members.size() > 1) {
            warn("The job stopped using " + node + ": " + reason, "See to that machine and its network.");
            lease.leave(node);
            follow(node);
        }
    }

    void warn(String message, String fix) {
        services.warnings().accept(Problem.user(message, fix));
    }

    <T> T inTurn(Supplier<T> work) {
        turn.lock();
        try {
            return work.get();
        } finally {
            turn.unlock();
        }
    }

    void takeTurn(Runnable work) {
        inTurn(() -> {
            work.run();
            return this;
        });
    }

    /** Has the outcome passed on in some stage's turn. One part of it is null. */
    <T> void when(CompletableFuture<T> outcome, BiConsumer<@Nullable T, @Nullable Throwable> event) {
        var unused = outcome.whenComplete((value, failure) -> {
            events.add(() -> event.accept(value, failure));
            announce();
        });
    }

    /** The same for a node's answer. One that never comes is a refusal. */
    void whenAnswered(CompletableFuture<Frame> call, Consumer<Message> event) {
        when(
                call,
                (answer, failure) -> event.accept(
                        answer == null
                                ? new Message.Refused(Peer.reasonOf(requireNonNull(failure)))
                                : answer.message()));
    }

    /** Wakes the stages that wait. */
    synchronized void announce() {
        news.arrive();
    }

    /**
     * Handles the next event, or else lets the other stages have the turn until something happens. Throws a
     * {@link CancellationException} if the job is cancelled.
     */
    void awaitEvent() {
        int seen = news.getPhase();
        if (events.isEmpty()) {
            turn.unlock();
            try {
                news.awaitAdvanceInterruptibly(seen, MILLIS_BETWEEN_CHECKS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException quiet) {
                // Only a chance to check again.
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            } finally {
                turn.lock();
            }
        }
        services.checkCancelled();
        followLease();
        Runnable event = events.poll();
        if (event != null) {
            event.run();
            announce();
        }
    }

    void followLease() {
        follow(null);
    }

    @SuppressWarnings("ReferenceEquality") // Comparing the contents would cost each event a pass over the nodes.
    private void follow(@Nullable Node dismissed) {
        Map<Node, Integer> before = members;
        members = lease.held();
        if (members == before) {
            return;
        }
        before.keySet().stream().filter(node -> !has(node)).forEach(node -> lose(node, node.equals(dismissed)));
        freeSlots.removeIf(node -> !has(node));
        List<Node> joined = members.keySet().stream()
                .filter(node -> !before.containsKey(node))
                .toList();
        joined.forEach(this::open);
        // Each node's first slot comes before any node's second, so that a small stage is spread over machines.
        Map<Node, Integer> usable = joined.stream()
                .collect(Collectors.toMap(
                        node -> node,
                        node -> node.capacity(slotsOn(node), tuning).slots()));
        for (int round = 0; !joined.isEmpty(); round++) {
            int taken = round + 1;
            freeSlots.addAll(joined);
            joined = joined.stream()
                    .filter(node -> requireNonNull(usable.get(node)) > taken)
                    .toList();
        }
    }

    private int slotsOn(Node node) {
        return requireNonNull(members.get(node));
    }

    private void open(Node node) {
        when(node.peer.call(new Message.OpenJob(job, slotsOn(node))), (done, failure) -> {
            if (failure != null && members.size() == 1 && has(node)) {
                throw JobFailure.system(
                        "The job cannot start on " + node + ": " + Peer.reasonOf(failure), "See to that machine.");
            } else if (failure != null) {
                dismiss(node, Peer.reasonOf(failure));
            }
        });
    }

    private void lose(Node node, boolean dismissed) {
        losses++;
        node.peer.tell(new Message.CloseJob(job));
        if (!dismissed) {
            warn("The job lost " + node + ", and its work was done again elsewhere.", "The service's log says why.");
        }
    }

    void noteSpilled(Node node, long bytes) {
        spilledBytes.merge(node, bytes, Math::max);
    }

    long spilledBytes() {
        return spilledBytes.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Waits a moment for the nodes to free the memory that the next job will be given. */
    @Override
    public void close() {
        try (lease) {
            CompletableFuture.allOf(members.keySet().stream()
                            .map(node -> node.peer.call(new Message.CloseJob(job)))
                            .toArray(CompletableFuture[]::new))
                    .exceptionally(lost -> null)
                    .completeOnTimeout(null, MILLIS_TO_TIDY_UP, TimeUnit.MILLISECONDS)
                    .join();
        }
    }
}
