package dev.tarn.connectors.google;

import com.google.api.client.http.HttpResponseException;
import com.google.auth.Retryable;
import com.google.cloud.BaseServiceException;
import com.google.cloud.ReadChannel;
import com.google.cloud.storage.Blob;
import com.google.cloud.storage.BlobId;
import com.google.cloud.storage.MultipartUploadClient;
import com.google.cloud.storage.RequestBody;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.Storage.BlobGetOption;
import com.google.cloud.storage.Storage.BlobListOption;
import com.google.cloud.storage.Storage.BlobSourceOption;
import com.google.cloud.storage.multipartupload.model.AbortMultipartUploadRequest;
import com.google.cloud.storage.multipartupload.model.CompleteMultipartUploadRequest;
import com.google.cloud.storage.multipartupload.model.CompletedMultipartUpload;
import com.google.cloud.storage.multipartupload.model.CompletedPart;
import com.google.cloud.storage.multipartupload.model.CreateMultipartUploadRequest;
import com.google.cloud.storage.multipartupload.model.UploadPartRequest;
import dev.tarn.connectors.store.ContentTypes;
import dev.tarn.connectors.store.StoreClient;
import dev.tarn.core.store.ObjectStore;
import dev.tarn.core.store.PartSizes;
import dev.tarn.core.store.StoreFailure;
import dev.tarn.core.store.StoredObject;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A version is a generation. An output is a multipart upload of the XML API: a resumable one takes its parts only one
 * at a time, and its address is a secret, which a commit record must not hold.
 */
