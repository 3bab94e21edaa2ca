package dev.tarn.cluster.service;

import dev.tarn.cluster.history.History;
import dev.tarn.cluster.history.HistoryWriter;
import dev.tarn.cluster.history.JobRecord;
import dev.tarn.cluster.job.Invitation;
import dev.tarn.cluster.job.JobRequest;
import dev.tarn.cluster.job.JobStatus;
import dev.tarn.cluster.job.Refusal;
import dev.tarn.engine.Compilation;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobDetails;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Parameter;
import dev.tarn.engine.QueryResult;
import dev.tarn.engine.ResultFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/** All that can be asked of the service, from any thread. What it will not do, it refuses with a {@link Refusal}. */
public final class JobService implements AutoCloseable {
    private final ServiceSettings settings;
    private final Pool pool;
    private final StateFolder state;
    private final HistoryWriter writer;
    private final Endings endings;
    private final Scheduler scheduler;
    private final Builds builds;

    /** What the service is doing now. */
    public record Load(int aus, int ausInUse, int jobsRunning, int jobsQueued) {}

    /** Takes up the jobs that an earlier service left. They start at the first {@link #poolChanged}. */
    public JobService(ServiceSettings settings, Pool pool, Consumer<String> log) {
        this.settings = settings;
        this.pool = pool;
        state = new StateFolder(settings.jobOptions().home(), settings.resultBytes());
        writer = new HistoryWriter(state.historyFile(), settings.retention(), state.results()::delete);
        builds = new Builds(settings);
        endings = new Endings(settings, writer, state, log);
        scheduler = new Scheduler(settings, pool, writer, state, endings, log);
        scheduler.recover();
    }

    public JobOptions jobOptions() {
        return settings.jobOptions();
    }

    public History history() {
        return writer.reader();
    }

    /** Starts the jobs that there are now AUs for. */
    public void poolChanged() {
        scheduler.dispatch();
    }

    /** The job is on disk once this returns. The same id and request again change nothing. */
    public void submit(UUID id, JobRequest request) {
        scheduler.submit(id, request);
    }

    public void cancel(UUID id) {
        scheduler.cancel(id);
    }

    public Compilation build(JobRequest request) {
        settings.checkCostLimit(request);
        return builds.build(request, request.parallelism().grantedFrom(Math.max(1, pool.size())));
    }

    public List<Parameter> parameters(JobRequest request) {
        return builds.parameters(request);
    }

    public JobStatus status(UUID id) {
        JobRecord job = history().get(id);
        return new JobStatus(
                job.state(),
                job.result(),
                scheduler.queue().whyWaiting(id).or(() -> scheduler.running(id).flatMap(Job::waitingFor)),
                scheduler.running(id).flatMap(Job::progress));
    }

    /** As far as the job has come. */
    public JobReport report(UUID id) {
        Optional<Job> running = scheduler.running(id);
        history().get(id);
        return history()
                .report(id)
                .or(() -> running.map(Job::reportSoFar))
                .orElseGet(() -> endings.unbilled(JobReport.Result.NONE, List.of()));
    }

    /** As {@code tarn explain} would have printed it when the job started. Empty unless it has compiled. */
    public String plan(UUID id) {
        Optional<Job> running = scheduler.running(id);
        history().get(id);
        return history().plan(id).or(() -> running.map(Job::plan)).orElse("");
    }

    /** A running job has only its stages. */
    public JobDetails details(UUID id) {
        Optional<Job> running = scheduler.running(id);
        history().get(id);
        return history()
                .details(id)
                .or(() -> running.map(job -> job.details(job.reportSoFar())))
                .orElse(JobDetails.NONE);
    }

    /** The rows of one of a job's queries, which count from 1. */
    public KeptResult result(UUID id, int query) {
        List<QueryResult> results = report(id).results();
        if (query < 1 || query > results.size()) {
            throw new Refusal(
                    Refusal.Reason.NOT_FOUND,
                    "The job has no result of a query " + query + ". Its report lists its results.");
        }
        ResultFormat format = history().request(id).resultFormat();
        return new KeptResult(
                results.get(query - 1), format, format.fileIn(state.results().of(id), query));
    }

    public Invitation invite() {
        return pool.invite();
    }

    public Load load() {
        JobQueue queue = scheduler.queue();
        return new Load(pool.size(), queue.ausInUse(), queue.runningJobs(), queue.waitingJobs());
    }

    public Totals totals() {
        return endings.totals();
    }

    /** Stops the running jobs, unpublished. The next service with this home runs them again. */
    @Override
    public void close() {
        scheduler.close();
        endings.close();
        writer.close();
        state.close();
    }
}
