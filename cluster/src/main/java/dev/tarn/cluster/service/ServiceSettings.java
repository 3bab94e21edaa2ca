package dev.tarn.cluster.service;

import dev.tarn.cluster.history.HistoryWriter;
import dev.tarn.cluster.job.JobRequest;
import dev.tarn.cluster.job.Refusal;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.config.Prices;
import dev.tarn.engine.config.Settings;
import dev.tarn.engine.config.SettingsTable;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The {@code [service]} table of {@code tarn.toml}, and the options that every job starts from.
 *
 * @param jobOptions confined as the operator has asked
 */
public record ServiceSettings(
        JobOptions jobOptions,
        int mostQueued,
        HistoryWriter.Retention retention,
        long resultBytes,
        Optional<URI> webhook,
        Duration workerTimeout) {
    private static final long DEFAULT_QUEUED = 10_000;
    private static final long DEFAULT_HISTORY_DAYS = 90;
    private static final long DEFAULT_HISTORY_JOBS = 10_000;
    private static final long DEFAULT_RESULTS_MEGABYTES = 10_240;
    private static final long DEFAULT_WORKER_TIMEOUT = 30;
    private static final long LARGEST = 10_000_000;

    /** No script reaches the {@code secrets}, even if they lie under the root. */
    public static ServiceSettings of(JobOptions operator, Path... secrets) {
        SettingsTable table = operator.settings()
                .table("service")
                .allowOnly(
                        "allow",
                        "webhook",
                        "max_queued",
                        "history_days",
                        "history_jobs",
                        "results_megabytes",
                        "worker_timeout");
        Path[] hidden =
                Stream.concat(Stream.of(operator.spill()), Stream.of(secrets)).toArray(Path[]::new);
        return new ServiceSettings(
                operator.withSettings(operator.settings().confined(Settings.featuresAllowedIn(table), hidden)),
                Math.toIntExact(table.whole("max_queued", 1, LARGEST).orElse(DEFAULT_QUEUED)),
                new HistoryWriter.Retention(
                        Duration.ofDays(table.whole("history_days", 1, LARGEST).orElse(DEFAULT_HISTORY_DAYS)),
                        table.whole("history_jobs", 1, LARGEST).orElse(DEFAULT_HISTORY_JOBS)),
                table.whole("results_megabytes", 1, LARGEST).orElse(DEFAULT_RESULTS_MEGABYTES) << 20,
                table.text("webhook").map(address -> webhookAt(address, table)),
                Duration.ofSeconds(table.whole("worker_timeout", 1, 3600).orElse(DEFAULT_WORKER_TIMEOUT)));
    }

    private static URI webhookAt(String address, SettingsTable table) {
        try {
            return HttpRequest.newBuilder(URI.create(address)).build().uri();
        } catch (IllegalArgumentException e) {
            throw table.wrong("webhook", "is not an HTTP address", "Write it like \"https://hooks.example.com/path\".");
        }
    }

    /** Such a job would be stopped at once, and still pay the fee. */
    void checkCostLimit(JobRequest request) {
        Prices prices = jobOptions.settings().prices();
        if (request.maxCost() <= prices.perJob()) {
            throw Refusal.bad("maxCost must be above the fee for a job, which is " + prices.currency()
                    + BigDecimal.valueOf(prices.perJob()).toPlainString() + ".");
        }
    }

    JobOptions optionsFor(JobRequest request, int au) {
        return jobOptions.withAu(au).withParameters(request.parameters()).withMaxCost(request.maxCost());
    }
}