record GoogleBucket(
        Storage storage, MultipartUploadClient uploads, String name, String address, Optional<String> billingProject)
        implements ObjectStore {
    private static final PartSizes PARTS = new PartSizes(10_000, 5L << 30);

    @Override
    public Optional<StoredObject> find(String key) throws IOException {
        Optional<StoredObject> object = blob(key).map(GoogleBucket::object);
        if (object.isEmpty()) {
            // The SDK gives null for a missing bucket too.
            page(BlobListOption.prefix(key), BlobListOption.pageSize(1));
        }
        return object;
    }

    private Optional<Blob> blob(String key) throws IOException {
        return request(() -> Optional.ofNullable(
                storage.get(name, key, billed(BlobGetOption::userProject).toArray(BlobGetOption[]::new))));
    }

    private static StoredObject object(Blob blob) {
        return new StoredObject(
                blob.getName(),
                blob.getSize(),
                blob.getGeneration().toString(),
                blob.getCreateTimeOffsetDateTime().toInstant(),
                blob.getUpdateTimeOffsetDateTime().toInstant());
    }

    @Override
    public void read(String key, String version, long from, long to, OutputStream out) throws IOException {
        request(() -> {
            // Otherwise an object with a Content-Encoding is unpacked on the way, and its ranges are ignored.
            try (ReadChannel content = storage.reader(
                    BlobId.of(/* bucket= */ name, /* name= */ key),
                    Stream.concat(
                                    billed(BlobSourceOption::userProject),
                                    Stream.of(
                                            BlobSourceOption.generationMatch(Long.parseLong(version)),
                                            BlobSourceOption.shouldReturnRawInputStream(true)))
                            .toArray(BlobSourceOption[]::new))) {
                content.setChunkSize(0);
                content.seek(from);
                return Channels.newInputStream(content.limit(to)).transferTo(out);
            }
        });
    }

    @Override
    public Page list(String prefix, String token) throws IOException {
        return page(Stream.concat(
                        Stream.of(BlobListOption.prefix(prefix), BlobListOption.currentDirectory()),
                        Stream.of(token).filter(given -> !given.isEmpty()).map(BlobListOption::pageToken))
                .toArray(BlobListOption[]::new));
    }

    private Page page(BlobListOption... options) throws IOException {
        var page = inBucket(() -> storage.list(
                name,
                Stream.concat(billed(BlobListOption::userProject), Stream.of(options))
                        .toArray(BlobListOption[]::new)));
        return new Page(
                page.streamValues()
                        .filter(blob -> !blob.isDirectory())
                        .map(GoogleBucket::object)
                        .toList(),
                page.streamValues().filter(Blob::isDirectory).map(Blob::getName).toList(),
                Objects.requireNonNullElse(page.getNextPageToken(), ""));
    }

    @Override
    public PartSizes partSizes() {
        return PARTS;
    }

    @Override
    public Upload begin(String key, String mark) throws IOException {
        var create = CreateMultipartUploadRequest.builder()
                .bucket(name)
                .userProject(billingProject.orElse(null))
                .key(key)
                .contentType(ContentTypes.of(key))
                .metadata(Map.of(MARK, mark))
                .build();
        return new Upload(
                key, inBucket(() -> uploads.createMultipartUpload(create)).uploadId(), mark);
    }

    @Override
    public String send(Upload upload, int part, Path content) throws IOException {
        var put = UploadPartRequest.builder()
                .bucket(name)
                .userProject(billingProject.orElse(null))
                .key(upload.key())
                .uploadId(upload.id())
                .partNumber(part)
                .build();
        RequestBody body = RequestBody.of(content);
        return request(() -> uploads.uploadPart(put, body)).eTag();
    }

    @Override
    public void complete(Upload upload, List<String> tags) throws IOException {
        List<CompletedPart> parts = IntStream.range(0, tags.size())
                .mapToObj(index -> CompletedPart.builder()
                        .partNumber(index + 1)
                        .eTag(tags.get(index))
                        .build())
                .toList();
        request(() -> uploads.completeMultipartUpload(CompleteMultipartUploadRequest.builder()
                .bucket(name)
                .userProject(billingProject.orElse(null))
                .key(upload.key())
                .uploadId(upload.id())
                .multipartUpload(CompletedMultipartUpload.builder().parts(parts).build())
                .build()));
    }

    @Override
    public boolean isResultOf(Upload upload) throws IOException {
        return blob(upload.key())
                .map(Blob::getMetadata)
                .filter(metadata -> metadata.containsValue(upload.mark()))
                .isPresent();
    }

    @Override
    public void abort(Upload upload) throws IOException {
        request(() -> uploads.abortMultipartUpload(AbortMultipartUploadRequest.builder()
                .bucket(name)
                .userProject(billingProject.orElse(null))
                .key(upload.key())
                .uploadId(upload.id())
                .build()));
    }

    @Override
    public void delete(String key) throws IOException {
        request(() ->
                storage.delete(name, key, billed(BlobSourceOption::userProject).toArray(BlobSourceOption[]::new)));
    }

    private <T> Stream<T> billed(Function<String, T> userProject) {
        return billingProject.map(userProject).stream();
    }

    /** For a request that needs nothing to exist but the bucket. */
    private <T> T inBucket(StoreClient.Request<T> request) throws IOException {
        return StoreFailure.unlessGone(() -> request(request)).orElseThrow(() -> StoreFailure.noBucket("bucket", name));
    }

    private static <T> T request(StoreClient.Request<T> request) throws StoreFailure {
        try {
            return request.make();
        } catch (BaseServiceException | IOException e) {
            for (Throwable cause : ExceptionUtils.getThrowableList(e)) {
                if (cause instanceof Retryable login && !login.isRetryable()) {
                    throw GoogleClients.noCredentials();
                }
                if (cause instanceof HttpResponseException answer) {
                    throw ofAnswer(answer.getStatusCode(), answer.getMessage());
                }
            }
            BaseServiceException answer = ExceptionUtils.throwableOfType(e, BaseServiceException.class);
            throw answer != null && answer.getCode() > 0
                    ? ofAnswer(answer.getCode(), answer.getMessage())
                    : StoreFailure.ofConnection(e);
        }
    }

    /** The JSON API has no code of its own for a missing billing project. */
    private static StoreFailure ofAnswer(int status, @Nullable String message) {
        StoreFailure failure = StoreFailure.ofStatus(status, null);
        return String.valueOf(message).toLowerCase(Locale.ROOT).contains("requester pays")
                ? failure.withFix("It is a requester-pays bucket. Set billing_project under [stores] in tarn.toml.")
                : failure;
    }
}
