package dev.tarn.engine.host;

import dev.tarn.connectors.store.Store;
import dev.tarn.core.error.Problem;
import dev.tarn.core.spill.Buckets;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.planner.physical.Capacity;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Runs whole stages, several at once if several threads ask. It takes attempts from the ledger and reports them back until the ledger is complete, and keeps an
 * attempt's output only if the ledger accepts it. On every host, vertices write outputs and rejected rows as segments.
 */
public abstract class Host implements AutoCloseable {
    protected final Services services;

    /** All that it has handed out, so that none outlives the job, wherever that fails. */
    private final Queue<Shuffle> shuffles = new ConcurrentLinkedQueue<>();

    private volatile boolean stopped;

    /** What the job's own process lends to its host. */
    public record Services(Store store, SpillArea spillArea, BooleanSupplier cancelled, Consumer<Problem> warnings) {
        public void checkCancelled() {
            if (cancelled.getAsBoolean()) {
                throw new CancellationException();
            }
        }
    }

    protected Host(Services services) {
        this.services = new Services(
                services.store(),
                services.spillArea(),
                () -> stopped || services.cancelled().getAsBoolean(),
                services.warnings());
    }

    /** Says that the stage is about to be run, so that slots can be held for it. */
    public void enqueue(StageLedger ledger) {}

    /** Cancels the stages that are running, and any later ones. */
    public final void stop() {
        stopped = true;
    }

    public final boolean isStopping() {
        return services.cancelled().getAsBoolean();
    }

    public abstract Capacity capacity();

    /** How many vertices could have a core each. */
    public abstract int cores();

    /** Runs the stage and keeps its rows. */
    protected abstract Shuffle keep(StageLedger ledger, Delivery delivery);

    /** Runs vertices for what they write to files, and keeps no rows. */
    public abstract void write(Assignments work, Delivery delivery);

    /** Empty if vertices run in this process, where one that fails also fails the job. */
    public abstract Optional<Machines> machines();

    /** Gives back its threads or its slots, once its shuffles are freed. */
    protected abstract void release();

    /** Brings the rows to this process. */
    public abstract Buckets bucketsOf(Shuffle shuffle);

    /** Bytes that have gone to scratch files so far. Any thread may ask. */
    public long spilledBytes() {
        return services.spillArea().spilledBytes();
    }

    /** The time for which the job has had to do without AUs that it was granted. Any thread may ask. */
    public double auSecondsMissed() {
        return 0;
    }

    public final Shuffle shuffle(StageLedger ledger, Delivery delivery) {
        Shuffle shuffle = keep(ledger, delivery);
        shuffles.removeIf(Shuffle::isClosed);
        shuffles.add(shuffle);
        return shuffle;
    }

    @Override
    public final void close() {
        try {
            shuffles.forEach(Shuffle::close);
        } finally {
            release();
        }
    }
}
