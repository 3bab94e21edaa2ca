package dev.tarn.cluster.rest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cluster.TestCertificate;
import dev.tarn.cluster.TestService;
import dev.tarn.cluster.client.ServiceClient;
import dev.tarn.cluster.job.JobRequest;
import dev.tarn.cluster.job.Json;
import dev.tarn.cluster.security.Tls;
import dev.tarn.cluster.security.Token;
import dev.tarn.engine.Sandbox;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SafetyTest {
    private static final String JAVA_CALL =
            "OUTPUT (SELECT Helper.one() AS n FROM (VALUES (1)) AS t(x)) TO \"o.csv\" USING Outputters.Csv();";

    @TempDir
    private Path folder;

    private static String copying(String from) {
        return "OUTPUT (EXTRACT line string FROM \"" + from
                + "\" USING Extractors.Tsv()) TO \"copy.csv\" USING Outputters.Csv();";
    }

    /** Sends only the head, as no ordinary client would. */
    private static Socket startPost(TestService service, String target, long length) throws IOException {
        var socket = new Socket(
                InetAddress.getLoopbackAddress(), service.server.url().getPort());
        String head =
                "POST %s HTTP/1.1\r\nHost: here\r\nConnection: close\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n";
        socket.getOutputStream()
                .write(head.formatted(target, TestService.TOKEN, length).getBytes(UTF_8));
        return socket;
    }

    private static String withJava() {
        ObjectNode body = Json.object();
        body.putObject("properties")
                .put("script", JAVA_CALL)
                .put("codeBehind", "public class Helper { public static int one() { return 1; } }");
        return body.toString();
    }

    @ParameterizedTest
    @CsvSource({
        "https://files.example.com/a.csv?sig=dummy-secret, https://files.example.com/a.csv?…",
        "HTTP://files.example.com/?key=dummy-secret, HTTP://files.example.com/?…",
        "https://me:dummy-secret@files.example.com/a.csv, https://…",
        "sv=2024&sig=dummy-secret, …",
        "s3://b/a.csv?X-Amz-Signature=dummy-secret, …"
    })
    void aParametersSecretIsNeverShownAndIsKeptOnlyUntilTheJobEnds(String value, String shown) throws IOException {
        String job = "/Jobs/" + UUID.randomUUID();
        String query = "?param.plain=why%3F&param.url=" + TestService.encode(value);
        String script = """
                DECLARE EXTERNAL @url = ""; DECLARE EXTERNAL @plain = "";
                OUTPUT (SELECT * FROM (VALUES (@url.Length)) AS t(n)) TO "n.csv" USING Outputters.Csv();""";
        try (var service = new TestService(folder, 0, "")) {
            assertThat(service.call("POST", "/BuildJob" + query, script).text()).doesNotContain("dummy-secret");
            assertThat(service.call("PUT", job + query, script).json().path("parameters"))
                    .isEqualTo(Json.object().put("url", shown).put("plain", "why?"));
            assertThat(service.call("PUT", job + query, script).status()).isEqualTo(200);
        }
        try (var service = new TestService(folder, 1, "")) {
            assertThat(service.awaitEnd(job).at("/parameters/url").asText()).isEqualTo(shown);
            assertThat(service.root.resolve("n.csv")).hasContent(Integer.toString(value.length()));
            // This returns once the job's thread has finished with the history.
            service.call("POST", job + "/CancelJob", "");
            for (String file : Sandbox.filesUnder(service.home.resolve("service"))) {
                assertThat(service.home.resolve("service").resolve(file))
                        .content(ISO_8859_1)
                        .doesNotContain("dummy-secret");
            }
            assertThat(service.call("PUT", job + query, script).status()).isEqualTo(200);
            assertThat(service.call("PUT", job + query + "x", script).status()).isEqualTo(409);
        }
    }

    @Test
    void aUrlThatIsSentBackAsItWasShownIsRefused() throws IOException {
        try (var service = new TestService(folder, 0, "")) {
            String query = "param.url=" + TestService.encode("https://files.example.com/a.csv?…");
            assertThat(service.call("POST", "/Jobs?" + query, TestService.writing("a.csv"))
                            .error())
                    .contains("400", "Give it in full again");
        }
    }

    @Test
    void everyRouteButTheHealthCheckAndTheEmptyPageNeedsTheToken() throws IOException {
        try (var service = new TestService(folder, 1, "")) {
            String job = service.run("name=confidential", TestService.writing("a.csv"));
            for (String route : service.server.routes()) {
                String[] parts = route.replace("/Jobs/{id}", job)
                        .replace("{file}", "live.js")
                        .split(" ", 2);
                int expected =
                        Set.of("GET /health", "GET /", "GET /page/{file}").contains(route) ? 200 : 401;
                TestService.Answer bare =
                        service.send(service.request(parts[0], parts[1] + "?token=" + TestService.TOKEN, "x"));
                assertThat(bare.status()).as(route).isEqualTo(expected);
                assertThat(bare.text()).doesNotContain("confidential", TestService.TOKEN);
                assertThat(service.send(service.request(parts[0], parts[1], "x")
                                        .header("Authorization", "Bearer " + TestService.TOKEN + "s"))
                                .status())
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void anotherWebPageIsRefusedEvenWithTheToken() throws IOException {
        try (var service = new TestService(folder, 1, "")) {
            for (String method : List.of("POST", "OPTIONS")) {
                TestService.Answer answer = service.send(service.request(method, "/Jobs", "x")
                        .header("Origin", "http://127.0.0.1:1")
                        .header("Authorization", "Bearer " + TestService.TOKEN));
                assertThat(answer.status()).isEqualTo(403);
                assertThat(answer.response().headers().map().keySet())
                        .noneMatch(name -> name.startsWith("access-control"));
            }
            assertThat(service.get("/").response().headers().firstValue("X-Frame-Options"))
                    .contains("DENY");
        }
    }

    @Test
    void aLargeBodyIsRefusedBeforeItIsSentOrAsItComes() throws IOException {
        try (var service = new TestService(folder, 0, "");
                Socket socket = startPost(service, "/Jobs", 5_000_000_000L)) {
            socket.getOutputStream().write('x');
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 413");

            byte[] body = "x".repeat(JobRequest.MOST_BYTES + 1).getBytes(UTF_8);
            HttpRequest.Builder chunked = service.request("POST", "/Jobs", "")
                    .header("Authorization", "Bearer " + TestService.TOKEN)
                    .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)));
            assertThat(service.send(chunked).error()).contains("413", "4 MB");
            assertThat(service.call("POST", "/Jobs", "x".repeat(JobRequest.MOST_BYTES))
                            .status())
                    .isEqualTo(200);
        }
    }

    @Test
    void aClientThatSendsAllOfALargeBodyBeforeItListensStillHearsWhy() throws IOException {
        byte[] body = new byte[10 * JobRequest.MOST_BYTES];
        try (var service = new TestService(folder, 0, "");
                Socket socket = startPost(service, "/Jobs", body.length)) {
            socket.getOutputStream().write(body);
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains("413", "larger than 4 MB");
        }
    }

    @Test
    void aQueryThatCannotBeDecodedIsRefused() throws IOException {
        try (var service = new TestService(folder, 0, "");
                Socket socket = startPost(service, "/Jobs?param.share=100%", 1)) {
            socket.getOutputStream().write('x');
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains("400", "Write it as %25");
        }
    }

    @Test
    void aScriptReachesOnlyTheRootAndTheMounts() throws IOException {
        Path outside = Files.writeString(folder.resolve("outside.txt"), "private");
        Files.writeString(Files.createDirectory(folder.resolve("mounted")).resolve("in.txt"), "shared");
        try (var service = new TestService(folder, 1, "[mounts]\n\"wasb://a@b\" = \"../mounted\"")) {
            Files.createSymbolicLink(service.root.resolve("link"), folder);
            List<String> places = List.of(
                    "../outside.txt",
                    "link/outside.txt",
                    outside.toUri().toString(),
                    "wasb://a@b/../outside.txt",
                    "tarn.toml",
                    "home/service/jobs.db",
                    "home/service/lock",
                    ".tarn/catalog.db",
                    service.server.url() + "/health");
            for (String script : places.stream()
                    .flatMap(place -> Stream.of(copying(place), TestService.writing(place)))
                    .toList()) {
                JsonNode job = service.awaitEnd(service.submit("", script));
                assertThat(job.at("/errorMessage/0/description").asText())
                        .as(script)
                        .containsAnyOf("submitted script", "through a link");
            }
            assertThat(outside).hasContent("private");
            assertThat(service.root.resolve("copy.csv")).doesNotExist();

            String job = service.run("", copying("wasb://a@b/in.txt"));
            assertThat(service.get(job + "/Output").text()).contains("shared");
            assertThat(service.get(job + "/Output?path=" + TestService.encode(outside.toString()))
                            .status())
                    .isEqualTo(404);
            Files.delete(service.root.resolve("copy.csv"));
            Files.createSymbolicLink(service.root.resolve("copy.csv"), outside);
            assertThat(service.get(job + "/Output").status()).isEqualTo(403);
            assertThat(service.get(job + "/Preview").status()).isEqualTo(403);
            assertThat(service.get(job + "/Profile").text()).doesNotContain("\"private\"");
        }
    }

    @Test
    void webServersAndDatabasesAreReadOnlyOnceTheOperatorAllowsThem() throws IOException {
        String source = "\n[sources.shop]\nurl = \"jdbc:sqlite::memory:\"";
        String query =
                "OUTPUT (EXTRACT n int FROM \"shop\" USING Extractors.Jdbc(query:\"SELECT 7 AS n\")) TO \"n.csv\" USING Outputters.Csv();";
        try (var service = new TestService(folder, 1, source)) {
            assertThat(service.awaitEnd(service.submit("", query)).toString()).contains("may not use databases");
            assertThat(service.awaitEnd(service.submit("", copying(service.server.url() + "/health")))
                            .toString())
                    .contains("may not read from HTTP");
        }
        try (var service = new TestService(folder, 1, "allow = [\"http\", \"jdbc\"]" + source)) {
            assertThat(service.get(service.run("", query) + "/Output").text()).isEqualTo("7\r\n");
            assertThat(service.get(service.run("", copying(service.server.url() + "/health")) + "/Output")
                            .text())
                    .contains("status", "ok");
        }
    }

    @Test
    void javaRunsOnlyOnceTheOperatorAllowsIt() throws IOException {
        try (var service = new TestService(folder, 1, "")) {
            assertThat(service.call("POST", "/BuildJob", withJava()).text()).contains("may not run its own code");
            assertThat(service.awaitEnd(service.submit("", withJava())).toString())
                    .contains("may not run its own code");
        }
        try (var service = new TestService(folder, 1, "allow = [\"user_code\"]")) {
            service.run("", withJava());
            assertThat(service.root.resolve("o.csv")).hasContent("1");
        }
    }

    @Test
    void overTlsOnlyAClientThatTrustsTheCertificateGetsThrough() throws Exception {
        TestCertificate files = TestCertificate.forLoopback(folder);
        Path certificate = files.chain();
        Path key = files.key();
        assertThatThrownBy(() -> Tls.serving(certificate, certificate)).hasMessageContaining("no BEGIN PRIVATE KEY");

        try (var service = new TestService(folder, 0, "", Optional.of(Tls.serving(certificate, key)))) {
            var token = new Token(TestService.TOKEN);
            assertThat(service.server.url()).hasScheme("https");
            assertThat(new ServiceClient(service.server.url(), token, Optional.of(Tls.trusting(certificate)))
                            .list("", 1))
                    .isEmpty();
            assertThatThrownBy(() -> new ServiceClient(service.server.url(), token, Optional.empty()).list("", 1))
                    .hasMessageContaining("over TLS");
        }
    }
}
