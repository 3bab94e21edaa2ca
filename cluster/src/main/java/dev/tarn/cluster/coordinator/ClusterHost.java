package dev.tarn.cluster.coordinator;

import dev.tarn.cluster.wire.FetchedBuckets;
import dev.tarn.core.spill.Buckets;
import dev.tarn.engine.host.Assignments;
import dev.tarn.engine.host.Delivery;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.Machines;
import dev.tarn.engine.host.Shuffle;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.planner.physical.Capacity;
import java.util.List;
import java.util.Optional;

/** Runs a job's vertices on the slots that it holds. Rows stay on the node that made them until their consumers have ended. */
final class ClusterHost extends Host {
    private final Roster.Lease lease;
    private final Capacity capacity;
    private final int cores;
    private final JobWorkers workers;

    ClusterHost(Roster.Lease lease, Capacity capacity, Services services) {
        super(services);
        this.lease = lease;
        this.capacity = capacity;
        cores = lease.held().entrySet().stream()
                .mapToInt(held -> Math.min(held.getValue(), held.getKey().offer.cores()))
                .sum();
        workers = new JobWorkers(lease, capacity.tuning(), this.services);
        workers.followLease();
    }

    @Override
    public Capacity capacity() {
        return capacity;
    }

    @Override
    public int cores() {
        return Math.max(1, cores);
    }

    @Override
    public Optional<Machines> machines() {
        return Optional.of(new WorkerMachines(workers));
    }

    @Override
    protected Shuffle keep(StageLedger ledger, Delivery delivery) {
        return workers.inTurn(() -> new KeptOutput(ledger, workers, delivery));
    }

    @Override
    public void write(Assignments work, Delivery delivery) {
        workers.takeTurn(() -> {
            var run = new StageRun(workers, work, 0, delivery, winner -> {});
            run.run();
            run.nodes().forEach(node -> workers.when(run.closeOn(node, 0, List.of()), (answer, failure) -> {}));
        });
    }

    @Override
    public Buckets bucketsOf(Shuffle shuffle) {
        var kept = (KeptOutput) shuffle;
        // Other stages may have run, and machines been lost, since it was made.
        workers.takeTurn(kept::restore);
        return new FetchedBuckets(
                kept.describe(),
                holder -> workers.find(holder.node()).orElseThrow().peer,
                segment -> Optional.empty(),
                services::checkCancelled);
    }

    @Override
    public long spilledBytes() {
        return super.spilledBytes() + workers.spilledBytes();
    }

    @Override
    public double auSecondsMissed() {
        return lease.auSecondsMissed();
    }

    @Override
    protected void release() {
        workers.close();
    }
}
