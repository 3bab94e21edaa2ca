package dev.tarn.engine.commit;

import static java.util.Objects.requireNonNull;

import dev.tarn.connectors.store.StoreClient;
import dev.tarn.core.store.Location;
import dev.tarn.core.store.ObjectStore;
import dev.tarn.core.store.StoreFailure;
import dev.tarn.engine.segment.Concat;
import dev.tarn.engine.segment.Content;
import dev.tarn.engine.segment.PartAppender;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An output in an upload that only the commit completes. Either this process sends all its parts, or vertices do. */
final class StagedUpload implements Staging {
    private final Location.Remote target;
    private final Uploads uploads;
    private final StoreClient client;
    private final ObjectStore bucket;
    private final PartAppender parts;
    private ObjectStore.@Nullable Upload upload;
    private List<String> tags = List.of();

    StagedUpload(Location.Remote target, StoreClient client, Uploads uploads, PartAppender.Window window)
            throws IOException {
        this.target = target;
        this.client = client;
        this.uploads = uploads;
        bucket = client.bucket();
        parts = new PartAppender(
                client, this::begin, bucket.partSizes(), 1, window, cause -> OutputFile.failure(target, cause));
    }

    @Override
    public Location target() {
        return target;
    }

    RemoteStep.Target address() {
        return new RemoteStep.Target(target, bucket.address());
    }

    /** Fails if the target may not be written. Otherwise the first part does this. */
    ObjectStore.Upload begin() throws IOException {
        if (upload == null) {
            upload = client.call(() -> bucket.begin(target.key(), uploads.mark()));
            uploads.record(new RemoteStep.Begun(address(), upload.id()));
        }
        return upload;
    }

    @Override
    public void append(Content content, long length) throws IOException {
        parts.append(content, length);
    }

    /** What a vertex needs to send its first parts. */
    Concat.Parts share() throws IOException {
        return new Concat.Parts(target.text(), begin(), bucket.partSizes(), 1);
    }

    void adopt(List<String> sentByVertices) {
        tags = sentByVertices;
    }

    /** A vertex that was given up may still send parts, so later ones go to a new upload. The commit aborts the old. */
    @Override
    public void restart() {
        upload = null;
        tags = List.of();
    }

    @Override
    public void rest() throws IOException {
        parts.rest();
    }

    @Override
    public void flush() throws IOException {
        if (tags.isEmpty()) {
            tags = parts.finish();
        }
    }

    @Override
    public void prepareTarget() throws IOException {
        if (!client.call(() -> bucket.holds(requireNonNull(upload), tags))) {
            throw StoreFailure.refused(
                    "another writer has replaced it, which discarded this job's blocks", "Run the job again.");
        }
    }

    RemoteStep completion() {
        return new RemoteStep.Complete(address(), requireNonNull(upload).id(), tags);
    }

    @Override
    public void abandon() throws IOException {
        parts.close();
    }
}
