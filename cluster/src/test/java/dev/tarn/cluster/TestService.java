package dev.tarn.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cluster.job.Invitation;
import dev.tarn.cluster.job.Json;
import dev.tarn.cluster.rest.RestServer;
import dev.tarn.cluster.security.Token;
import dev.tarn.cluster.service.JobService;
import dev.tarn.cluster.service.Pool;
import dev.tarn.cluster.service.ServiceSettings;
import dev.tarn.engine.Engine;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.config.Settings;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import javax.net.ssl.SSLContext;

/** A service on a loopback port of its own, with a pool that a test can resize, and plain HTTP calls to it. */
public final class TestService implements AutoCloseable {
    public static final String TOKEN = "the-tests-token";

    /** Keeps its AUs until it is cancelled. */
    public static final String RUNAWAY = """
            @rows = SELECT Regex.IsMatch(text, "^(.*a){40}b") AS found FROM (VALUES ("%s"), ("b")) AS t(text);
            OUTPUT @rows TO "runaway.csv" USING Outputters.Csv();""".formatted("a".repeat(80));

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    public final Path root;
    public final Path home;
    public final List<String> log = new CopyOnWriteArrayList<>();
    public final RestServer server;
    private final JobService service;
    private volatile int aus;

    public record Answer(HttpResponse<String> response) {
        public int status() {
            return response.statusCode();
        }

        public String text() {
            return response.body();
        }

        public JsonNode json() {
            return Json.parse(text().getBytes(UTF_8));
        }

        public String error() {
            return status() + " " + json().at("/error/code").asText() + ": "
                    + json().at("/error/message").asText();
        }
    }

    public TestService(Path folder, int aus, String serviceSettings) throws IOException {
        this(folder, aus, serviceSettings, Optional.empty());
    }

    public TestService(Path folder, int aus, String serviceSettings, Optional<SSLContext> tls) throws IOException {
        this(folder, aus, serviceSettings, tls, Optional.empty());
    }

    /** With a pool that it cannot resize. */
    public TestService(Path folder, Pool pool) throws IOException {
        this(folder, 0, "", Optional.empty(), Optional.of(pool));
    }

    /** Its home lies under its root, where only the policy keeps scripts from it. */
    private TestService(Path folder, int aus, String serviceSettings, Optional<SSLContext> tls, Optional<Pool> pool)
            throws IOException {
        this.aus = aus;
        root = Files.createDirectories(folder.resolve("root"));
        home = root.resolve("home");
        write("tarn.toml", "[service]\n" + serviceSettings);
        var options = new JobOptions(
                root, Settings.load(home, root, Optional.empty()), Map.of(), 1, folder.resolve("spill"), home);
        service = new JobService(ServiceSettings.of(options), pool.orElseGet(ChangingPool::new), log::add);
        server = new RestServer(service, new RestServer.Address("127.0.0.1", 0, tls), new Token(TOKEN), log::add);
        service.poolChanged();
    }

    private final class ChangingPool implements Pool {
        private static final long HEAP_BYTES = 512 << 20;

        @Override
        public int size() {
            return aus;
        }

        @Override
        public int mostJobs() {
            return Integer.MAX_VALUE;
        }

        @Override
        public Engine engineFor(int au) {
            return new Engine(HEAP_BYTES / Math.max(au, aus) * au);
        }

        @Override
        public Invitation invite() {
            return new Invitation(0, 1);
        }
    }

    public static String writing(String file) {
        return "OUTPUT (SELECT * FROM (VALUES (1)) AS t(n)) TO \"" + file + "\" USING Outputters.Csv();";
    }

    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    public void resize(int size) {
        aus = size;
        service.poolChanged();
    }

    public Path write(String name, String content) throws IOException {
        return Files.writeString(root.resolve(name), content);
    }

    public HttpRequest.Builder request(String method, String path, String body) {
        return HttpRequest.newBuilder(server.url().resolve(path))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .timeout(PATIENCE);
    }

    public Answer send(HttpRequest.Builder request) {
        return new Answer(HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join());
    }

    public Answer call(String method, String path, String body) {
        return send(request(method, path, body).header("Authorization", "Bearer " + TOKEN));
    }

    public Answer get(String path) {
        return call("GET", path, "");
    }

    /** Returns the job's path. */
    public String submit(String query, String script) {
        Answer answer = call("POST", "/Jobs?" + query, script);
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return "/Jobs/" + answer.json().path("jobId").asText();
    }

    public JsonNode awaitEnd(String job) {
        await(() -> get(job + "/Status").json().path("state").asText().equals("Ended"));
        return get(job).json();
    }

    public void awaitVertex(String job) {
        await(() ->
                get(job + "/GetStatistics").json().at("/stages/0/runningCount").asInt() > 0);
    }

    /** Returns the path of the job, which must succeed. */
    public String run(String query, String script) {
        String job = submit(query, script);
        JsonNode ended = awaitEnd(job);
        assertThat(ended.path("result").asText())
                .as(ended.path("errorMessage").toString())
                .isEqualTo("Succeeded");
        return job;
    }

    public static void await(BooleanSupplier condition) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now())
                    .as("the time by which it should have happened")
                    .isBefore(deadline);
            LockSupport.parkNanos(10_000_000);
        }
    }

    @Override
    public void close() {
        server.close();
        service.close();
    }
}
