package dev.tarn.engine.host;

import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.commit.OutputSet;
import dev.tarn.engine.stage.Capacity;
import dev.tarn.engine.stage.Shuffle;
import dev.tarn.executor.bytes.Words;
import dev.tarn.executor.output.Piece;
import dev.tarn.executor.plan.Sink;
import dev.tarn.executor.plan.Vertex;
import dev.tarn.executor.plan.VertexResult;
import dev.tarn.executor.spill.BucketStore;
import dev.tarn.executor.spill.Buckets;
import dev.tarn.executor.spill.SpillArea;
import dev.tarn.executor.store.Store;
import dev.tarn.executor.vertex.VertexContext;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** Runs vertices on threads of this process. It never retries, so it frees each bucket as soon as it is consumed. */
public final class LocalHost implements Host {
    /** Room for the recursion through a long chain of operators or a deep expression. */
    private static final long STACK_BYTES = 64 << 20;

    private final Capacity capacity;
    private final Services services;
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        var thread = new Thread(null, work, "tarn-vertex", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    });
    private final BufferAllocator allocator;

    /** What the host's vertices work with. {@code runner} is {@link VertexRunner#run} unless a test stands between. */
    public record Services(
            Store store,
            SpillArea spillArea,
            BooleanSupplier cancelled,
            BiFunction<Vertex, VertexContext, VertexResult> runner) {}

    public LocalHost(Capacity capacity, Services services) {
        this.capacity = capacity;
        this.services = services;
        allocator = new RootAllocator(capacity.batchBytes());
    }

    @Override
    public Capacity capacity() {
        return capacity;
    }

    @Override
    public int cores() {
        return Runtime.getRuntime().availableProcessors();
    }

    @Override
    public Shuffle shuffle(StageLedger ledger) {
        var buckets = new BucketStore(
                services.spillArea(),
                ledger.stage().sink().buckets(ledger.stage().shares().size()));
        boolean bucketPerVertex = ledger.stage().sink() instanceof Sink.Keep;
        try {
            run(ledger, attempt -> {
                BucketStore.Writer writer = buckets.newWriter();
                return new LocalStageRun.Output(
                        bucketPerVertex ? writer.into(attempt.position()) : writer, writer::accept);
            });
        } catch (RuntimeException | Error e) {
            buckets.close();
            throw e;
        }
        return new LocalShuffleOutput(
                List.of(buckets),
                ledger.rowsWritten(),
                ledger.measures(),
                services.spillArea().pool());
    }

    @Override
    public Shuffle concatenate(List<Shuffle> parts) {
        List<BucketStore> stores = parts.stream()
                .flatMap(part -> ((LocalShuffleOutput) part).stores().stream())
                .toList();
        return new LocalShuffleOutput(
                stores,
                parts.stream().mapToLong(Shuffle::rows).sum(),
                new Measures(),
                services.spillArea().pool());
    }

    @Override
    public Buckets bucketsOf(Shuffle shuffle) {
        return (LocalShuffleOutput) shuffle;
    }

    @Override
    public void write(StageLedger ledger, OutputFile file) {
        // A split that can be run again is always one of several in order.
        boolean direct = !ledger.stage().isOrdered();
        run(ledger, attempt -> {
            if (direct) {
                return new LocalStageRun.Output(
                        (bucket, block, length) -> file.append(Piece.of(block, length)), () -> {});
            }
            OutputFile.Segment segment = file.newSegment(attempt.position());
            return new LocalStageRun.Output(
                    (bucket, block, length) -> segment.append(Piece.of(block, length)), segment::accept);
        });
    }

    @Override
    public void write(StageLedger ledger, OutputSet files) {
        var accepted = new BitSet();
        try (var blocks =
                new BucketStore(services.spillArea(), ledger.stage().shares().size())) {
            run(ledger, attempt -> {
                BucketStore.Writer writer = blocks.newWriter();
                return new LocalStageRun.Output(writer.into(attempt.position()), () -> {
                    writer.accept();
                    int first = accepted.nextClearBit(0);
                    accepted.set(attempt.position());
                    IntStream.range(first, accepted.nextClearBit(0))
                            .forEach(position -> distribute(blocks, position, files));
                });
            });
        }
    }

    private static void distribute(Buckets blocks, int position, OutputSet files) {
        blocks.forEachBlock(position, block -> files.append(position, Piece.of(block, block.length - Words.SLACK)));
        blocks.release(position);
    }

    private void run(StageLedger ledger, Function<StageLedger.Attempt, LocalStageRun.Output> outputs) {
        try (var rejects =
                new BucketStore(services.spillArea(), ledger.stage().shares().size())) {
            new LocalStageRun(ledger, capacity.slots(), services, allocator, threads).run(outputs, rejects);
            ledger.passOnRejects(rejects);
        }
    }

    @Override
    public long spilledBytes() {
        return services.spillArea().spilledBytes();
    }

    @Override
    public void close() {
        threads.shutdown();
        allocator.close();
    }
}
