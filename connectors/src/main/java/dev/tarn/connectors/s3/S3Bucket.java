package dev.tarn.connectors.s3;

import dev.tarn.connectors.store.ContentTypes;
import dev.tarn.connectors.store.StoreClient;
import dev.tarn.core.store.ObjectStore;
import dev.tarn.core.store.PartSizes;
import dev.tarn.core.store.StoreFailure;
import dev.tarn.core.store.StoredObject;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.Part;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A version is an ETag, and an output is a multipart upload. */
record S3Bucket(S3Client client, String name, String address, PartSizes partSizes) implements ObjectStore {
    private static final int FORBIDDEN = 403;
    private static final String WHEN_DENIED = "Check the credentials in Tarn's environment, and what they may do there."
            + " Some buckets also need requester_pays or encryption under [stores] in tarn.toml.";

    @Override
    public Optional<StoredObject> find(String key) throws IOException {
        Optional<HeadObjectResponse> head = head(key);
        if (head.isEmpty()) {
            // An answer to HEAD has no body, so it cannot say that the whole bucket is missing.
            request(() ->
                    client.listObjectsV2(list -> list.bucket(name).prefix(key).maxKeys(1)));
        }
        return head.map(object -> new StoredObject(
                key, object.contentLength(), object.eTag(), object.lastModified(), object.lastModified()));
    }

    private Optional<HeadObjectResponse> head(String key) throws IOException {
        return StoreFailure.unlessGone(
                () -> request(() -> client.headObject(head -> head.bucket(name).key(key))));
    }

    @Override
    public void read(String key, String version, long from, long to, OutputStream out) throws IOException {
        request(() -> {
            try (ResponseInputStream<GetObjectResponse> body = client.getObject(
                    get -> get.bucket(name).key(key).ifMatch(version).range("bytes=" + from + "-" + (to - 1)))) {
                // A compatible store may ignore the condition.
                if (!bare(version).equals(bare(body.response().eTag()))) {
                    throw StoreFailure.changed();
                }
                return body.transferTo(out);
            }
        });
    }

    private static String bare(@Nullable String tag) {
        return String.valueOf(tag).replace("\"", "");
    }

    @Override
    public Page list(String prefix, String token) throws IOException {
        ListObjectsV2Response page = request(() -> client.listObjectsV2(list -> list.bucket(name)
                .prefix(prefix)
                .delimiter("/")
                // A key may have characters that XML cannot hold. The SDK decodes them.
                .encodingType(EncodingType.URL)
                .continuationToken(token.isEmpty() ? null : token)));
        return new Page(
                page.contents().stream()
                        .map(object -> new StoredObject(
                                object.key(),
                                object.size(),
                                object.eTag(),
                                object.lastModified(),
                                object.lastModified()))
                        .toList(),
                page.commonPrefixes().stream().map(CommonPrefix::prefix).toList(),
                Objects.requireNonNullElse(page.nextContinuationToken(), ""));
    }

    @Override
    public Upload begin(String key, String mark) throws IOException {
        String id = request(() -> client.createMultipartUpload(create -> create.bucket(name)
                        .key(key)
                        .contentType(ContentTypes.of(key))
                        .metadata(Map.of(MARK, mark)))
                .uploadId());
        return new Upload(key, id, mark);
    }

    @Override
    public String send(Upload upload, int part, Path content) throws IOException {
        String md5 = Base64.getEncoder().encodeToString(new DigestUtils("MD5").digest(content));
        return request(() -> client.uploadPart(
                        put -> put.bucket(name)
                                .key(upload.key())
                                .uploadId(upload.id())
                                .partNumber(part)
                                .contentMD5(md5),
                        RequestBody.fromFile(content))
                .eTag());
    }

    @Override
    public void complete(Upload upload, List<String> tags) throws IOException {
        request(() -> {
            try {
                return completeWith(upload, tags);
            } catch (S3Exception e) {
                // Under a KMS key, a part gets another tag if a vertex that was given up sends the same bytes again.
                List<String> latest = "InvalidPart".equals(e.awsErrorDetails().errorCode()) ? tagsOf(upload) : tags;
                if (latest.size() != tags.size() || latest.equals(tags)) {
                    throw e;
                }
                return completeWith(upload, latest);
            }
        });
    }

    /** Empty if they may not be listed. */
    private List<String> tagsOf(Upload upload) {
        try {
            return client
                    .listPartsPaginator(
                            list -> list.bucket(name).key(upload.key()).uploadId(upload.id()))
                    .parts()
                    .stream()
                    .map(Part::eTag)
                    .toList();
        } catch (S3Exception e) {
            if (e.statusCode() != FORBIDDEN) {
                throw e;
            }
            return List.of();
        }
    }

    private CompleteMultipartUploadResponse completeWith(Upload upload, List<String> tags) {
        List<CompletedPart> parts = IntStream.range(0, tags.size())
                .mapToObj(index -> CompletedPart.builder()
                        .partNumber(index + 1)
                        .eTag(tags.get(index))
                        .build())
                .toList();
        return client.completeMultipartUpload(complete ->
                complete.bucket(name).key(upload.key()).uploadId(upload.id()).multipartUpload(all -> all.parts(parts)));
    }

    @Override
    public boolean isResultOf(Upload upload) throws IOException {
        return head(upload.key())
                .filter(object -> object.metadata().containsValue(upload.mark()))
                .isPresent();
    }

    @Override
    public void abort(Upload upload) throws IOException {
        request(() -> client.abortMultipartUpload(
                abort -> abort.bucket(name).key(upload.key()).uploadId(upload.id())));
    }

    @Override
    public void delete(String key) throws IOException {
        request(() -> client.deleteObject(delete -> delete.bucket(name).key(key)));
    }

    private <T> T request(StoreClient.Request<T> request) throws StoreFailure {
        try {
            return request.make();
        } catch (S3Exception e) {
            String code = Objects.requireNonNullElse(e.awsErrorDetails().errorCode(), "");
            // The status does not always tell: a completion can fail after it has answered 200.
            throw switch (code) {
                case "NoSuchBucket" -> StoreFailure.noBucket("bucket", name);
                case "InternalError" -> StoreFailure.ofStatus(500, code);
                case "SlowDown", "ServiceUnavailable" -> StoreFailure.ofStatus(503, code);
                case "RequestTimeout", "IncompleteBody", "BadDigest" -> StoreFailure.cutShort();
                case "ExpiredToken", "InvalidToken" -> StoreFailure.ofStatus(403, code);
                case "InvalidObjectState" ->
                    StoreFailure.archived(
                            code,
                            "Restore it from Glacier with aws s3api restore-object, and run the job once that has finished.");
                case "InvalidPart" ->
                    StoreFailure.ofStatus(e.statusCode(), code)
                            .withFix(
                                    "If the store wants all parts to be equal, set part_mb under [stores] in tarn.toml.");
                default ->
                    e.statusCode() == FORBIDDEN
                            ? StoreFailure.ofStatus(FORBIDDEN, code).withFix(WHEN_DENIED)
                            : StoreFailure.ofStatus(e.statusCode(), code);
            };
        } catch (SdkException | IOException | UncheckedIOException e) {
            throw StoreFailure.ofConnection(e);
        }
    }
}
