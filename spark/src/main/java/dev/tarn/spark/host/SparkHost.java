package dev.tarn.spark.host;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.spill.Buckets;
import dev.tarn.engine.host.Assignments;
import dev.tarn.engine.host.Delivery;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.Machines;
import dev.tarn.engine.host.Shuffle;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.planner.physical.Capacity;
import dev.tarn.spark.port.Round;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Runs vertices as Spark tasks, over Spark's shuffle and broadcast. */
final class SparkHost extends Host {
    private final SparkEngine engine;
    private final Waiting waiting;
    private final SparkMachines machines;
    private final double missedBefore;
    private final AtomicLong spilledBytes = new AtomicLong();

    SparkHost(SparkEngine engine, Services services) {
        super(services);
        this.engine = engine;
        waiting = new Waiting(this.services, engine.cluster());
        missedBefore = engine.cluster().slotSecondsMissed();
        machines = new SparkMachines(engine, waiting);
    }

    SparkEngine engine() {
        return engine;
    }

    SparkMachines executors() {
        return machines;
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
    public Optional<Machines> machines() {
        return Optional.of(machines);
    }

    @Override
    protected Shuffle keep(StageLedger ledger, Delivery delivery) {
        int buckets = ledger.vertices().buckets();
        var output = new ShuffledOutput(ledger, buckets, machines);
        new SparkStageRun(this, ledger, buckets, delivery, waiting).run(output::add);
        return output;
    }

    @Override
    public void write(Assignments work, Delivery delivery) {
        List<Round> rounds = new ArrayList<>();
        new SparkStageRun(this, work, 0, delivery, waiting).run((round, order) -> {
            rounds.add(round);
            return report -> {};
        });
        // Not after a failure, when tasks may still be reading them. Spark's cleaner then does it.
        rounds.forEach(machines::freeUnlessItHasSegments);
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
    public double auSecondsMissed() {
        return engine.cluster().slotSecondsMissed() - missedBefore;
    }

    @Override
    protected void release() {
        machines.close();
    }
}
