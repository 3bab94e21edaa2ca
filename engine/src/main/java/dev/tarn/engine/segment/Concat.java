package dev.tarn.engine.segment;

import dev.tarn.core.store.ObjectStore;
import dev.tarn.core.store.PartSizes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file, or some parts of an upload, to be made of spans.
 *
 * @param placement whose folder takes the new file, unless there are parts
 */
public record Concat(
        Placement placement, List<FileSpan> spans, @Nullable Parts parts) {
    /** Of an upload that the job's own process has begun and recorded, so that it is aborted whichever machine dies. */
    public record Parts(String location, ObjectStore.Upload upload, PartSizes sizes, int first) {}

    public long bytes() {
        return spans.stream().mapToLong(FileSpan::length).sum();
    }
}
