package dev.tarn.cluster.service;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cluster.history.HistoryWriter;
import dev.tarn.cluster.job.Json;
import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.JobReport;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** Tells the operator's address of each job's end, at least once. The address is a secret, and is never logged. */
final class Webhook implements AutoCloseable {
    /** With pauses that double from a second, the last comes after about an hour. */
    private static final int MOST_ATTEMPTS = 13;

    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final int LONGEST_ERROR = 1000;

    private final URI address;
    private final HistoryWriter history;
    private final Consumer<String> log;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ScheduledExecutorService sender = new ScheduledThreadPoolExecutor(
            1, work -> new Thread(work, "tarn-webhook"), new ThreadPoolExecutor.DiscardPolicy());

    Webhook(URI address, HistoryWriter history, Consumer<String> log) {
        this.address = address;
        this.history = history;
        this.log = log;
    }

    void announce(UUID job) {
        sender.execute(() -> attempt(job, 1));
    }

    private void attempt(UUID job, int number) {
        String failure;
        boolean mayPass = true;
        try {
            int status = post(message(job));
            if (status / 100 == 2) {
                history.announced(job);
                return;
            }
            failure = "it answered " + status;
            mayPass = status >= 500 || status == 408 || status == 429;
        } catch (IOException e) {
            failure = "it did not answer (" + e.getClass().getSimpleName() + ")";
        } catch (InterruptedException closing) {
            return;
        }
        boolean again = mayPass && number < MOST_ATTEMPTS;
        log.accept("The webhook was not told of job " + job + ": " + failure
                + (again ? ". It will be tried again." : "."));
        if (again) {
            var unused = sender.schedule(() -> attempt(job, number + 1), 1L << (number - 1), TimeUnit.SECONDS);
        } else {
            history.announced(job);
        }
    }

    private int post(JsonNode message) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(address)
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(message.toString()))
                .build();
        HttpResponse<InputStream> response = http.send(request, HttpResponse.BodyHandlers.ofInputStream());
        response.body().close();
        return response.statusCode();
    }

    /** Slack shows {@code text}. The other fields are for programs. */
    private JsonNode message(UUID id) {
        String name = history.reader().get(id).name();
        JobReport report = history.reader().report(id).orElseThrow();
        String error = report.diagnostics().stream()
                .filter(Diagnostic::isError)
                .map(first -> "\n" + StringUtils.abbreviate(first.message(), LONGEST_ERROR))
                .findFirst()
                .orElse("");
        String text = String.format(
                Locale.ROOT,
                "%s: %s after %.1f s on %d AU, for %s%.2f. Job %s.%s",
                name,
                report.result().title(),
                report.seconds(),
                report.au(),
                report.prices().currency(),
                report.cost(),
                id,
                error);
        return Json.object()
                .put("text", asSlackText(text))
                .put("mrkdwn", false)
                .put("jobId", id.toString())
                .put("name", name)
                .put("result", report.result().title())
                .put("seconds", report.seconds())
                .put("cost", report.cost());
    }

    /** Otherwise a job's name could mention a whole channel, or be a link. */
    private static String asSlackText(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /** What has not been sent is sent after the next start. */
    @Override
    public void close() {
        sender.shutdownNow();
    }
}
