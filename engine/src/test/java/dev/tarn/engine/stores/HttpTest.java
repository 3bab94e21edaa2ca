package dev.tarn.engine.stores;

import static dev.tarn.engine.stores.StoreContract.copy;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Engine;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Packed;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.SplitFramesTest;
import dev.tarn.engine.config.Settings;
import dev.tarn.engine.stores.WebSite.Manner;
import dev.tarn.planner.job.Policy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
@Tag("slow")
class HttpTest {
    private static final String ROWS = StoreContract.rows(250_000);
    private static final byte[] ONE_ROW = "1,a\n".getBytes(UTF_8);

    private Sandbox sandbox;
    private WebSite site;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        site = new WebSite();
    }

    @AfterEach
    void stop() {
        site.close();
    }

    private JobReport run(String script) throws IOException {
        JobReport report = sandbox.run(
                RunMode.SEVERAL_AUS,
                sandbox.settings().withEnvironment(Map.of("API_TOKEN", "Bearer dummy-secret")::get),
                script);
        sandbox.assertTidy();
        return report;
    }

    private String read(String url) throws IOException {
        return Sandbox.messages(run(copy(url, "out.csv")).diagnostics());
    }

    private boolean hasAllRows() throws IOException {
        return Files.readString(sandbox.root().resolve("out.csv")).equals(ROWS);
    }

    @ParameterizedTest
    @EnumSource(names = {"RANGES", "IGNORES_RANGES", "GIVES_NO_LENGTH"})
    void aContentEncodingOfGzipIsUndone(Manner manner) throws IOException {
        byte[] packed = Packed.as("gz", ROWS.getBytes(UTF_8));
        site.handle("/rows.csv", exchange -> {
            exchange.getResponseHeaders().add("Content-Encoding", "gzip");
            site.send(exchange, manner, packed);
        });
        assertThat(read(site.url() + "/rows.csv")).isEmpty();
        assertThat(hasAllRows()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/a.zst", "/a.bz2", "/a.xz"})
    void aFileOfSeveralFramesIsSplitByRanges(String name) throws IOException {
        byte[] stored = SplitFramesTest.packed(name, 4);
        site.serve(name, Manner.RANGES, () -> stored);
        SplitFramesTest.assertSplit(
                sandbox,
                sandbox.run(SplitFramesTest.newEngine(), 4, SplitFramesTest.COPY.formatted(site.url() + name)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/a.tar", "/a.tgz"})
    void aTarArchiveIsDownloadedOnceForItsNamesAndOnceForAllItsEntries(String name) throws IOException {
        Map<String, byte[]> entries = new HashMap<>();
        for (int entry = 0; entry < 1000; entry++) {
            entries.put(entry + ".csv", ONE_ROW);
        }
        byte[] archive = Packed.as(name, Packed.tar(entries));
        site.serve(name, Manner.IGNORES_RANGES, () -> archive);
        assertThat(read(site.url() + name)).isEmpty();
        assertThat(sandbox.lines("out.csv")).hasSize(1000);
        // The first only asks whether it is there.
        assertThat(site.requests).hasSize(3);
    }

    @ParameterizedTest
    @EnumSource
    void anyServerGivesAnyFormatAndOnlyVersionedRangesAreSplit(Manner manner) throws IOException {
        sandbox.write("rows.csv", ROWS);
        for (String name : List.of("a.csv", "a.csv.gz", "a.csv.zip", "a.parquet")) {
            String format = name.endsWith("parquet") ? "Parquet()" : "Csv()";
            run(copy("rows.csv", "Csv()", name, format));
            byte[] content = Files.readAllBytes(sandbox.root().resolve(name));
            site.serve("/é " + name, manner, () -> content);
            JobReport report = run(copy(site.url() + "/é " + name + "?v=1", format, "out.csv", "Csv(quoting:false)"));
            assertThat(report.diagnostics()).isEmpty();
            assertThat(hasAllRows()).as(name).isTrue();
            assertThat(report.stages().get(0).vertices() > 1)
                    .as(name)
                    .isEqualTo(
                            (manner == Manner.RANGES || manner == Manner.RANGES_WITH_TIME) && !name.contains(".csv."));
        }
        site.serve("/empty.csv", manner, () -> new byte[0]);
        assertThat(read(site.url() + "/empty.csv")).isEmpty();
        assertThat(sandbox.lines("out.csv")).isEmpty();
    }

    @Test
    void aHeaderFollowsRedirectsOnItsHostAndNoFurther() throws IOException {
        try (var other = new WebSite()) {
            sandbox.write("tarn.toml", "[stores.'%s']\nheaders.Authorization = 'API_TOKEN'".formatted(site.url()));
            site.redirect("/a.csv", "moved/b.csv");
            site.redirect("/moved/b.csv", other.url() + "/c.csv");
            other.serve("/c.csv", Manner.RANGES, () -> ONE_ROW);
            assertThat(read(site.url() + "/a.csv")).isEmpty();
            assertThat(sandbox.lines("out.csv")).containsExactly("1,a");
            assertThat(site.requests)
                    .isNotEmpty()
                    .allMatch(headers -> "Bearer dummy-secret".equals(headers.getFirst("Authorization")));
            assertThat(other.requests).isNotEmpty().noneMatch(headers -> headers.containsKey("Authorization"));
        }
    }

    @ParameterizedTest
    @EnumSource(names = "REFUSES_RANGES", mode = EnumSource.Mode.EXCLUDE)
    void aCutDownloadGoesOnUnlessTheFileHasChanged(Manner manner) throws IOException {
        var content = new AtomicReference<>(ROWS.getBytes(UTF_8));
        var afterCut = new AtomicReference<>(content.get());
        var downloads = new AtomicInteger();
        site.serve("/a.csv", manner, content::get);
        try (var proxy = new FaultProxy(site.port())) {
            proxy.cutAfter(200_000);
            proxy.inject(request -> {
                int download = request.range().equals(Optional.of(List.of(0L, 0L))) ? 0 : downloads.incrementAndGet();
                if (download == 2) {
                    content.set(afterCut.get());
                }
                return download == 1 ? FaultProxy.Fault.CUT_ANSWER : FaultProxy.Fault.NONE;
            });
            assertThat(read(proxy.url() + "/a.csv")).isEmpty();
            assertThat(hasAllRows()).isTrue();
            assertThat(downloads).hasValueGreaterThan(1);

            downloads.set(0);
            afterCut.set(ROWS.replace('a', 'b').getBytes(UTF_8));
            assertThat(read(proxy.url() + "/a.csv")).contains("it changed while the job ran");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ALWAYS_JUST_MODIFIED", "GIVES_NO_LENGTH"})
    void aFileThatChangesWithEachRequestNeverGivesMixedRows(Manner manner) throws IOException {
        var requests = new AtomicInteger();
        site.serve(
                "/a.csv",
                manner,
                () -> (requests.incrementAndGet() % 2 == 0 ? "a,b\n1,2\n" : "b,a\n2,1\n").getBytes(UTF_8));
        String script = """
                @r = EXTRACT a int, b int FROM "%s/a.csv" USING Extractors.Csv(header:true);
                OUTPUT @r TO "out.csv" USING Outputters.Csv();""".formatted(site.url());
        assertThat(run(script).diagnostics()).isEmpty();
        assertThat(sandbox.lines("out.csv")).containsExactly("1,2");

        String twice =
                script + script.replace("@r", "@s").replace("b int", "b long").replace("out.csv", "other.csv");
        assertThat(Sandbox.messages(run(twice).diagnostics())).contains("it changed while the job ran");
    }

    @Test
    void aRedirectIsSentOnByteForByte() throws IOException {
        site.redirect("/raw", new String("/é 木.csv?q=ü".getBytes(UTF_8), ISO_8859_1));
        site.redirect("/escaped", "/%C3%A9%20%E6%9C%A8.csv?q=%C3%BC");
        site.handle("/é 木.csv", exchange -> {
            boolean asked = "q=ü".equals(exchange.getRequestURI().getQuery());
            exchange.getResponseHeaders().add("Location", "?q=%C3%BC");
            exchange.sendResponseHeaders(asked ? 200 : 302, ONE_ROW.length);
            exchange.getResponseBody().write(ONE_ROW);
        });
        for (String path : List.of("/raw", "/escaped", "/é 木.csv")) {
            assertThat(read(site.url() + path)).as(path).isEmpty();
            assertThat(sandbox.lines("out.csv")).containsExactly("1,a");
        }
    }

    @Test
    void throttlingIsWaitedOut() throws IOException {
        site.handle("/a.csv", exchange -> {
            exchange.getResponseHeaders().add("Retry-After", "0");
            exchange.sendResponseHeaders(site.requests.size() < 3 ? 429 : 200, ONE_ROW.length);
            exchange.getResponseBody().write(ONE_ROW);
        });
        assertThat(read(site.url() + "/a.csv")).isEmpty();
        assertThat(site.requests).hasSize(4);
    }

    @Test
    void mistakesAreExplained() throws IOException {
        site.redirect("/loop", "/loop");
        site.redirect("/local", sandbox.write("in.csv", "1,a").toUri().toString());
        site.handle("/denied", exchange -> exchange.sendResponseHeaders(401, -1));
        assertThat(read(site.url() + "/none.csv")).contains("/none.csv does not exist");
        assertThat(read(site.url() + "/loop")).contains("redirects more than 10 times");
        assertThat(read(site.url() + "/local")).contains("redirects from http to file");
        assertThat(read(site.url() + "/denied")).contains("access is denied (HTTP 401)");
        assertThat(read(site.url() + "/{*}.csv")).contains("neither listed nor written");
        assertThat(read("http://127.0.0.1:" + Server.freePort() + "/a.csv")).contains("takes no connection");
        assertThat(read(site.url().replace("//", "//me:secret@") + "/a.csv")).contains("may not hold credentials");
        assertThat(Sandbox.messages(run(copy("in.csv", site.url() + "/a.csv")).diagnostics()))
                .contains("does not write to a web server");
        sandbox.write("tarn.toml", "[stores.'%s']\nheaders.X-Key = 'NOT_SET'".formatted(site.url()));
        assertThat(read(site.url() + "/denied")).contains("is not set, NOT_SET");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/bad.csv", "/none.csv", "/broken.csv.gz"})
    void aSignedUrlsQueryIsInNoPlanOrReport(String path) throws IOException {
        site.serve("/b", Manner.RANGES, () -> "x,y\n".getBytes(UTF_8));
        var options = new JobOptions(
                sandbox.root(),
                Settings.DEFAULT,
                Map.of("url", site.url() + path + "?sig=dummy-secret"),
                1,
                sandbox.spill(),
                sandbox.home());
        String script = "DECLARE EXTERNAL @url = \"\";" + copy("URL", "out.csv").replace("\"URL\"", "@url");
        var engine = new Engine(256 << 20);
        assertThat(engine.newJob("job", script, options).run().toString())
                .contains(path)
                .doesNotContain("dummy-secret");
        assertThat(engine.newJob("job", script, options).explain().toString())
                .contains(path)
                .doesNotContain("dummy-secret");
    }

    @Test
    void aServerThatDoesNotSpeakTlsIsGivenUpSoon() throws IOException {
        var greeted = new AtomicInteger();
        try (var plain = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            new Thread(() -> {
                        while (!plain.isClosed()) {
                            try (Socket client = plain.accept()) {
                                greeted.incrementAndGet();
                                client.getOutputStream().write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(UTF_8));
                                client.getInputStream().readAllBytes();
                            } catch (IOException ended) {
                                // The client has hung up, or the test is over.
                            }
                        }
                    })
                    .start();
            assertThat(read("https://127.0.0.1:" + plain.getLocalPort() + "/a.csv"))
                    .contains("the TLS connection failed");
        }
        assertThat(greeted).hasValueBetween(3, 6);
    }

    @Test
    void aConfinedScriptNeedsLeave() throws IOException {
        site.serve("/a.csv", Manner.RANGES, () -> ONE_ROW);
        String script = copy(site.url() + "/a.csv", "out.csv");
        assertThat(sandbox.run(RunMode.ONE_AU, Settings.DEFAULT.confined(Set.of()), script)
                        .toString())
                .contains("allow = [\"http\"]");
        assertThat(site.requests).isEmpty();
        assertThat(sandbox.run(RunMode.ONE_AU, Settings.DEFAULT.confined(Set.of(Policy.Feature.HTTP)), script)
                        .diagnostics())
                .isEmpty();
    }
}
