package dev.tarn.cluster.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cluster.job.Invitation;
import dev.tarn.cluster.job.JobRequest;
import dev.tarn.cluster.job.JobStatus;
import dev.tarn.cluster.job.Json;
import dev.tarn.cluster.job.Refusal;
import dev.tarn.cluster.job.RequestJson;
import dev.tarn.cluster.security.Token;
import dev.tarn.core.error.JobFailure;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.report.ReportJson;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The calls that the command line makes. Each throws a {@link JobFailure} that is the system's if no answer came. */
public final class ServiceClient {
    private static final Duration CONNECTING = Duration.ofSeconds(10);
    private static final Duration ANSWERING = Duration.ofSeconds(60);

    private final String url;
    private final Token token;
    private final HttpClient http;

    public ServiceClient(URI url, Token token, Optional<SSLContext> trust) {
        this.url = url.toString().replaceFirst("/+$", "");
        this.token = token;
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(CONNECTING);
        trust.ifPresent(builder::sslContext);
        http = builder.build();
    }

    /** Returns whether the service already had the job, which then does not run again. */
    public boolean submit(UUID id, JobRequest request) {
        byte[] body = RequestJson.write(request).toString().getBytes(UTF_8);
        if (body.length > JobRequest.MOST_BYTES) {
            throw JobFailure.user(requireNonNull(JobRequest.tooLarge().getMessage()), "Nothing was submitted.");
        }
        HttpResponse<InputStream> answer = send("PUT", "/Jobs/" + id, body);
        bodyOf(answer);
        return answer.headers().allValues(JobRequest.RESUBMITTED_HEADER).contains("true");
    }

    public String host() {
        return URI.create(url).getHost().replaceAll("[\\[\\]]", "");
    }

    public Invitation invitation() {
        JsonNode answer = json("POST", "/Pool/Invitation");
        return new Invitation(
                answer.path("port").asInt(), answer.path("timeoutSeconds").asLong());
    }

    public void cancel(UUID id) {
        call("POST", "/Jobs/" + id + "/CancelJob");
    }

    /** As ADLA's {@code JobInformation}. */
    public JsonNode job(UUID id) {
        return json("/Jobs/" + id);
    }

    public JobStatus status(UUID id) {
        return JobStatus.of(json("/Jobs/" + id + "/Status"));
    }

    public JobReport report(UUID id) {
        return ReportJson.read(json("/Jobs/" + id + "/Report"));
    }

    public String profile(UUID id) {
        return new String(call("GET", "/Jobs/" + id + "/Profile"), UTF_8);
    }

    /** The rows of one of the job's queries, as they arrive. The queries count from 1. */
    public InputStream result(UUID id, int query) {
        return send("GET", "/Jobs/" + id + "/Result?query=" + query, new byte[0])
                .body();
    }

    /** The newest jobs that pass an OData filter, which may be empty. */
    public List<JsonNode> list(String filter, int most) {
        List<JsonNode> jobs = new ArrayList<>();
        Optional<String> query = Optional.of("$top=" + most + "&$filter=" + URLEncoder.encode(filter, UTF_8));
        while (query.isPresent() && jobs.size() < most) {
            JsonNode page = json("/Jobs?" + query.get());
            page.path("value").valueStream().limit(most - jobs.size()).forEach(jobs::add);
            // Only the query, since behind a proxy the service may not know its own address.
            query = page.optional("nextLink")
                    .map(link -> URI.create(link.asText()).getRawQuery());
        }
        return jobs;
    }

    /** Where a browser that has been given the token shows the job. */
    public String pageOf(UUID id) {
        return url + "/#/jobs/" + id;
    }

    private JsonNode json(String path) {
        return json("GET", path);
    }

    private JsonNode json(String method, String path) {
        try {
            return Json.parse(call(method, path));
        } catch (Refusal notJson) {
            throw notTarn();
        }
    }

    private byte[] call(String method, String path) {
        return bodyOf(send(method, path, new byte[0]));
    }

    private byte[] bodyOf(HttpResponse<InputStream> response) {
        try (InputStream body = response.body()) {
            return body.readAllBytes();
        } catch (IOException e) {
            throw noAnswer(e);
        }
    }

    private JobFailure noAnswer(IOException cause) {
        return JobFailure.system(
                "The service at " + url + " did not answer"
                        + (cause.getMessage() == null ? "." : ": " + cause.getMessage() + "."),
                "Check --on, and that tarn serve is running there.");
    }

    private HttpResponse<InputStream> send(String method, String path, byte[] body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + path))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .header("Authorization", "Bearer " + token.reveal())
                .header("Content-Type", "application/json")
                .timeout(ANSWERING)
                .build();
        try {
            HttpResponse<InputStream> response = http.send(request, HttpResponse.BodyHandlers.ofInputStream());
            if (response.statusCode() != 200) {
                throw refusal(response);
            }
            return response;
        } catch (SSLException e) {
            throw JobFailure.user(
                    "Cannot talk to " + url + " over TLS: "
                            + ExceptionUtils.getRootCause(e).getMessage() + ".",
                    "If the service has a certificate of its own making, name it with --tls-ca.");
        } catch (IOException e) {
            throw noAnswer(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    private JobFailure refusal(HttpResponse<InputStream> response) {
        byte[] body = bodyOf(response);
        int status = response.statusCode();
        if (status >= 500) {
            return JobFailure.system(
                    "The service at " + url + " failed with status " + status + ".", "Its log may say why.");
        }
        if (status == Refusal.Reason.UNAUTHORIZED.status) {
            return JobFailure.user(
                    "The service at " + url + " has another token.", "Set " + Token.VARIABLE + " to its token.");
        }
        try {
            return Json.parse(body)
                    .at("/error/message")
                    .asOptional()
                    .map(message -> JobFailure.user(
                            message.asText(), "The service at " + url + " refused with status " + status + "."))
                    .orElseGet(this::notTarn);
        } catch (Refusal notJson) {
            return notTarn();
        }
    }

    private JobFailure notTarn() {
        return JobFailure.user(
                "What answers at " + url + " is not a Tarn service.", "Give --on the address that tarn serve printed.");
    }
}
