package dev.tarn.connectors.azure;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.azure.core.http.rest.PagedResponse;
import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.models.BlobErrorCode;
import com.azure.storage.blob.models.BlobHttpHeaders;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobItemProperties;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.BlobProperties;
import com.azure.storage.blob.models.BlobRange;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.BlobStorageException;
import com.azure.storage.blob.models.Block;
import com.azure.storage.blob.models.BlockListType;
import com.azure.storage.blob.models.DownloadRetryOptions;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.options.BlockBlobCommitBlockListOptions;
import com.azure.storage.blob.options.BlockBlobStageBlockOptions;
import com.azure.storage.blob.specialized.BlockBlobClient;
import dev.tarn.connectors.store.ContentTypes;
import dev.tarn.connectors.store.StoreClient;
import dev.tarn.core.store.ObjectStore;
import dev.tarn.core.store.PartSizes;
import dev.tarn.core.store.StoreFailure;
import dev.tarn.core.store.StoredObject;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** A version is an ETag, and an output is a list of blocks, which belong to their blob and not to an upload. */
record AzureContainer(BlobContainerClient client) implements ObjectStore {
    private static final PartSizes PARTS =
            new PartSizes(BlockBlobClient.MAX_BLOCKS, BlockBlobClient.MAX_STAGE_BLOCK_BYTES_LONG);
    private static final int PAGE_SIZE = 1000;

    @Override
    public String address() {
        return client.getBlobContainerUrl();
    }

    private BlockBlobClient blob(String key) {
        return client.getBlobClient(key).getBlockBlobClient();
    }

    @Override
    public Optional<StoredObject> find(String key) throws IOException {
        return properties(key)
                .filter(blob -> !isFolder(blob.getMetadata()))
                .map(blob -> object(
                        key, blob.getBlobSize(), blob.getETag(), blob.getCreationTime(), blob.getLastModified()));
    }

    private Optional<BlobProperties> properties(String key) throws IOException {
        return StoreFailure.unlessGone(() -> request(() -> blob(key).getProperties()));
    }

    /** Hadoop and Data Lake Storage keep an empty blob for each folder. */
    private static boolean isFolder(@Nullable Map<String, String> metadata) {
        return metadata != null && "true".equalsIgnoreCase(metadata.get("hdi_isfolder"));
    }

    private static StoredObject object(
            String key, long size, String tag, @Nullable OffsetDateTime created, OffsetDateTime modified) {
        return new StoredObject(
                key,
                size,
                '"' + tag.replace("\"", "") + '"',
                Objects.requireNonNullElse(created, modified).toInstant(),
                modified.toInstant());
    }

    @Override
    public void read(String key, String version, long from, long to, OutputStream out) throws IOException {
        request(() -> blob(key)
                .downloadStreamWithResponse(
                        out,
                        new BlobRange(from, to - from),
                        new DownloadRetryOptions().setMaxRetryRequests(0),
                        new BlobRequestConditions().setIfMatch(version),
                        /* getRangeContentMd5= */ false,
                        null,
                        Context.NONE));
    }

    @Override
    public Page list(String prefix, String token) throws IOException {
        var options = new ListBlobsOptions()
                .setPrefix(prefix)
                .setMaxResultsPerPage(PAGE_SIZE)
                .setDetails(new BlobListDetails().setRetrieveMetadata(true));
        PagedResponse<BlobItem> page = request(() -> {
            var items = client.listBlobsByHierarchy("/", options, null);
            return (token.isEmpty() ? items.iterableByPage() : items.iterableByPage(token))
                    .iterator()
                    .next();
        });
        List<StoredObject> objects = new ArrayList<>();
        List<String> folders = new ArrayList<>();
        for (BlobItem item : page.getValue()) {
            BlobItemProperties blob = item.getProperties();
            if (item.isPrefix()) {
                folders.add(item.getName());
            } else if (!isFolder(item.getMetadata())) {
                objects.add(object(
                        item.getName(),
                        blob.getContentLength(),
                        blob.getETag(),
                        blob.getCreationTime(),
                        blob.getLastModified()));
            }
        }
        return new Page(objects, folders, Objects.requireNonNullElse(page.getContinuationToken(), ""));
    }

    @Override
    public PartSizes partSizes() {
        return PARTS;
    }

    /** There is nothing to begin, so it tries a block that the commit leaves out. */
    @Override
    public Upload begin(String key, String mark) throws IOException {
        var upload = new Upload(key, mark, mark);
        stage(upload, new BlockBlobStageBlockOptions(blockId(upload, 0, new byte[0]), BinaryData.fromString("?")));
        return upload;
    }

