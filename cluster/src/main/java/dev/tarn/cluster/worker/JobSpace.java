package dev.tarn.cluster.worker;

import static java.util.Objects.requireNonNull;

import dev.tarn.cluster.wire.FetchedBlocks;
import dev.tarn.cluster.wire.FetchedBuckets;
import dev.tarn.cluster.wire.FetchedRange;
import dev.tarn.cluster.wire.Message;
import dev.tarn.cluster.wire.Peer;
import dev.tarn.cluster.wire.StageOrder;
import dev.tarn.connectors.store.Stores;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Cancellation;
import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.spill.BucketStore;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.engine.commit.Scratch;
import dev.tarn.engine.host.Attempt;
import dev.tarn.engine.host.MemoryBudget;
import dev.tarn.engine.host.RemoteContext;
import dev.tarn.engine.host.SharedFiles;
import dev.tarn.engine.segment.AttemptWriter;
import dev.tarn.engine.segment.KeptSegments;
import dev.tarn.engine.segment.RemoteMachine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One job on one node: its memory, its scratch folder, its stages and its running attempts. */
final class JobSpace {
    private static final long NANOS_BETWEEN_NOTICES = 200_000_000;

    private final long job;
    private final ShuffleStore shuffleStore;
    private final SegmentStore segmentStore;
    private final Function<StageOrder.Holder, Peer> neighbours;
    private final ExecutorService threads;
    private final Scratch scratch;
    private final SpillArea spillArea;
    private final Machine machine;
    private final RemoteMachine writer;
    private final Map<Long, StageSpace> stages = new HashMap<>();
    private final Map<Long, Running> running = new ConcurrentHashMap<>();

    private record Running(AtomicBoolean cancelled, CompletableFuture<Void> over) {}

    JobSpace(
            Message.OpenJob request,
            Machine machine,
            ShuffleStore shuffleStore,
            SegmentStore segmentStore,
            Function<StageOrder.Holder, Peer> neighbours,
            ExecutorService threads) {
        job = request.job();
        this.machine = machine;
        this.shuffleStore = shuffleStore;
        this.segmentStore = segmentStore;
        this.neighbours = neighbours;
        this.threads = threads;
        MemoryBudget budget = MemoryBudget.ofHeap(machine.heapBytesOf(request.slots()));
        scratch = Scratch.create(machine.options().spill(), UUID.randomUUID());
        spillArea = new SpillArea(scratch.folder(), new MemoryPool(budget.poolBytes()), true);
        writer = new RemoteMachine(machine.name(), scratch.folder());
    }

    void openStage(long stage, Bytes order) {
        stages.computeIfAbsent(stage, number -> new StageSpace(spillArea)).follow(order);
    }

    Message.Kept closeStage(Message.CloseStage request) {
        Optional<BucketStore> kept =
                requireNonNull(stages.remove(request.stage())).close(request.accepted());
        kept.ifPresent(blocks -> shuffleStore.add(request.segment(), job, blocks));
        return new Message.Kept(kept.stream()
                .flatMap(blocks -> IntStream.range(0, blocks.bucketCount())
                        .mapToObj(bucket -> Map.entry(bucket, blocks.bytes(bucket))))
                .filter(size -> size.getValue() > 0)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    CompletableFuture<Message> start(Message.Run request, Consumer<Message> notices) {
        StageSpace stage = requireNonNull(stages.get(request.stage()));
        return start(request.attempt(), cancelled -> run(request, stage, notices, cancelled));
    }

    CompletableFuture<Message> start(Message.Concatenate request) {
        return start(request.attempt(), cancelled -> Cancellation.watching(cancelled, () -> run(request, cancelled)));
    }

    private CompletableFuture<Message> start(long number, Function<BooleanSupplier, Message> work) {
        var attempt = new Running(new AtomicBoolean(), new CompletableFuture<>());
        running.put(number, attempt);
        Supplier<Message> answering = () -> {
            try {
                return work.apply(attempt.cancelled()::get);
            } catch (FetchedBlocks.Unavailable unavailable) {
                return unavailable.asMessage();
            } catch (CancellationException e) {
                return new Message.Done();
            }
        };
        return CompletableFuture.supplyAsync(answering, threads).whenComplete((answer, failure) -> {
            running.remove(number);
            attempt.over().complete(null);
        });
    }

    private Message run(Message.Run request, StageSpace stage, Consumer<Message> notices, BooleanSupplier cancelled) {
        StageOrder order = stage.order();
        var attempt = new Attempt(request.position(), request.branch(), request.vertexInput());
        AttemptWriter.Outcome outcome = attempt.writerFor(order.template(), order.placements(), Optional.of(writer))
                .run(
                        order.keptBuckets() == 0 ? BlockSink.DISCARD : stage.sinkFor(request),
                        (output, rejects) -> new RemoteContext(
                                        new SharedFiles(newStores(cancelled), machine.name()),
                                        spillArea,
                                        input -> new FetchedBuckets(
                                                requireNonNull(order.inputs().get(input)),
                                                neighbours,
                                                shuffleStore::find,
                                                Cancellation::check),
                                        stage::broadcast,
                                        output,
                                        rejects,
                                        seldom(notices),
                                        cancelled)
                                .run(attempt.vertexOf(order.template())));
        segmentStore.add(outcome.manifest(), scratch.folder());
        return new Message.Ran(outcome.result(), outcome.manifest(), spillArea.spilledBytes());
    }

    private Message run(Message.Concatenate request, BooleanSupplier cancelled) {
        KeptSegments kept = range -> segmentStore.open(range).orElseGet(() -> {
            StageOrder.Holder holder = requireNonNull(request.holders().get(range.file()));
            return FetchedRange.open(range, holder.node(), neighbours.apply(holder));
        });
        return new Message.Concatenated(request.vertex().run(writer, newStores(cancelled), kept));
    }

    private Stores newStores(BooleanSupplier cancelled) {
        return machine.options().settings().newStores(cancelled);
    }

    /** Adds up the vertex's progress, and passes it on a few times a second. */
    private static LongConsumer seldom(Consumer<Message> notices) {
        var untold = new AtomicLong();
        var toldAt = new AtomicLong(System.nanoTime());
        return bytes -> {
            untold.addAndGet(bytes);
            if (System.nanoTime() - toldAt.get() > NANOS_BETWEEN_NOTICES) {
                toldAt.set(System.nanoTime());
                notices.accept(new Message.Advanced(untold.getAndSet(0)));
            }
        };
    }

    void cancel(long attempt) {
        Optional.ofNullable(running.get(attempt))
                .ifPresent(found -> found.cancelled().set(true));
    }

    /** Completes once its attempts have stopped and its memory and files are free. */
    CompletableFuture<Void> close() {
        List<Running> stopping = List.copyOf(running.values());
        stopping.forEach(attempt -> attempt.cancelled().set(true));
        return CompletableFuture.allOf(stopping.stream().map(Running::over).toArray(CompletableFuture[]::new))
                .thenRunAsync(
                        () -> {
                            try (scratch;
                                    spillArea) {
                                shuffleStore.freeAllOf(job);
                                segmentStore.forgetAllIn(scratch.folder());
                            }
                        },
                        threads);
    }
}
