package dev.tarn.engine.host;

import dev.tarn.connectors.output.Piece;
import dev.tarn.connectors.store.Store;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.error.Problem;
import dev.tarn.core.spill.BucketStore;
import dev.tarn.core.spill.Buckets;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.commit.OutputSet;
import dev.tarn.planner.physical.Capacity;
import java.util.BitSet;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Runs whole stages, several at once if several threads ask. It takes attempts from the ledger and reports them back until the ledger is complete, and keeps an
 * attempt's output only if the ledger accepts it. Outputs and rejected rows end up in the job's own process, whatever the host.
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

    /** Runs the stage and keeps its rows. Only the rejected ones are delivered. */
    protected abstract Shuffle keep(StageLedger ledger, Function<Attempt, Delivery> deliveries);

    /** Runs the stage, and delivers all that it writes. */
    protected abstract void deliver(StageLedger ledger, Function<Attempt, Delivery> deliveries);

    /** Whether an attempt may fail without failing the job, so that what it has delivered must be taken back. */
    protected abstract boolean retries();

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

    public final Shuffle shuffle(StageLedger ledger) {
        try (var rejects = bucketForEachVertex(ledger)) {
            Shuffle shuffle = keep(ledger, attempt -> Delivery.ofRejects(rejects, attempt));
            shuffles.removeIf(Shuffle::isClosed);
            shuffles.add(shuffle);
            ledger.passOnRejects(rejects);
            return shuffle;
        }
    }

    public final void write(StageLedger ledger, OutputFile file) {
        // A split that may have guessed its start wrong is always one of several in order.
        boolean direct = !retries() && !ledger.vertices().isOrdered();
        write(ledger, (attempt, delivery) -> {
            if (direct) {
                return delivery.withOutput((bucket, block, length) -> file.append(Piece.of(block, length)), () -> {});
            }
            OutputFile.Segment segment = file.newSegment(attempt.position());
            return delivery.withOutput(
                    (bucket, block, length) -> segment.append(Piece.of(block, length)), segment::accept);
        });
    }

    public final void write(StageLedger ledger, OutputSet files) {
        writePieces(ledger, files::append);
    }

    /** Hands over each piece with the position of its vertex, in their order and one at a time. */
    public final void writePieces(StageLedger ledger, BiConsumer<Integer, Piece> files) {
        var accepted = new BitSet();
        try (var blocks = bucketForEachVertex(ledger)) {
            write(ledger, (attempt, delivery) -> {
                BucketStore.Writer writer = blocks.newWriter();
                return delivery.withOutput(writer.into(attempt.position()), () -> {
                    writer.accept();
                    int first = accepted.nextClearBit(0);
                    accepted.set(attempt.position());
                    IntStream.range(first, accepted.nextClearBit(0))
                            .forEach(position -> distribute(blocks, position, files));
                });
            });
        }
    }

    private static void distribute(Buckets blocks, int position, BiConsumer<Integer, Piece> files) {
        blocks.forEachBlock(position, block -> files.accept(position, Piece.of(block, block.length - Words.SLACK)));
        blocks.release(position);
    }

    private void write(StageLedger ledger, BiFunction<Attempt, Delivery, Delivery> addingOutput) {
        try (var rejects = bucketForEachVertex(ledger)) {
            deliver(
                    ledger,
                    attempt -> discountingSamples(
                            ledger, addingOutput.apply(attempt, Delivery.ofRejects(rejects, attempt))));
            ledger.passOnRejects(rejects);
        }
    }

    /** A vertex counts all the bytes of its pieces, but a report must not depend on whether first rows were asked for. */
    private static Delivery discountingSamples(StageLedger ledger, Delivery delivery) {
        var sampleBytes = new AtomicLong();
        return new Delivery(
                (bucket, block, length) -> {
                    sampleBytes.addAndGet(Piece.sampleBytesIn(block, length));
                    delivery.output().write(bucket, block, length);
                },
                delivery.rejects(),
                () -> {
                    delivery.accept().run();
                    ledger.discountWritten(sampleBytes.get());
                });
    }

    private BucketStore bucketForEachVertex(StageLedger ledger) {
        return new BucketStore(services.spillArea(), ledger.vertices().count());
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
