package dev.tarn.engine.segment;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.result.VertexResult;
import dev.tarn.core.spill.BlockSink;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Gives one attempt at a vertex the sinks that write its segments.
 *
 * @param machine empty in the job's own process
 */
public record AttemptWriter(
        Placements placements, Sink sink, int position, int branch, Optional<RemoteMachine> machine) {

    public interface Work {
        VertexResult run(BlockSink output, BlockSink rejects);
    }

    /** The manifest is empty if the attempt has failed. */
    public record Outcome(VertexResult result, Manifest manifest) {}

    /** {@code rows} takes the vertex's blocks if its output has no placement. */
    public Outcome run(BlockSink rows, Work vertex) {
        Optional<SegmentWriter> output;
        Optional<RejectsWriter> rejects;
        try {
            output = folderOf(placements.output())
                    .map(folder -> new SegmentWriter(folder, ((Sink.Output) sink).file(), position));
            rejects = folderOf(placements.rejects().get(branch)).map(RejectsWriter::new);
        } catch (JobFailure unseen) {
            return new Outcome(VertexResult.failed(unseen.problem()), Manifest.NONE);
        }
        try {
            VertexResult result = vertex.run(
                    output.isPresent() ? output.get() : rows, rejects.isPresent() ? rejects.get() : BlockSink.DISCARD);
            return result.problem() == null ? finish(result, output, rejects) : new Outcome(result, Manifest.NONE);
        } finally {
            output.ifPresent(IOUtils::closeQuietly);
            rejects.ifPresent(IOUtils::closeQuietly);
        }
    }

    private Optional<SegmentFolder> folderOf(@Nullable Placement placement) {
        return Optional.ofNullable(placement).map(given -> SegmentFolder.open(given, machine));
    }

    private static Outcome finish(
            VertexResult result, Optional<SegmentWriter> output, Optional<RejectsWriter> rejects) {
        try {
            return new Outcome(
                    result,
                    new Manifest(
                            output.map(SegmentWriter::finish).orElse(List.of()),
                            rejects.map(RejectsWriter::finish).orElse(null)));
        } catch (JobFailure failure) {
            return new Outcome(result.failedInSink(failure.problem()), Manifest.NONE);
        }
    }
}
