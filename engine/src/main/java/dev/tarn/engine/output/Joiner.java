package dev.tarn.engine.output;

import com.google.common.collect.MoreCollectors;
import dev.tarn.core.store.Concurrently;
import dev.tarn.core.store.Location;
import dev.tarn.engine.commit.Folders;
import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.commit.Transaction;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.SegmentsLost;
import dev.tarn.engine.segment.FileSpan;
import dev.tarn.engine.segment.KeptSegments;
import dev.tarn.engine.segment.Placement;
import dev.tarn.engine.segment.RejectsDigest;
import dev.tarn.engine.segment.SpanCopier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * Decides where an output's segments go, and has them joined.
 *
 * @param scratch the job's own
 */
public record Joiner(Host host, Transaction transaction, Path scratch) {
    private static final int MOST_LOSSES = 5;

    /** Segments, and the files that are made of them. */
    interface Source {
        /** As they are now. */
        Map<OutputFile, List<FileSpan>> files();

        /** With {@code isLast}, it must give up. */
        void remake(SegmentsLost lost, boolean isLast);
    }

    boolean isLocal() {
        return host.machines().isEmpty();
    }

    /** A new folder on the disk that the target is on, so that a rename can make a segment its file. */
    String folderBeside(Path near, Location target) {
        return transaction.newSegmentFolder(near, target).toString();
    }

    /** For segments that go on to a store or to this process. */
    String scratchFolder() {
        return isLocal() ? scratch.toString() : Placement.KEPT;
    }

    String folderFor(OutputFile file) {
        return file.target() instanceof Location.Local local
                ? folderBeside(local.path().resolveSibling(""), local)
                : scratchFolder();
    }

    /** Frees the room of the segments early, with those of the attempts that did not count. */
    void tidy(Placement placement) {
        if (!placement.folder().equals(scratchFolder())) {
            // The transaction tries again when it ends.
            IOUtils.closeQuietly(() -> Folders.delete(Path.of(placement.folder())));
        }
    }

    /**
     * Fills files that are still empty.
     *
     * @param here whether the rows must end in this process
     * @return the digest of the first
     */
    RejectsDigest join(Placement placement, Source source, boolean here) {
        for (int losses = 0; ; losses++) {
            Map<OutputFile, List<FileSpan>> files = source.files();
            try {
                return here || isLocal() ? copy(files) : concatenate(placement, files);
            } catch (SegmentsLost lost) {
                source.remake(lost, losses == MOST_LOSSES);
                files.keySet().forEach(OutputFile::restart);
            }
        }
    }

    private RejectsDigest copy(Map<OutputFile, List<FileSpan>> files) {
        Map.Entry<OutputFile, List<FileSpan>> only = files.entrySet().stream().collect(MoreCollectors.onlyElement());
        OutputFile file = only.getKey();
        List<FileSpan.Stored> ranges = FileSpan.keptAmong(only.getValue());
        try (KeptSegments kept = ranges.isEmpty()
                ? KeptSegments.NONE
                : host.machines().orElseThrow().fetch(ranges, scratch)) {
            return SpanCopier.copy(only.getValue(), kept, file::append).digest();
        } catch (IOException e) {
            throw OutputFile.failure(file.target(), e);
        }
    }

    private RejectsDigest concatenate(Placement placement, Map<OutputFile, List<FileSpan>> files) {
        List<OutputFile> uploads = files.keySet().stream()
                .filter(file -> file.target() instanceof Location.Remote)
                .toList();
        Uncheck.run(() -> Concurrently.forEach(uploads, OutputFile::shareUpload));
        var plan = new ConcatPlan(placement, host.capacity().tuning().splitBytes());
        files.forEach(plan::add);
        return plan.adopt(host.machines().orElseThrow().concatenate(plan.vertices()));
    }
}
