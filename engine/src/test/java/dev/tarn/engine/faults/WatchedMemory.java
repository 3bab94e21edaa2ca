package dev.tarn.engine.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.plan.Tuning;
import dev.tarn.engine.Engine;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.Hosts;
import dev.tarn.engine.host.LocalHosts;
import dev.tarn.engine.host.MemoryBudget;
import dev.tarn.executor.vertex.VertexRunner;
import dev.tarn.planner.physical.Capacity;

/**
 * A host that asks before each reservation . Its pool is full from the start, so everything spills, and
 * every reservation comes here in search of room.
 */
final class WatchedMemory implements Hosts, MemoryPool.Reclaimable {
    private static final long POOL_BYTES = 256 << 20;

    /** Small enough that a few rows need several batches, splits, runs and blocks. */
    private static final Tuning TUNING = new Tuning(8, 256, 400, 300, 200, true);

    private final Runnable beforeEach;
    private final MemoryPool pool = new MemoryPool(POOL_BYTES);
    private final Hosts threads = new LocalHosts(new MemoryBudget(POOL_BYTES), TUNING, VertexRunner::run);

    WatchedMemory(Runnable beforeEach) {
        this.beforeEach = beforeEach;
        pool.take(POOL_BYTES);
        pool.register(this);
    }

    Engine newEngine() {
        return new Engine(POOL_BYTES, this);
    }

    void assertAllGivenBack() {
        assertThat(pool.used() - POOL_BYTES).as("bytes still reserved").isZero();
    }

    @Override
    public Capacity capacity(int au) {
        return threads.capacity(au);
    }

    @Override
    public Host open(int au, Host.Services lent) {
        return threads.open(
                au, new Host.Services(lent.store(), lent.spillArea().with(pool), lent.cancelled(), lent.warnings()));
    }

    @Override
    public long reclaimableBytes() {
        beforeEach.run();
        return 0;
    }

    @Override
    public void reclaim() {}
}
