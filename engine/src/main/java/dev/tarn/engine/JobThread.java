package dev.tarn.engine;

import dev.tarn.core.error.Cancellation;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Runs a job's action on a thread of its own, until it ends, is cancelled, or reaches the limit on its cost. */
final class JobThread {
    /** The parser, binder and planner recurse as deeply as a script nests. */
    private static final long STACK_BYTES = 256 << 20;

    private final Diagnostics diagnostics;
    private final Meter meter;
    private final Spool spool;
    private final CompletableFuture<Boolean> abandoned = new CompletableFuture<>();
    private volatile boolean cancelled;

    JobThread(Diagnostics diagnostics, Meter meter, Spool spool) {
        this.diagnostics = diagnostics;
        this.meter = meter;
        this.spool = spool;
    }

    /** Gives nothing if the action fails, or is cancelled or abandoned. */
    <T> Optional<T> attempt(Supplier<T> action) {
        CompletableFuture<Optional<T>> result = CompletableFuture.supplyAsync(() -> untilStopped(action), work -> {
            var thread = new Thread(null, work, "tarn-job", STACK_BYTES);
            thread.setDaemon(true);
            thread.start();
        });
        return result.applyToEither(abandoned.thenApply(unused -> Optional.empty()), outcome -> outcome)
                .join();
    }

    private <T> Optional<T> untilStopped(Supplier<T> action) {
        try (spool) {
            return diagnostics.catching(() -> Cancellation.watching(this::mustStop, action));
        } catch (CancellationException e) {
            if (cancelled || !meter.hasReachedMaxCost()) {
                cancelled = true;
            } else {
                diagnostics.fail(meter.maxCostReached());
            }
            return Optional.empty();
        }
    }

    void cancel() {
        cancelled = true;
    }

    /** Has {@link #attempt} return without waiting for the action. */
    void abandon() {
        spool.close();
        abandoned.complete(true);
    }

    boolean isCancelled() {
        return cancelled;
    }

    boolean mustStop() {
        return cancelled || meter.hasReachedMaxCost();
    }
}
