package dev.tarn.spark.host;

import dev.tarn.engine.host.Host;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.spark.port.RerunRefused;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Waits for Spark, unless the job is cancelled, and says in Tarn's terms how Spark failed. */
record Waiting(Host.Services services) {
    private static final long MILLIS_BETWEEN_CHECKS = 50;

    <T> T await(CompletableFuture<T> result) {
        return await(result, () -> {});
    }

    /** Throws {@link RerunRefused} as it is. */
    <T> T await(CompletableFuture<T> result, Runnable meanwhile) {
        try {
            while (true) {
                try {
                    return result.get(MILLIS_BETWEEN_CHECKS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException stillWaiting) {
                    services.checkCancelled();
                    meanwhile.run();
                }
            }
        } catch (ExecutionException e) {
            services.checkCancelled();
            RerunRefused refused = ExceptionUtils.throwableOfType(e, RerunRefused.class);
            if (refused != null) {
                throw refused;
            }
            String reason =
                    ExceptionUtils.getRootCauseMessage(e).lines().findFirst().orElse("");
            throw JobFailure.system("Spark gave up on a stage: " + reason, "Spark's log has the details.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            result.cancel(true);
        }
    }
}
