package dev.tarn.cluster.service;

import static java.util.Objects.requireNonNull;

import dev.tarn.cluster.history.HistoryWriter;
import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.JobDetails;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.config.Prices;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Records each job's end once, and then tells the log, the totals and the webhook. */
final class Endings implements AutoCloseable {
    private final HistoryWriter history;
    private final StateFolder state;
    private final Prices prices;
    private final Consumer<String> log;
    private final Optional<Webhook> webhook;
    private final AtomicReference<Totals> totals = new AtomicReference<>(Totals.NONE);

    Endings(ServiceSettings settings, HistoryWriter history, StateFolder state, Consumer<String> log) {
        this.history = history;
        this.state = state;
        this.log = log;
        prices = settings.jobOptions().settings().prices();
        webhook = settings.webhook().map(address -> new Webhook(address, history, log));
        history.reader()
                .unannounced()
                .forEach(job ->
                        webhook.ifPresentOrElse(hook -> hook.announce(job.id()), () -> history.announced(job.id())));
    }

    void record(UUID id, JobReport report, String plan, JobDetails details, String remark) {
        state.results().ended(id);
        history.ended(id, report, plan, details, remark, webhook.isPresent());
        state.deleteReceipt(id);
        totals.updateAndGet(before -> before.plus(report));
        log.accept("Job " + id + ": " + report.result().title());
        webhook.ifPresent(hook -> hook.announce(id));
    }

    void recordCancelled(UUID id, String remark) {
        record(id, unbilled(JobReport.Result.CANCELLED, List.of()), "", JobDetails.NONE, remark);
    }

    /** The report of a job that has not run, and so does not pay even the fee. */
    JobReport unbilled(JobReport.Result result, List<Diagnostic> diagnostics) {
        return JobReport.unstarted(result, 0, new Prices(prices.currency(), prices.perAuHour(), 0), diagnostics);
    }

    Totals totals() {
        return requireNonNull(totals.get());
    }

    @Override
    public void close() {
        webhook.ifPresent(Webhook::close);
    }
}
