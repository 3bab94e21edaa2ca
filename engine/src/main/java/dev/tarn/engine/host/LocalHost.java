package dev.tarn.engine.host;

import dev.tarn.core.plan.Sink;
import dev.tarn.core.plan.Vertex;
import dev.tarn.core.result.VertexResult;
import dev.tarn.core.spill.BucketStore;
import dev.tarn.core.spill.Buckets;
import dev.tarn.executor.vertex.VertexContext;
import dev.tarn.executor.vertex.VertexThreads;
import dev.tarn.planner.physical.Capacity;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Runs vertices on threads of this process. It never retries, so it frees each bucket as soon as it is consumed. */
final class LocalHost extends Host {
    private final Capacity capacity;
    private final BiFunction<Vertex, VertexContext, VertexResult> runner;
    private final Runnable afterClosing;
    private final ExecutorService threads = VertexThreads.newPool();
    private final SlotQueue slots;
    private final SampledBroadcasts sampled = new SampledBroadcasts();

    LocalHost(
            Capacity capacity,
            Services services,
            BiFunction<Vertex, VertexContext, VertexResult> runner,
            Runnable afterClosing) {
        super(services);
        this.capacity = capacity;
        this.runner = runner;
        this.afterClosing = afterClosing;
        slots = new SlotQueue(capacity.slots());
    }

    @Override
    public void enqueue(StageLedger ledger) {
        slots.enqueue(ledger.stage().number());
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
    public Optional<Machines> machines() {
        return Optional.empty();
    }

    @Override
    protected Shuffle keep(StageLedger ledger, Delivery delivery) {
        Sink sink = ledger.stage().sink();
        var buckets = new BucketStore(services.spillArea(), ledger.vertices().buckets());
        try {
            run(ledger, delivery, attempt -> {
                BucketStore.Writer writer = buckets.newWriter();
                return new LocalStageRun.Rows(
                        sink.hasBucketForEachVertex() ? writer.into(attempt.position()) : writer, writer::accept);
            });
        } catch (RuntimeException | Error e) {
            buckets.close();
            throw e;
        }
        return new LocalShuffleOutput(buckets, ledger);
    }

    @Override
    public void write(Assignments work, Delivery delivery) {
        // It loses nothing, and so is given no replay.
        run((StageLedger) work, delivery, attempt -> new LocalStageRun.Rows(delivery.direct(), () -> {}));
    }

    private void run(StageLedger ledger, Delivery delivery, Function<Attempt, LocalStageRun.Rows> rows) {
        new LocalStageRun(ledger, slots, sampled, services, runner, threads).run(delivery, rows);
    }

    @Override
    public Buckets bucketsOf(Shuffle shuffle) {
        return ((LocalShuffleOutput) shuffle).buckets();
    }

    @Override
    protected void release() {
        services.spillArea().close();
        sampled.close();
        afterClosing.run();
        threads.shutdown();
    }
}
