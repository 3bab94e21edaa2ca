package dev.tarn.cluster.service;

import dev.tarn.cluster.history.HistoryWriter;
import dev.tarn.cluster.history.JobRecord;
import dev.tarn.cluster.job.JobRequest;
import dev.tarn.cluster.job.JobState;
import dev.tarn.cluster.job.Refusal;
import dev.tarn.core.error.JobFailure;
import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobDetails;
import dev.tarn.engine.JobReport;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Takes accepted jobs from the queue to their end, each on a thread of its own. Each step is recorded before it counts. */
final class Scheduler implements AutoCloseable {
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(2);

    /** A usual commit ends before this runs, so that the job which waits for its AUs sees its outputs. */
    private static final Executor AFTER_USUAL_COMMIT = CompletableFuture.delayedExecutor(3, TimeUnit.SECONDS);

    private final ServiceSettings settings;
    private final Pool pool;
    private final JobQueue queue;
    private final HistoryWriter history;
    private final StateFolder state;
    private final Endings endings;
    private final Consumer<String> log;
    private final Map<UUID, JobRun> runs = new ConcurrentHashMap<>();
    private boolean closed;

    Scheduler(
            ServiceSettings settings,
            Pool pool,
            HistoryWriter history,
            StateFolder state,
            Endings endings,
            Consumer<String> log) {
        this.settings = settings;
        this.pool = pool;
        this.history = history;
        this.state = state;
        this.endings = endings;
        this.log = log;
        queue = new JobQueue(pool);
    }

    JobQueue queue() {
        return queue;
    }

    Optional<Job> running(UUID id) {
        return Optional.ofNullable(runs.get(id)).flatMap(JobRun::job);
    }

    /** Takes up what the last service left. A receipt shows only once the commit that it is part of has been completed. */
    synchronized void recover() {
        Job.completeRecordedCommits(settings.jobOptions()).forEach(warning -> log.accept(warning.render()));
        for (JobRecord job : history.reader().unfinished()) {
            Optional<JobReport> committed =
                    job.state() == JobState.RUNNING ? state.readReceipt(job.id()) : Optional.empty();
            if (committed.isPresent()) {
                endings.record(
                        job.id(), committed.get(), "", JobDetails.NONE, "It had committed when the service stopped.");
            } else if (job.cancelling()) {
                endings.recordCancelled(job.id(), "It was being cancelled when the service stopped.");
            } else {
                if (job.state() == JobState.RUNNING) {
                    history.requeued(job.id(), "The service stopped while it ran, before it had committed.");
                }
                enqueue(job);
            }
        }
    }

    synchronized void submit(UUID id, JobRequest request) {
        if (history.reader().find(id).isPresent()) {
            if (!history.reader().hasRequest(id, request)) {
                throw new Refusal(
                        Refusal.Reason.CONFLICT, "The job " + id + " exists, with another body. Pick a new id.");
            }
            return;
        }
        settings.checkCostLimit(request);
        if (queue.waitingJobs() >= settings.mostQueued()) {
            throw new Refusal(
                    Refusal.Reason.BUSY,
                    "The queue is full, with " + settings.mostQueued() + " jobs. Try again later.");
        }
        // A crash can leave the receipt of an earlier job with this id, which the history has since dropped.
        state.deleteReceipt(id);
        history.accepted(id, request);
        enqueue(history.reader().get(id));
        dispatch();
    }

    private void enqueue(JobRecord job) {
        queue.add(new JobQueue.Entry(job.id(), job.priority(), job.sequence(), job.parallelism()));
    }

    synchronized void dispatch() {
        while (!closed) {
            Optional<JobQueue.Grant> next = queue.next();
            if (next.isEmpty()) {
                return;
            }
            JobQueue.Grant grant = next.get();
            var run = new JobRun();
            runs.put(grant.id(), run);
            run.whenCommitting(() -> AFTER_USUAL_COMMIT.execute(() -> takeBackAus(grant.id(), run)));
            new Thread(() -> runToEnd(grant.id(), grant.au(), run), "tarn-submitted-job").start();
        }
    }

    private void runToEnd(UUID id, int au, JobRun run) {
        try {
            JobReport report = attempt(id, au, run);
            // A job that only the service's closing cancelled stays unfinished, and runs again after the next start.
            if (report.result() != JobReport.Result.CANCELLED
                    || history.reader().get(id).cancelling()) {
                endings.record(
                        id,
                        report,
                        run.job().map(Job::plan).orElse(""),
                        run.job().map(job -> job.details(report)).orElse(JobDetails.NONE),
                        "");
            }
        } catch (JobFailure failure) {
            log.accept("The end of job " + id + " is unrecorded until the next start. " + failure.getMessage());
        } finally {
            release(id);
            run.markOver();
        }
    }

    private JobReport attempt(UUID id, int au, JobRun run) {
        try {
            JobRequest request = history.reader().request(id);
            int asked = request.parallelism().au();
            history.started(
                    id, au, asked > au ? "It asked for " + asked + " AUs, but the service has " + au + "." : "");
            return run.run(
                    pool.engineFor(au),
                    request,
                    settings.optionsFor(request, au),
                    state.receiptOf(id),
                    state.results().of(id));
        } catch (RuntimeException | Error failure) {
            log.accept("Job " + id + " met a fault in Tarn: " + ExceptionUtils.getStackTrace(failure));
            var problem = JobFailure.system(
                    "Tarn itself failed: " + failure, "The service's log has the details. Please report this.");
            return state.readReceipt(id)
                    .orElseGet(() ->
                            endings.unbilled(JobReport.Result.FAILED, List.of(Diagnostic.error(problem.problem()))));
        }
    }

    private synchronized void takeBackAus(UUID id, JobRun run) {
        if (run.equals(runs.get(id))) {
            queue.takeBackAus(id);
            dispatch();
        }
    }

    private synchronized void release(UUID id) {
        runs.remove(id);
        queue.remove(id);
        dispatch();
    }

    /** Waits a moment for a running job to stop. One that has ended, or has begun to commit, is left as it is. */
    void cancel(UUID id) {
        requestCancel(id).ifPresent(run -> run.awaitOver(TIME_TO_STOP));
    }

    private synchronized Optional<JobRun> requestCancel(UUID id) {
        JobRun run = runs.get(id);
        if (run != null) {
            history.cancelling(id);
            run.cancel();
        } else if (history.reader().get(id).state() == JobState.QUEUED) {
            endings.recordCancelled(id, "It was cancelled in the queue.");
            release(id);
        }
        return Optional.ofNullable(run);
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        List<JobRun> stopping = List.copyOf(runs.values());
        stopping.forEach(JobRun::cancel);
        stopping.forEach(run -> run.awaitOver(TIME_TO_STOP));
    }
}
