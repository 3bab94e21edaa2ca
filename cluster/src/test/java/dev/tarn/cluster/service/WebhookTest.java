package dev.tarn.cluster.service;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.tarn.cluster.TestService;
import dev.tarn.cluster.job.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebhookTest {
    private final BlockingQueue<JsonNode> received = new LinkedBlockingQueue<>();
    private final AtomicInteger failuresLeft = new AtomicInteger();
    private final HttpServer receiver =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final String setting =
            "webhook = \"http://127.0.0.1:" + receiver.getAddress().getPort() + "/secret-path\"";

    @TempDir
    private Path folder;

    WebhookTest() throws IOException {
        receiver.createContext("/secret-path", exchange -> {
            JsonNode message = Json.parse(exchange.getRequestBody().readAllBytes());
            boolean isJson =
                    "application/json".equals(exchange.getRequestHeaders().getFirst("Content-Type"));
            boolean fails = failuresLeft.getAndDecrement() > 0 || !isJson;
            exchange.sendResponseHeaders(fails ? 503 : 200, -1);
            exchange.close();
            if (!fails) {
                received.add(message);
            }
        });
        receiver.start();
    }

    @AfterEach
    void stop() {
        receiver.stop(0);
    }

    @Test
    void itIsTriedAgainAndANameStaysText() throws Exception {
        failuresLeft.set(1);
        try (var service = new TestService(folder, 1, setting)) {
            String job = service.submit(
                    "name=" + TestService.encode("<!channel> & co"),
                    "OUTPUT @nothing TO \"a\" USING Outputters.Csv();");
            JsonNode message = received.poll(60, TimeUnit.SECONDS);
            assertThat(message.path("text").asText())
                    .startsWith("&lt;!channel&gt; &amp; co: Failed")
                    .contains("@nothing");
            assertThat("/Jobs/" + message.path("jobId").asText()).isEqualTo(job);
            assertThat(String.join("\n", service.log))
                    .contains("it answered 503")
                    .doesNotContain("secret-path");
        }
    }

    @Test
    void whatWasNotDeliveredIsSentAfterARestart() throws Exception {
        failuresLeft.set(Integer.MAX_VALUE);
        try (var service = new TestService(folder, 1, setting)) {
            service.run("name=daily", TestService.writing("a.csv"));
            TestService.await(() -> service.log.stream().anyMatch(line -> line.contains("503")));
        }
        assertThat(received).isEmpty();
        failuresLeft.set(0);
        try (var unused = new TestService(folder, 1, setting)) {
            assertThat(received.poll(60, TimeUnit.SECONDS).path("text").asText())
                    .startsWith("daily: Succeeded");
        }
    }
}
