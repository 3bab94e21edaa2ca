package dev.tarn.engine.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Packed;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class GoogleTest extends BucketContract {
    private GoogleFake server;

    @BeforeAll
    void startServer() throws IOException {
        server = new GoogleFake(BUCKET);
    }

    @AfterEach
    void freeMemory() {
        server.objects.clear();
    }

    @AfterAll
    void stopServer() {
        server.close();
    }

    @Override
    String store() {
        return "gs://" + BUCKET;
    }

    @Override
    String options(String url) {
        return super.options(url) + "\nanonymous = true";
    }

    @Override
    int serverPort() {
        return server.port();
    }

    @Override
    Map<String, String> credentials() {
        return Map.of();
    }

    @Override
    void putObject(String key, byte[] content) {
        server.put(key, content, Map.of());
    }

    @Test
    void aContentEncodingOfGzipIsUndone() throws IOException {
        server.gzipEncoded.add(folder + "a.csv");
        putObject(folder + "a.csv", Packed.as("gz", rows(80_000).getBytes(UTF_8)));
        succeed(copy("~/a.csv", "out.csv"));
        assertLocal("out.csv", rows(80_000));
    }

    @Override
    byte[] getObject(String key) {
        Bytes content = server.objects.get(key).content();
        return Arrays.copyOf(content.array(), content.length());
    }

    @Override
    List<String> keysUnder(String prefix) {
        return server.objects.keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .toList();
    }

    @Override
    List<String> openUploads() {
        return server.uploads.values().stream()
                .map(GoogleFake.Upload::key)
                .filter(key -> key.startsWith(folder))
                .toList();
    }

    /** Splitting is the same in every store, so the quickest one does. */
    @ParameterizedTest
    @CsvSource({"csv.gz, Csv", "csv.zip, Csv", "parquet, Parquet", "avro, Avro"})
    void otherFormatsAreSplitToo(String extension, String format) throws IOException {
        // That header would bill a project, which takes a permission of its own.
        assertThat(roundTripOnManyAus(extension, format))
                .noneMatch(request -> request.head().contains("x-goog-user-project"));
    }

    @Test
    void anUploadThatExpiredBeforeTheNextRunIsReportedOnceAndOlderPartsStay() throws IOException {
        sandbox.write("in.csv", "1,a\n");
        put("out/0000009.csv", "older");
        proxy.inject(request -> request.completes() ? FaultProxy.Fault.DENY : FaultProxy.Fault.NONE);
        JobReport cutOff = run(RunMode.ONE_AU, copy("in.csv", "~/out/{*}.csv"));
        assertThat(cutOff.result()).isEqualTo(JobReport.Result.FAILED);
        assertThat(cutOff.outputs()).as("what it committed to").hasSize(1);
        server.uploads.clear();
        proxy.inject(request -> FaultProxy.Fault.NONE);
        assertThat(Sandbox.messages(run(RunMode.ONE_AU, copy("in.csv", "a.csv")).diagnostics()))
                .contains("0000000.csv was not published");
        succeed(copy("in.csv", "a.csv"));
        assertThat(names()).containsExactly("out/0000009.csv");
    }

    @Test
    void anOutputHasATypeAndABillingProjectIsOnEveryRequest() throws IOException {
        configure(store(), options(proxy.url()) + "\nbilling_project = 'payer'");
        put("in.csv", "1,a\n");
        put("out/0000009.csv", "older");
        succeed(copy("~/in.csv", "~/out/{*}.csv") + copy("~/in.csv", "~/page.html"));
        assertThat(proxy.requests())
                .allMatch(request -> request.head().matches("(?is).*(userProject=|x-goog-user-project: )payer.*"))
                .filteredOn(request -> request.target().contains("?uploads"))
                .extracting(request -> request.head().replaceFirst("(?is).*content-type: (\\S+).*", "$1"))
                .containsOnly("text/csv", "application/octet-stream");
    }
}
