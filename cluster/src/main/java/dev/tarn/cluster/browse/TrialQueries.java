package dev.tarn.cluster.browse;

import dev.tarn.cluster.job.Refusal;
import dev.tarn.engine.CsvRows;
import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.Engine;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Language;
import dev.tarn.engine.Preview;
import dev.tarn.engine.ResultFormat;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/** Runs the query for a file's first rows, so that they are what a script would see. It takes no AUs, so it has limits of its own. */
final class TrialQueries {
    static final int ROWS = 20;

    private static final int MOST_AT_ONCE = 2;
    private static final long HEAP_BYTES = 128 << 20;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final JobOptions options;
    private final Semaphore turns = new Semaphore(MOST_AT_ONCE, true);

    /** The messages say why there are no rows, or what was guessed. */
    record Outcome(Optional<Preview> rows, List<String> messages) {}

    TrialQueries(JobOptions options) {
        this.options = options.withAu(1);
    }

    Outcome run(String sql) throws InterruptedException {
        if (!turns.tryAcquire(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            throw new Refusal(Refusal.Reason.BUSY, "Other files are being looked into. Try again in a moment.");
        }
        var overdue = new CompletableFuture<Boolean>().completeOnTimeout(true, PATIENCE.toSeconds(), TimeUnit.SECONDS);
        try {
            Job job = new Engine(HEAP_BYTES).newJob("preview", sql, Language.SQL, options);
            var unused = overdue.thenRun(job::cancel);
            var rows = new AtomicReference<Preview>();
            JobReport report = job.run(ResultFormat.CSV, (result, content) -> {
                try (var csv = new CsvRows(content)) {
                    rows.set(Preview.read(result.columns(), csv, ROWS));
                }
            });
            return new Outcome(
                    Optional.ofNullable(rows.get()),
                    report.result() == JobReport.Result.CANCELLED
                            ? List.of(
                                    "Its first rows take more than " + PATIENCE.toSeconds() + " seconds. Run a query.")
                            : report.diagnostics().stream()
                                    .map(TrialQueries::textOf)
                                    .toList());
        } finally {
            overdue.cancel(false);
            turns.release();
        }
    }

    private static String textOf(Diagnostic diagnostic) {
        return diagnostic.message() + " " + diagnostic.fix();
    }
}
