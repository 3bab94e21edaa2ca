package dev.tarn.engine.commit;

import dev.tarn.connectors.output.RowSampler;
import dev.tarn.connectors.store.LocalStore;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.store.Location;
import dev.tarn.core.store.StoreFailure;
import dev.tarn.engine.segment.Concat;
import dev.tarn.engine.segment.Content;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** One output while it is staged. This process appends to it, or it adopts the file or the parts that vertices have written. */
public final class OutputFile {
    private final Staging staging;
    private final Bytes samples = new Bytes(0);
    private Optional<String> version = Optional.empty();
    private long bytes;
    private volatile boolean abandoned;

    OutputFile(Staging staging) {
        this.staging = staging;
    }

    Staging staging() {
        return staging;
    }

    public Location target() {
        return staging.target();
    }

    public synchronized long bytes() {
        return bytes;
    }

    public void append(Bytes content) {
        append(Content.of(content.array()), content.length());
    }

    public synchronized void append(Content content, long length) {
        if (length > 0) {
            writing(() -> staging.append(content, length));
            bytes += length;
        }
    }

    /** Takes a whole file from a folder that {@link Transaction#newSegmentFolder} has made. */
    public synchronized void adoptFile(Path written, long length) {
        writing(() -> ((StagedFile) staging).adopt(written, length));
        bytes = length;
    }

    /** Begins and records the upload of an output to a store, so that vertices can send its parts. */
    public synchronized Concat.Parts shareUpload() {
        return giving(((StagedUpload) staging)::share);
    }

    /** Takes the tags of all the parts. */
    public synchronized void adoptParts(List<String> tags, long length) {
        writing(() -> ((StagedUpload) staging).adopt(tags));
        bytes = length;
    }

    /** Takes back all that it has been given. An upload must have been left to vertices. */
    public synchronized void restart() {
        writing(staging::restart);
        bytes = 0;
    }

    /** They must come in the order of the file. */
    public synchronized void addSample(Bytes sample) {
        if (!RowSampler.isEnough(samples)) {
            samples.append(sample);
        }
    }

    /** None unless its sink was sampled. */
    public synchronized List<List<@Nullable String>> firstRows() {
        return RowSampler.rowsOf(samples);
    }

    /** That of a local file once it is flushed, which the rename that publishes it leaves as it is. */
    public synchronized Optional<String> version() {
        return version;
    }

    /** Closes its file until that is next needed, since there may be more than a process can have open. */
    public synchronized void rest() {
        writing(staging::rest);
    }

    synchronized void flush() {
        writing(() -> {
            staging.flush();
            if (staging instanceof StagedFile file) {
                version = Optional.of(new LocalStore()
                        .describe("", file.rename().from().toString())
                        .version());
            }
        });
    }

    synchronized void prepareTarget() {
        writing(staging::prepareTarget);
    }

    synchronized void abandon() {
        abandoned = true;
        try {
            staging.abandon();
        } catch (IOException e) {
            // Either it was flushed and published, or it is about to be deleted.
        }
    }

    private void writing(IORunnable action) {
        var unused = giving(() -> {
            action.run();
            return action;
        });
    }

    private <T> T giving(IOSupplier<T> action) {
        // The threads of an abandoned job may still run.
        if (abandoned) {
            throw new CancellationException();
        }
        try {
            return action.get();
        } catch (IOException e) {
            throw failure(target(), e);
        }
    }

    public static JobFailure failure(Location target, IOException cause) {
        return StoreFailure.explain(
                "write " + target,
                cause,
                target instanceof Location.Local
                        ? "Check that the folder may be written to and that its disk has room."
                        : "Check that the disk of --spill has room.");
    }
}
