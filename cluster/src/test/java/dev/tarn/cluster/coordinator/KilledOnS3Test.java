package dev.tarn.cluster.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.JobReport;
import dev.tarn.engine.stores.FaultProxy;
import dev.tarn.engine.stores.S3Proxy;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.S3Object;

@Timeout(180)
@EnabledIfSystemProperty(named = S3Proxy.PROGRAMS, matches = ".+")
class KilledOnS3Test {
    private static S3Proxy server;
    private static S3Client client;

    private final String bucket = "b" + UUID.randomUUID();
    private final FaultProxy proxy = new FaultProxy(server.port());
    private final WriterTrial trial;

    @BeforeAll
    static void startServer(@TempDir Path data) throws Exception {
        server = new S3Proxy(data);
        client = S3Client.builder()
                .endpointOverride(URI.create("http://127.0.0.1:" + server.port()))
                .forcePathStyle(true)
                .build();
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    KilledOnS3Test(@TempDir Path folder) throws IOException {
        client.createBucket(create -> create.bucket(bucket));
        trial = new WriterTrial(folder, "[stores.'s3://%s']\nendpoint = '%s'".formatted(bucket, proxy.url()));
    }

    @AfterEach
    void stop() throws IOException {
        trial.close();
        proxy.close();
        assertThat(openUploads()).isEmpty();
        trial.sandbox.assertTidy();
    }

    private List<MultipartUpload> openUploads() {
        return client.listMultipartUploads(list -> list.bucket(bucket)).uploads();
    }

    private List<String> keys() {
        return client.listObjectsV2(list -> list.bucket(bucket)).contents().stream()
                .map(S3Object::key)
                .filter(key -> !key.endsWith("/"))
                .sorted()
                .toList();
    }

    private List<String> lines(String key) {
        return client.getObjectAsBytes(get -> get.bucket(bucket).key(key))
                .asUtf8String()
                .lines()
                .toList();
    }

    private String output(String rowset, String path) {
        return "OUTPUT %s TO \"s3://%s/%s\" USING Outputters.Csv(quoting:false);".formatted(rowset, bucket, path);
    }

    /** The store has taken the first part, and the worker still waits for it to take the second. */
    private void killAtTheSecondPart(String extractorArgument, String statements) throws IOException {
        var parts = new AtomicInteger();
        proxy.inject(request -> request.sendsPart() && trial.victim.isAlive() && parts.incrementAndGet() > 1
                ? FaultProxy.Fault.NEVER_ANSWER
                : FaultProxy.Fault.NONE);
        trial.start(extractorArgument, statements);
        trial.await(() -> parts.get() > 1);
        trial.kill();
        assertThat(openUploads()).isNotEmpty();
        assertThat(keys()).isEmpty();
    }

    @Test
    void aFileAndItsRejectsOutliveTheirUploader() throws IOException {
        killAtTheSecondPart("rejects:\"s3://" + bucket + "/bad.csv\"", output("@rows", "all.csv"));
        trial.finishOnAnotherWorker();
        assertThat(keys()).containsExactly("all.csv", "bad.csv");
        assertThat(lines("all.csv")).isEqualTo(WriterTrial.lines());
        WriterTrial.assertAreTheRejects(lines("bad.csv"));
    }

    @Test
    void partitionsOutliveTheirUploader() throws IOException {
        killAtTheSecondPart("silent:true", output("@rows", "day={day}/p{*}.csv"));
        trial.finishOnAnotherWorker();
        for (int day = 0; day < WriterTrial.DAYS; day++) {
            String folder = "day=" + day + "/";
            assertThat(keys().stream()
                            .filter(key -> key.startsWith(folder))
                            .flatMap(key -> lines(key).stream())
                            .sorted())
                    .isEqualTo(WriterTrial.linesOf(day).stream().sorted().toList());
        }
    }

    @Test
    void segmentsThatAKilledWorkerKeptAreMadeAgain() throws IOException {
        trial.start("silent:true", output("@gated", "all.csv"));
        trial.awaitGate();
        trial.kill();
        trial.finishOnAnotherWorker();
        assertThat(lines("all.csv")).isEqualTo(WriterTrial.lines());
    }

    @Test
    void aJobThatDoesNotSucceedLeavesNothingOfADeadUploader() throws IOException {
        killAtTheSecondPart("silent:true", output("@rows", "p{*}.csv"));
        assertThat(trial.cancel().result()).isEqualTo(JobReport.Result.CANCELLED);
        assertThat(keys()).isEmpty();
    }
}
