package dev.tarn.executor.vertex;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.spill.Buckets;
import dev.tarn.executor.join.BuildReader;
import dev.tarn.executor.join.JoinTable;
import dev.tarn.executor.shuffle.Partition;
import dev.tarn.executor.shuffle.Partitioner;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Fills a broadcast table. Vertices that would only wait for it each take buckets to decode, and then rows to index. */
final class SharedBuild {
    private static final int ROWS_PER_TASK = 1 << 15;

    private final JoinTable table;
    private final Plan plan;
    private final JoinSpec.Side side;
    private final LongPredicate mayTake;
    private final LongAdder lockedNanos;
    private final Phase reading = new Phase();
    private final Phase indexing = new Phase();

    /** Numbered tasks, each of which is done by whoever takes it. */
    private static final class Phase {
        private final AtomicInteger taken = new AtomicInteger();
        private final AtomicInteger done = new AtomicInteger();
        private final CompletableFuture<@Nullable Void> finished = new CompletableFuture<>();

        /** There must be a task. If one vertex fails in its part, all that wait fail in the same way. */
        void helpAndAwait(int tasks, IntConsumer task, Runnable afterAll) {
            try {
                for (int next = taken.getAndIncrement(); next < tasks; next = taken.getAndIncrement()) {
                    task.accept(next);
                    if (done.incrementAndGet() == tasks) {
                        afterAll.run();
                        finished.complete(null);
                    }
                }
            } catch (RuntimeException | Error failure) {
                finished.completeExceptionally(failure);
                throw failure;
            }
            try {
                finished.join();
            } catch (CompletionException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw (RuntimeException) requireNonNull(e.getCause());
            }
        }
    }

    SharedBuild(JoinTable table, Plan plan, JoinSpec.Side side, LongPredicate mayTake, LongAdder lockedNanos) {
        this.lockedNanos = lockedNanos;
        this.mayTake = mayTake;
        this.side = side;
        this.table = table;
        this.plan = plan;
    }

    boolean hasFailed() {
        return reading.finished.isCompletedExceptionally() || indexing.finished.isCompletedExceptionally();
    }

    JoinTable helpAndAwait(Buckets buckets, Workspace workspace) {
        if (!indexing.finished.isDone() || hasFailed()) {
            read(buckets, workspace);
            indexing.helpAndAwait(
                    table.size() / ROWS_PER_TASK + 1,
                    task -> table.link(task * ROWS_PER_TASK, Math.min(table.size(), (task + 1) * ROWS_PER_TASK)),
                    () -> alone(table::sealForGood));
        }
        return table;
    }

    private void read(Buckets buckets, Workspace workspace) {
        List<Partition> parts = new Partition(buckets, 0, buckets.bucketCount())
                .cut(workspace.tuning().partitionBytes() / Partitioner.PACKING);
        try (Workspace scope = workspace.nested()) {
            var reader = new BuildReader(plan, side, scope, (columns, ranks, rows) -> {
                alone(() -> table.add(columns, ranks, rows));
                scope.checkCancelled();
            });
            reading.helpAndAwait(
                    parts.size(), part -> reader.read(parts.get(part)), () -> alone(() -> table.startIndex(mayTake)));
        }
    }

    private synchronized void alone(Runnable change) {
        long start = System.nanoTime();
        change.run();
        lockedNanos.add(System.nanoTime() - start);
    }
}
