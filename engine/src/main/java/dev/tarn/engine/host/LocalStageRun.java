package dev.tarn.engine.host;

import static java.util.Objects.requireNonNull;

import dev.tarn.connectors.file.StoredFiles;
import dev.tarn.core.format.VertexFiles;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Vertex;
import dev.tarn.core.result.VertexResult;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.spill.Buckets;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.engine.segment.AttemptWriter;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.executor.sort.SharedThreshold;
import dev.tarn.executor.vertex.Broadcast;
import dev.tarn.executor.vertex.VertexContext;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Runs a stage's vertices on the slots that it can get, and passes what happens on them to its ledger from the calling thread. */
final class LocalStageRun {
    private static final long MILLIS_BETWEEN_CHECKS = 100;

    private final StageLedger ledger;
    private final Host.Services services;
    private final BiFunction<Vertex, VertexContext, VertexResult> runner;
    private final ExecutorService threads;
    private final SlotQueue slots;
    private final SampledBroadcasts sampled;
    private final Map<Integer, Broadcast> broadcasts = new ConcurrentHashMap<>();
    private final Map<Plan.Sort, SharedThreshold> thresholds = Collections.synchronizedMap(new IdentityHashMap<>());
    private final AtomicInteger turnsStarted = new AtomicInteger();
    private final Semaphore turnsEnded = new Semaphore(0);
    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();

    private volatile boolean stopping;

    /** Where an attempt's blocks go unless they are segments, and what makes them count. */
    record Rows(BlockSink sink, Runnable accept) {}

    LocalStageRun(
            StageLedger ledger,
            SlotQueue slots,
            SampledBroadcasts sampled,
            Host.Services services,
            BiFunction<Vertex, VertexContext, VertexResult> runner,
            ExecutorService threads) {
        this.ledger = ledger;
        this.services = services;
        this.runner = runner;
        this.threads = threads;
        this.slots = slots;
        this.sampled = sampled;
    }

    /** However it ends, no work of the stage is still running. */
    void run(Delivery delivery, Function<Attempt, Rows> rows) {
        int stage = ledger.stage().number();
        if (ledger.stage().tableBytes() > 0) {
            broadcasts.putAll(sampled.takeFor(ledger.inputs()));
        }
        try {
            while (!ledger.isComplete()) {
                while (ledger.hasReady() && slots.tryAcquire(stage, () -> events.add(() -> {}))) {
                    Attempt attempt = ledger.takeReady();
                    start(attempt, delivery, rows.apply(attempt));
                }
                if (!ledger.hasReady()) {
                    slots.leave(stage);
                }
                Optional.ofNullable(events.poll(MILLIS_BETWEEN_CHECKS, TimeUnit.MILLISECONDS))
                        .ifPresent(Runnable::run);
                services.checkCancelled();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            stopping = true;
            slots.leave(stage);
            // A vertex that is still running may yet start a helper.
            for (int awaited = 0; awaited < turnsStarted.get(); awaited++) {
                turnsEnded.acquireUninterruptibly();
            }
            broadcasts.forEach(this::release);
        }
    }

    private void release(int input, Broadcast tables) {
        ledger.slots().addLocked(tables.takeLockedNanos());
        if (ledger.stage().isSample() && ledger.isComplete()) {
            sampled.keep(requireNonNull(ledger.inputs().get(input)), tables);
        } else {
            tables.close();
        }
    }

    private void start(Attempt attempt, Delivery delivery, Rows rows) {
        onSlot(ledger.slots().begin(attempt.position(), false), turn -> {
            AttemptWriter.Outcome outcome = attempt.writerFor(
                            ledger.template(), delivery.placements(), Optional.empty())
                    .run(
                            rows.sink(),
                            (output, rejects) -> runner.apply(
                                    attempt.vertexOf(ledger.template()), new Context(attempt, output, rejects)));
            turn.end(outcome.result().problem() != null);
            return () -> ledger.finished(attempt, outcome.result(), () -> {
                rows.accept().run();
                delivery.receiver().accept(attempt, outcome);
            });
        });
    }

    /** Runs work on a slot that the caller has acquired. The work ends its turn, and returns the event that tells of that. */
    private void onSlot(SlotLog.Turn turn, Function<SlotLog.Turn, Runnable> work) {
        threads.execute(() -> {
            Runnable event;
            try {
                event = work.apply(turn);
            } catch (RuntimeException | Error failure) {
                turn.end(true);
                event = () -> {
                    throw failure;
                };
            }
            slots.release();
            events.add(event);
            turnsEnded.release();
        });
        turnsStarted.incrementAndGet();
    }

    private boolean tryRunOnSpareSlot(int position, Runnable work) {
        if (!slots.tryAcquireSpare()) {
            return false;
        }
        onSlot(ledger.slots().begin(position, true), turn -> {
            work.run();
            turn.end(false);
            return () -> {};
        });
        return true;
    }

    private final class Context implements VertexContext {
        private final int position;
        private final BlockSink output;
        private final BlockSink rejects;
        private final AtomicLong bytesLeft;

        Context(Attempt attempt, BlockSink output, BlockSink rejects) {
            position = attempt.position();
            this.output = output;
            this.rejects = rejects;
            bytesLeft = new AtomicLong(ledger.bytesOf(attempt));
        }

        @Override
        public VertexFiles files() {
            return new StoredFiles(
                    services.store(),
                    work -> tryRunOnSpareSlot(position, work),
                    this::advance,
                    ExpressionCompiler::instancesOf);
        }

        @Override
        public Buckets shuffle(int stage) {
            return ((LocalShuffleOutput) requireNonNull(ledger.inputs().get(stage))).buckets();
        }

        @Override
        public Broadcast broadcast(int stage) {
            return broadcasts.computeIfAbsent(
                    stage, first -> new Broadcast(services.spillArea().pool()));
        }

        @Override
        public SharedThreshold thresholdOf(Plan.Sort sort) {
            return thresholds.computeIfAbsent(sort, first -> new SharedThreshold());
        }

        @Override
        public BlockSink output() {
            return output;
        }

        @Override
        public BlockSink rejects() {
            return rejects;
        }

        @Override
        public SpillArea spillArea() {
            return services.spillArea();
        }

        @Override
        public void advance(long bytes) {
            // A scan reads a little past its split, which is the next vertex's progress.
            ledger.advance(Math.max(0, Math.min(bytes, bytesLeft.getAndAdd(-bytes))));
        }

        @Override
        public boolean isCancelled() {
            return stopping || services.cancelled().getAsBoolean();
        }
    }
}
