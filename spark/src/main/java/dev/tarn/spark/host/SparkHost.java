package dev.tarn.spark.host;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.spill.Buckets;
import dev.tarn.engine.host.Attempt;
import dev.tarn.engine.host.Delivery;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.Shuffle;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.planner.physical.Capacity;
import dev.tarn.spark.port.Cluster;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Runs vertices as Spark tasks, over Spark's shuffle and broadcast. */
final class SparkHost extends Host {
    private final SparkEngine engine;
    private final Waiting waiting;
    private final AtomicLong spilledBytes = new AtomicLong();

    SparkHost(SparkEngine engine, Services services) {
        super(services);
        this.engine = engine;
        waiting = new Waiting(this.services);
    }

    Cluster cluster() {
        return engine.cluster();
    }

    RoundOrder orderFor(
            StageLedger ledger,
            List<Attempt> attempts,
            int keptBuckets,
            boolean mayRerun,
            Map<Integer, RoundOrder.Input> inputs) {
        return new RoundOrder(
                ledger.stage().name(),
                ledger.template(),
                attempts.size(),
                keptBuckets,
                mayRerun,
                inputs,
                engine.budget().poolBytes(),
                engine.settings());
    }

    @Override
    public Capacity capacity() {
        return engine.capacity(cores());
    }

    @Override
    public int cores() {
        return engine.size().slots();
    }

    @Override
    protected boolean retries() {
        return true;
    }

    @Override
    protected Shuffle keep(StageLedger ledger, Function<Attempt, Delivery> deliveries) {
        return new SparkStageRun(this, ledger, ledger.vertices().buckets(), deliveries, waiting).run();
    }

    @Override
    protected void deliver(StageLedger ledger, Function<Attempt, Delivery> deliveries) {
        new SparkStageRun(this, ledger, 0, deliveries, waiting).run().close();
    }

    @Override
    public Buckets bucketsOf(Shuffle shuffle) {
        throw JobFailure.user("A job on Spark cannot hand its rows to the calling program.", "Write them with OUTPUT.");
    }

    void countSpilled(long bytes) {
        spilledBytes.addAndGet(bytes);
    }

    @Override
    public long spilledBytes() {
        return super.spilledBytes() + spilledBytes.get();
    }

    @Override
    protected void release() {}
}
