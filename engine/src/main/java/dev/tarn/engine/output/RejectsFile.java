package dev.tarn.engine.output;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.format.RejectedRows;
import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.host.SegmentsLost;
import dev.tarn.engine.segment.FileSpan;
import dev.tarn.engine.segment.Placement;
import dev.tarn.engine.segment.RejectsDigest;
import dev.tarn.planner.job.BoundScript;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/** The staged file that takes one extract's bad rows. They are joined once no more can come. */
public final class RejectsFile {
    private final BoundScript.Rejects target;
    private final Joiner joiner;
    private final OutputFile file;
    private final Placement placement;

    /** Those that have ended, by their numbers. */
    private final SortedMap<Integer, StageSegments> stages = new ConcurrentSkipListMap<>();

    private Optional<Problem> warning = Optional.empty();
    private volatile RejectsDigest digest = RejectsDigest.EMPTY;

    public RejectsFile(BoundScript.Rejects target, Joiner joiner) {
        this.target = target;
        this.joiner = joiner;
        file = joiner.transaction().stage(target.location());
        placement = new Placement(joiner.folderFor(file), target.location().toString(), "", false, Long.MAX_VALUE);
    }

    public OutputFile file() {
        return file;
    }

    Placement placement() {
        return placement;
    }

    void add(StageSegments stage) {
        stages.put(stage.ledger().stage().number(), stage);
    }

    /** If too many rows were rejected, it has the job's other work stopped, publishes this file alone and fails the job. */
    public void check(long rows, Runnable stopOtherWork) {
        String rejected =
                rows == 1 ? "1 bad row was rejected" : String.format(Locale.ROOT, "%,d bad rows were rejected", rows);
        String where = target.location() + " has the file, line and reason of each.";
        if (rows > target.most()) {
            // A host that has stopped runs no more vertices.
            join();
            stopOtherWork.run();
            joiner.transaction().commitOnly(file);
            throw JobFailure.user(rejected + ", but maxRejects is " + target.most() + ".", where);
        }
        if (rows > 0) {
            warning = Optional.of(Problem.user(rejected + ".", where));
        }
    }

    public void join() {
        var rows = new Rows(List.copyOf(stages.values()));
        if (rows.spans().isEmpty()) {
            file.append(Bytes.of(RejectedRows.HEADER));
        } else {
            digest = joiner.join(placement, rows, false);
        }
        joiner.tidy(placement);
    }

    private final class Rows implements Joiner.Source {
        private final List<StageSegments> sources;

        Rows(List<StageSegments> sources) {
            this.sources = sources;
        }

        List<FileSpan> spans() {
            return sources.stream()
                    .flatMap(stage -> stage.rejectsFor(RejectsFile.this).stream())
                    .toList();
        }

        @Override
        public Map<OutputFile, List<FileSpan>> files() {
            return Map.of(
                    file,
                    Stream.concat(Stream.of(new FileSpan.Literal(Bytes.of(RejectedRows.HEADER))), spans().stream())
                            .toList());
        }

        @Override
        public void remake(SegmentsLost lost, boolean isLast) {
            if (isLast) {
                throw sources.get(0).startOver();
            }
            sources.forEach(stage -> stage.remakeRejects(lost));
        }
    }

    /** Empty until it is joined. */
    public RejectsDigest digest() {
        return digest;
    }

    /** It names this file, so it is true only of a job that commits. */
    public Optional<Problem> warning() {
        return warning;
    }
}
