package dev.tarn.engine.host;

import static java.util.Objects.requireNonNull;

import dev.tarn.executor.plan.Vertex;
import dev.tarn.executor.plan.VertexResult;
import dev.tarn.executor.spill.BlockSink;
import dev.tarn.executor.spill.Buckets;
import dev.tarn.executor.spill.SpillArea;
import dev.tarn.executor.store.SpareSlots;
import dev.tarn.executor.store.Store;
import dev.tarn.executor.vertex.Broadcast;
import dev.tarn.executor.vertex.VertexContext;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;

/** Keeps a stage's slots busy, and passes what happens on them to its ledger from the calling thread. */
final class LocalStageRun {
    private final StageLedger ledger;
    private final Host.Services services;
    private final BiFunction<Vertex, VertexContext, VertexResult> runner;
    private final BufferAllocator allocator;
    private final ExecutorService threads;
    private final int slots;
    private final Semaphore freeSlots;
    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
    private volatile boolean allStarted;
    private volatile boolean stopping;

    LocalStageRun(
            StageLedger ledger,
            int slots,
            Host.Services services,
            BiFunction<Vertex, VertexContext, VertexResult> runner,
            BufferAllocator allocator,
            ExecutorService threads) {
        this.ledger = ledger;
        this.services = services;
        this.runner = runner;
        this.allocator = allocator;
        this.threads = threads;
        this.slots = slots;
        freeSlots = new Semaphore(slots);
    }

    /** However it ends, no work of the stage is still running. */
    void run(Function<Attempt, Delivery> deliveries) {
        try {
            while (!ledger.isComplete()) {
                while (ledger.hasReady() && freeSlots.tryAcquire()) {
                    Attempt attempt = ledger.takeReady();
                    start(attempt, deliveries.apply(attempt));
                }
                allStarted = !ledger.hasReady();
                events.take().run();
                services.checkCancelled();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            stopping = true;
            freeSlots.acquireUninterruptibly(slots);
        }
    }

    private void start(Attempt attempt, Delivery delivery) {
        var context = new Context(attempt, delivery.output(), delivery.rejects());
        onSlot(ledger.slots().begin(attempt.position(), false), turn -> {
            VertexResult result = runner.apply(attempt.vertex(), context);
            turn.end(result.problem() != null);
            return () -> ledger.finished(attempt, result, delivery.accept());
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
            freeSlots.release();
            events.add(event);
        });
    }

    private boolean tryRunOnSpareSlot(int position, Runnable work) {
        if (!allStarted || !freeSlots.tryAcquire()) {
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
            bytesLeft = new AtomicLong(ledger.stage().bytesOf(attempt.vertex().share()));
        }

        @Override
        public Store store() {
            return services.store();
        }

        @Override
        public Buckets shuffle(int stage) {
            return input(stage);
        }

        @Override
        public Broadcast broadcast(int stage) {
            return input(stage).broadcast();
        }

        private LocalShuffleOutput input(int stage) {
            return (LocalShuffleOutput) requireNonNull(ledger.stage().inputs().get(stage));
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
        public BufferAllocator allocator() {
            return allocator;
        }

        @Override
        public SpareSlots spareSlots() {
            return work -> tryRunOnSpareSlot(position, work);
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
