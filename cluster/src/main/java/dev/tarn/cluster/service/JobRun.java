package dev.tarn.cluster.service;

import dev.tarn.cluster.job.JobRequest;
import dev.tarn.engine.Engine;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Receipt;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** One job from the moment that it has AUs. It may be cancelled before its engine has even been made. */
final class JobRun {
    private final CompletableFuture<Job> job = new CompletableFuture<>();
    private final CountDownLatch over = new CountDownLatch(1);

    JobReport run(Engine engine, JobRequest request, JobOptions options, Receipt receipt, Path results) {
        Job made = request.newJob(engine, options);
        made.keepDetails();
        job.complete(made);
        return made.run(receipt, request.resultFormat(), results);
    }

    Optional<Job> job() {
        return Optional.ofNullable(job.getNow(null));
    }

    void whenCommitting(Runnable action) {
        var unused = job.thenAccept(made -> made.whenCommitting(action));
    }

    void cancel() {
        var unused = job.thenAccept(Job::cancel);
    }

    /** Once its end is on record. */
    void markOver() {
        over.countDown();
    }

    void awaitOver(Duration patience) {
        try {
            var unused = over.await(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
