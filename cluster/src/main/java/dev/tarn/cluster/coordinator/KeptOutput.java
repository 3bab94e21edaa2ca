package dev.tarn.cluster.coordinator;

import dev.tarn.cluster.wire.Message;
import dev.tarn.cluster.wire.StageOrder;
import dev.tarn.engine.host.Assignments;
import dev.tarn.engine.host.Attempt;
import dev.tarn.engine.host.Delivery;
import dev.tarn.engine.host.Replay;
import dev.tarn.engine.host.Shuffle;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.engine.host.StartOver;
import dev.tarn.planner.physical.Repeatability;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** One stage's rows in the segments of workers, and what it takes to make them again. */
final class KeptOutput extends Shuffle {
    private final Assignments original;
    private final JobWorkers workers;
    private final int vertices;

    /** By position. A stage that ended early has none for its later vertices. */
    private final SortedMap<Integer, Attempt> accepted = new TreeMap<>();

    private final long[] bucketBytes;
    private final List<Segment> segments = new ArrayList<>();
    private int readers;
    private int timesMade;
    private boolean restoring;
    private boolean closed;

    /** The rows of some vertices on one node. */
    private static final class Segment {
        final long number = Node.newNumber();
        final Node node;
        final List<Integer> positions = new ArrayList<>();
        final List<Long> tries = new ArrayList<>();
        Map<Integer, Long> bytes = Map.of();

        Segment(Node node) {
            this.node = node;
        }
    }

    /** Runs the stage. */
    KeptOutput(StageLedger ledger, JobWorkers workers, Delivery delivery) {
        super(ledger);
        original = ledger;
        this.workers = workers;
        vertices = ledger.vertices().count();
        bucketBytes = new long[ledger.vertices().buckets()];
        make(ledger, delivery);
        restore();
        for (Segment segment : segments) {
            segment.bytes.forEach((bucket, bytes) -> bucketBytes[bucket] += bytes);
            segment.bytes = Map.of();
        }
    }

    private void make(Assignments work, Delivery delivery) {
        Map<Node, Segment> filled = new HashMap<>();
        var run = new StageRun(workers, work, bucketBytes.length, delivery, winner -> {
            Attempt attempt = winner.task().attempt;
            accepted.put(attempt.position(), attempt);
            Segment segment = filled.computeIfAbsent(winner.node(), Segment::new);
            segment.positions.add(attempt.position());
            segment.tries.add(winner.number());
        });
        run.run();
        Set<Segment> unanswered = new HashSet<>(filled.values());
        for (Node node : run.nodes()) {
            Segment segment = filled.getOrDefault(node, new Segment(node));
            workers.when(run.closeOn(node, segment.number, segment.tries), (answer, failure) -> {
                if (unanswered.remove(segment) && answer != null) {
                    segment.bytes = ((Message.Kept) answer.message()).bytes();
                    segments.add(segment);
                }
            });
        }
        while (!unanswered.isEmpty()) {
            workers.awaitEvent();
        }
        timesMade++;
    }

    int timesMade() {
        return timesMade;
    }

    boolean isWhole() {
        return segments.stream()
                        .filter(segment -> workers.has(segment.node))
                        .mapToInt(segment -> segment.positions.size())
                        .sum()
                == accepted.size();
    }

    /** Runs again the vertices whose rows are lost or were freed. Their counts and rejected rows are not taken twice. */
    void restore() {
        // Another of its readers may be at it. If that fails, it stays so until the job has stopped.
        while (restoring) {
            workers.awaitEvent();
        }
        restoring = true;
        remakeLost();
        restoring = false;
        workers.announce();
    }

    private void remakeLost() {
        while (!isWhole()) {
            if (!Repeatability.isRepeatable(original.vertices())) {
                throw new StartOver(original.vertices().stage().name());
            }
            segments.removeIf(segment -> !workers.has(segment.node));
            var held = new BitSet();
            segments.forEach(segment -> segment.positions.forEach(held::set));
            List<Attempt> lost = accepted.values().stream()
                    .filter(attempt -> !held.get(attempt.position()))
                    .toList();
            make(new Replay(original, lost), Delivery.NONE);
        }
    }

    StageOrder.Input describe() {
        int[] holderOf = new int[vertices];
        for (int index = 0; index < segments.size(); index++) {
            for (int position : segments.get(index).positions) {
                holderOf[position] = index;
            }
        }
        boolean hasOneHolder = original.template().sink().hasBucketForEachVertex();
        return new StageOrder.Input(
                segments.stream()
                        .map(segment -> segment.node.holderOf(segment.number))
                        .toList(),
                IntStream.range(0, bucketBytes.length)
                        .mapToObj(bucket -> hasOneHolder
                                ? new StageOrder.Place(bucketBytes[bucket], holderOf[bucket], holderOf[bucket] + 1)
                                : new StageOrder.Place(bucketBytes[bucket], 0, segments.size()))
                        .toList());
    }

    @Override
    public int bucketCount() {
        return bucketBytes.length;
    }

    @Override
    public long bytes(int bucket) {
        return bucketBytes[bucket];
    }

    void addReader() {
        readers++;
    }

    /** An output whose consumers had all ended is needed only until what was made from it has been remade. */
    void removeReader() {
        readers--;
        freeIfUnused();
    }

    @Override
    protected void free() {
        workers.takeTurn(() -> {
            closed = true;
            freeIfUnused();
        });
    }

    private void freeIfUnused() {
        if (closed && readers == 0) {
            segments.forEach(segment -> segment.node.peer.tell(new Message.Free(segment.number)));
            segments.clear();
        }
    }
}
