package dev.tarn.engine.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.connectors.store.StoreClient;
import dev.tarn.core.store.Location;
import dev.tarn.core.store.StoreFailure;
import dev.tarn.engine.files.Places;
import dev.tarn.engine.segment.PartAppender;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What a job's uploads share: a scratch folder, a limit on the parts that are on their way, and its journal. */
final class Uploads implements AutoCloseable {

    /** In all three clouds. */
    private static final int LONGEST_KEY_BYTES = 1024;

    private final Places places;
    private final Journal journal;
    private PartAppender.@Nullable Window window;
    private @Nullable Scratch scratch;

    Uploads(Places places, Journal journal) {
        this.places = places;
        this.journal = journal;
    }

    StagedUpload stage(Location.Remote target) throws IOException {
        if (target.key().getBytes(UTF_8).length > LONGEST_KEY_BYTES) {
            throw StoreFailure.refused(
                    "its name is longer than " + LONGEST_KEY_BYTES + " bytes",
                    "Shorten the path, or the values in it.");
        }
        StoreClient client = places.stores().clientOf(target);
        if (window == null) {
            scratch = Scratch.create(places.spill());
            window = new PartAppender.Window(scratch.folder());
        }
        return new StagedUpload(target, client, this, window);
    }

    String mark() {
        return journal.job();
    }

    void record(RemoteStep.Begun upload) throws IOException {
        journal.record(upload);
    }

    @Override
    public void close() {
        if (scratch != null) {
            scratch.close();
        }
    }
}
