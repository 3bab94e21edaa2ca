package dev.tarn.executor.vertex;

import dev.tarn.executor.join.JoinTable;
import dev.tarn.executor.memory.MemoryPool;
import dev.tarn.executor.memory.Reservation;
import dev.tarn.executor.operator.Workspace;
import dev.tarn.executor.plan.JoinSpec;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.shuffle.Partition;
import dev.tarn.executor.spill.Buckets;
import java.util.HashMap;
import java.util.Map;

/** The join tables made from one shuffle. Each is built once, by the vertices that need it first, and charged once. */
public final class Broadcast implements AutoCloseable {
    private record Recipe(Plan build, JoinSpec.Side side) {}

    private final Map<Recipe, SharedBuild> builds = new HashMap<>();
    private final Reservation reservation;

    public Broadcast(MemoryPool pool) {
        reservation = new Reservation(pool);
    }

    JoinTable table(Plan.Broadcasting join, Buckets buckets, Workspace workspace) {
        return buildOf(join, buckets).helpAndAwait(buckets, workspace);
    }

    private synchronized SharedBuild buildOf(Plan.Broadcasting join, Buckets buckets) {
        // On a host that retries, the next attempt starts afresh.
        builds.values().removeIf(SharedBuild::hasFailed);
        return builds.computeIfAbsent(new Recipe(join.build(), join.buildSide()), recipe -> {
            long bytes = new Partition(buckets, 0, buckets.bucketCount()).bytes();
            reservation.growTo((builds.size() + 1) * JoinTable.sizeFor(join.buildRows(), bytes));
            var table = new JoinTable(
                    recipe.build().schema(), recipe.side(), Math.toIntExact(join.buildRows()), Math.toIntExact(bytes));
            return new SharedBuild(table, recipe.build());
        });
    }

    @Override
    public synchronized void close() {
        builds.clear();
        reservation.close();
    }
}
