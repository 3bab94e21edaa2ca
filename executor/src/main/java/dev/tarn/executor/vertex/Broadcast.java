package dev.tarn.executor.vertex;

import dev.tarn.core.bytes.JoinTables;
import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.spill.Buckets;
import dev.tarn.executor.join.JoinTable;
import dev.tarn.executor.shuffle.Partition;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** The join tables made from one shuffle. Each is built once, by the vertices that need it first, and charged once. */
public final class Broadcast implements AutoCloseable {
    /** An index may take one such part of the pool beyond what the planner has counted. */
    private static final int SPARE_PARTS = 32;

    private record Recipe(Plan build, JoinSpec.Side side) {}

    private final Map<Recipe, SharedBuild> builds = new HashMap<>();
    private final Reservation reservation;
    private final LongAdder lockedNanos = new LongAdder();
    private final long spareBytes;
    private long reservedBytes;

    public Broadcast(MemoryPool pool) {
        reservation = new Reservation(pool);
        spareBytes = pool.capacity() / SPARE_PARTS;
    }

    JoinTable table(Plan.Broadcasting join, Buckets buckets, Workspace workspace) {
        return buildOf(join, buckets).helpAndAwait(buckets, workspace);
    }

    private synchronized SharedBuild buildOf(Plan.Broadcasting join, Buckets buckets) {
        // On a host that retries, the next attempt starts afresh.
        var recipe = new Recipe(join.build(), join.buildSide());
        SharedBuild earlier = builds.get(recipe);
        if (earlier != null && !earlier.hasFailed()) {
            return earlier;
        }
        long bytes = new Partition(buckets, 0, buckets.bucketCount()).bytes();
        if (earlier == null) {
            reserve(JoinTables.bytesFor(recipe.side(), join.build().source().schema(), join.buildRows(), bytes));
        }
        var table = new JoinTable(recipe.build().schema(), recipe.side(), Math.toIntExact(join.buildRows()));
        var build = new SharedBuild(table, recipe.build(), recipe.side(), this::reserveIfSpare, lockedNanos);
        builds.put(recipe, build);
        return build;
    }

    /** For which one vertex has had a table to itself, since this was last asked. */
    public long takeLockedNanos() {
        return lockedNanos.sumThenReset();
    }

    private boolean reserveIfSpare(long moreBytes) {
        if (moreBytes > spareBytes) {
            return false;
        }
        reserve(moreBytes);
        return true;
    }

    private synchronized void reserve(long moreBytes) {
        reservation.growTo(reservedBytes + moreBytes);
        reservedBytes += moreBytes;
    }

    @Override
    public synchronized void close() {
        builds.clear();
        reservation.close();
    }
}
