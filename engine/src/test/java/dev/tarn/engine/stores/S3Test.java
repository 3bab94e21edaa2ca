package dev.tarn.engine.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.store.Location;
import dev.tarn.core.store.ObjectStore;
import dev.tarn.engine.Packed;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Against S3Proxy. */
@EnabledIfSystemProperty(named = Server.PROGRAMS, matches = ".+")
class S3Test extends BucketContract {
    private S3Proxy server;
    private S3Client client;

    @BeforeAll
    void startServer(@TempDir Path data) throws Exception {
        server = new S3Proxy(data);
        client = S3Client.builder()
                .endpointOverride(URI.create("http://127.0.0.1:" + server.port()))
                .forcePathStyle(true)
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .build();
        client.createBucket(create -> create.bucket(BUCKET));
    }

    @AfterAll
    void stopServer() {
        server.close();
    }

    @Override
    String store() {
        return "s3://" + BUCKET;
    }

    @Override
    int serverPort() {
        return server.port();
    }

    @Override
    Map<String, String> credentials() {
        return Map.of("AWS_ACCESS_KEY_ID", "test", "AWS_SECRET_ACCESS_KEY", S3Proxy.SECRET);
    }

    @Override
    void putObject(String key, byte[] content) {
        client.putObject(put -> put.bucket(BUCKET).key(key), RequestBody.fromBytes(content));
    }

    @Test
    void aContentEncodingOfGzipIsUndone() throws IOException {
        client.putObject(
                put -> put.bucket(BUCKET).key(folder + "a.csv").contentEncoding("gzip"),
                RequestBody.fromBytes(Packed.as("gz", rows(80_000).getBytes(UTF_8))));
        succeed(copy("~/a.csv", "out.csv"));
        assertLocal("out.csv", rows(80_000));
    }

    @Override
    byte[] getObject(String key) {
        return client.getObjectAsBytes(get -> get.bucket(BUCKET).key(key)).asByteArray();
    }

    @Override
    List<String> keysUnder(String prefix) {
        return client.listObjectsV2(list -> list.bucket(BUCKET).prefix(prefix)).contents().stream()
                .map(S3Object::key)
                .filter(key -> !key.endsWith("/"))
                .toList();
    }

    @Override
    List<String> openUploads() {
        return client.listMultipartUploads(list -> list.bucket(BUCKET)).uploads().stream()
                .map(MultipartUpload::key)
                .filter(key -> key.startsWith(folder))
                .toList();
    }

    /** S3Proxy has no KMS keys, under which the same bytes would do. */
    @Test
    void anUploadCompletesThoughAPartHasGotAnotherTag() throws IOException {
        var target = (Location.Remote) Location.parse(spelled("~/twice.csv"));
        ObjectStore bucket = settings().newStores(() -> false).clientOf(target).bucket();
        ObjectStore.Upload upload = bucket.begin(target.key(), UUID.randomUUID().toString());
        String first = bucket.send(upload, 1, sandbox.write("part", "first"));
        assertThat(bucket.send(upload, 1, sandbox.write("part", "again"))).isNotEqualTo(first);
        bucket.complete(upload, List.of(first));
        assertThat(text("twice.csv")).isEqualTo("again");
        assertThat(proxy.requests()).filteredOn(FaultProxy.Request::completes).hasSize(2);
    }

    @Test
    void theEndpointMayComeFromTheEnvironmentAndAWrongSecretIsNotShown() throws IOException {
        put("in.csv", "1,a\n");
        sandbox.write("tarn.toml", "");
        String messages = Command.run(
                sandbox,
                Map.of(
                        "AWS_ENDPOINT_URL",
                        proxy.url(),
                        "AWS_ACCESS_KEY_ID",
                        "test",
                        "AWS_SECRET_ACCESS_KEY",
                        "wrong-secret"),
                spelled(copy("~/{*}.csv", "out.csv")));
        assertThat(messages)
                .contains("access is denied (HTTP 403 SignatureDoesNotMatch)")
                .doesNotContain("wrong-secret");
        assertThat(proxy.requests()).hasSize(1);
    }
}