    /**
     * The ids of a blob's blocks must all be as long, so these are as long as the UUIDs of the SDK's own uploads. Other bytes
     * get another id, so a vertex that was given up cannot replace a block that counts.
     */
    private static String blockId(Upload upload, int part, byte[] checksum) {
        String digest = DigestUtils.sha256Hex(upload.id() + HexFormat.of().formatHex(checksum));
        String id = String.format(Locale.ROOT, "%.31s%05d", digest, part);
        return Base64.getEncoder().encodeToString(id.getBytes(US_ASCII));
    }

    @Override
    public String send(Upload upload, int part, Path content) throws IOException {
        // A block cannot be empty, but a list of them can.
        if (Files.size(content) == 0) {
            return "";
        }
        byte[] md5 = new DigestUtils("MD5").digest(content);
        String id = blockId(upload, part, md5);
        stage(upload, new BlockBlobStageBlockOptions(id, BinaryData.fromFile(content)).setContentMd5(md5));
        return id;
    }

    private void stage(Upload upload, BlockBlobStageBlockOptions block) throws IOException {
        request(() -> blob(upload.key()).stageBlockWithResponse(block, null, Context.NONE));
    }

    private static List<String> blocks(List<String> tags) {
        return tags.stream().filter(tag -> !tag.isEmpty()).toList();
    }

    /** Credentials that may only write cannot ask. Blocks that are gone then show when the list is committed. */
    @Override
    public boolean holds(Upload upload, List<String> tags) throws IOException {
        return ifReadable(() ->
                        StoreFailure.unlessGone(
                                        () -> request(() -> blob(upload.key()).listBlocks(BlockListType.UNCOMMITTED)))
                                .stream()
                                .flatMap(list -> list.getUncommittedBlocks().stream())
                                .map(Block::getName)
                                .collect(Collectors.toSet()))
                .map(staged -> staged.containsAll(blocks(tags)))
                .orElse(true);
    }

    private static <T> Optional<T> ifReadable(StoreClient.Request<T> request) throws IOException {
        try {
            return Optional.of(request.make());
        } catch (StoreFailure failure) {
            if (failure.kind() != StoreFailure.Kind.DENIED) {
                throw failure;
            }
            return Optional.empty();
        }
    }

    @Override
    public void complete(Upload upload, List<String> tags) throws IOException {
        var list = new BlockBlobCommitBlockListOptions(blocks(tags))
                .setMetadata(Map.of(MARK, upload.mark()))
                .setHeaders(new BlobHttpHeaders().setContentType(ContentTypes.of(upload.key())));
        request(() -> blob(upload.key()).commitBlockListWithResponse(list, null, Context.NONE));
    }

    /** A list can be committed twice, so one that was refused is not the blob's, even if the blob may not be read. */
    @Override
    public boolean isResultOf(Upload upload) throws IOException {
        return ifReadable(() -> properties(upload.key()))
                .flatMap(blob -> blob)
                .filter(blob -> blob.getMetadata().containsValue(upload.mark()))
                .isPresent();
    }

    /** Azure drops the blocks after a week, or at the blob's next commit. The only other way is to rewrite the blob. */
    @Override
    public void abort(Upload upload) {}

    @Override
    public void delete(String key) throws IOException {
        request(() -> blob(key).deleteWithResponse(null, null, null, Context.NONE));
    }

    private <T> T request(StoreClient.Request<T> request) throws StoreFailure {
        try {
            return request.make();
        } catch (BlobStorageException e) {
            BlobErrorCode code = e.getErrorCode();
            if (BlobErrorCode.CONTAINER_NOT_FOUND.equals(code)) {
                throw StoreFailure.noBucket("container", client.getBlobContainerName());
            }
            if (BlobErrorCode.BLOB_ARCHIVED.equals(code) || BlobErrorCode.BLOB_BEING_REHYDRATED.equals(code)) {
                throw StoreFailure.archived(
                        String.valueOf(code),
                        "Rehydrate it with az storage blob set-tier, and run the job once that has finished.");
            }
            throw StoreFailure.ofStatus(
                    BlobErrorCode.INVALID_BLOCK_LIST.equals(code) ? 404 : e.getStatusCode(),
                    Objects.toString(code, ""));
        } catch (IOException | RuntimeException e) {
            // The SDK's reactive core wraps what goes wrong on the wire in exceptions of many kinds.
            throw StoreFailure.ofConnection(e);
        }
    }
}
