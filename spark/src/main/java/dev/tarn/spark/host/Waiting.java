package dev.tarn.spark.host;

import dev.tarn.core.error.Cancellation;
import dev.tarn.core.error.JobFailure;
import dev.tarn.engine.host.Host;
import dev.tarn.spark.port.Cluster;
import dev.tarn.spark.port.RerunRefused;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Waits for Spark, unless the job is cancelled, and says in Tarn's terms how Spark failed. */
record Waiting(Host.Services services, Cluster cluster) {
    <T> T await(CompletableFuture<T> result) {
        return await(result, () -> {});
    }

    /** Throws {@link RerunRefused} as it is. */
    <T> T await(CompletableFuture<T> result, Runnable meanwhile) {
        Instant since = Instant.now();
        try {
            return Cancellation.await(result, () -> {
                services.checkCancelled();
                checkHasExecutor(since);
                meanwhile.run();
            });
        } catch (ExecutionException e) {
            services.checkCancelled();
            RerunRefused refused = ExceptionUtils.throwableOfType(e, RerunRefused.class);
            if (refused != null) {
                throw refused;
            }
            String reason =
                    ExceptionUtils.getRootCauseMessage(e).lines().findFirst().orElse("");
            throw JobFailure.system("Spark gave up on a stage: " + reason, "Spark's log has the details.");
        } finally {
            result.cancel(true);
        }
    }

    private void checkHasExecutor(Instant waitingSince) {
        if (cluster.isStarved(waitingSince)) {
            throw JobFailure.system(
                    "Spark has given the job no executor.",
                    "Check that it has a free core and spark.executor.memory to give.");
        }
    }
}
