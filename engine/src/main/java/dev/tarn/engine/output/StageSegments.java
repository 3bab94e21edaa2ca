package dev.tarn.engine.output;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.engine.host.Attempt;
import dev.tarn.engine.host.Delivery;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.Replay;
import dev.tarn.engine.host.SegmentsLost;
import dev.tarn.engine.host.Shuffle;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.engine.host.StartOver;
import dev.tarn.engine.segment.AttemptWriter;
import dev.tarn.engine.segment.FileSpan;
import dev.tarn.engine.segment.Manifest;
import dev.tarn.engine.segment.Placement;
import dev.tarn.engine.segment.Placements;
import dev.tarn.engine.segment.Segment;
import dev.tarn.planner.physical.Repeatability;
import dev.tarn.planner.physical.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a stage, and holds the manifests of the attempts that counted. It can run again those whose segments are lost. */
public final class StageSegments {
    private final Host host;
    private final StageLedger ledger;
    private final Map<Integer, RejectsFile> rejects;
    private final Map<Integer, Placement> rejectsPlacements;
    private final SortedMap<Integer, Accepted> accepted = new TreeMap<>();
    private @Nullable Placement output;
    private int nextPosition;

    private record Accepted(Attempt attempt, long rows, Manifest manifest) {
        Accepted(Attempt attempt, AttemptWriter.Outcome outcome) {
            this(attempt, outcome.result().rowsWritten(), outcome.manifest());
        }

        List<String> paths() {
            return manifest.segments().stream().map(Segment::path).toList();
        }
    }

    /** Is told of segments in the order of their rows. Each supplier gives its segment as it was last made. */
    interface Listener {
        void accept(int position, Supplier<Segment> segment);
    }

    /** {@code rejectsOf} gives the file that takes an extract's bad rows. */
    public StageSegments(Host host, StageLedger ledger, Function<Plan.Extract, Optional<RejectsFile>> rejectsOf) {
        this.host = host;
        this.ledger = ledger;
        rejects = new HashMap<>();
        List<Stage.Branch> branches = ledger.vertices().branches();
        for (int branch = 0; branch < branches.size(); branch++) {
            int index = branch;
            if (!ledger.stage().isSample() && branches.get(branch).source().plan() instanceof Plan.Extract extract) {
                rejectsOf.apply(extract).ifPresent(file -> rejects.put(index, file));
            }
        }
        rejectsPlacements = Map.copyOf(Maps.transformValues(rejects, RejectsFile::placement));
    }

    public StageLedger ledger() {
        return ledger;
    }

    /** For a stage that keeps its rows. */
    public Shuffle shuffle() {
        Shuffle rows = host.shuffle(ledger, delivery((position, segment) -> {}, BlockSink.DISCARD));
        passOnRejects();
        return rows;
    }

    void write(Placement placement, Listener listener) {
        output = placement;
        host.write(ledger, delivery(listener, BlockSink.DISCARD));
        passOnRejects();
    }

    /** Only for a host in this process. */
    void writeDirectly(BlockSink pieces) {
        host.write(ledger, delivery((position, segment) -> {}, pieces));
        passOnRejects();
    }

    private Delivery delivery(Listener listener, BlockSink direct) {
        var placements = new Placements(output, rejectsPlacements);
        return new Delivery(
                placements,
                (attempt, outcome) -> {
                    placements.check(outcome.manifest(), attempt.branch());
                    accepted.put(attempt.position(), new Accepted(attempt, outcome));
                    for (; accepted.containsKey(nextPosition); nextPosition++) {
                        announce(nextPosition, listener);
                    }
                },
                direct);
    }

    private void announce(int position, Listener listener) {
        for (int index = 0; index < manifestAt(position).segments().size(); index++) {
            int number = index;
            Supplier<Segment> segment = () -> manifestAt(position).segments().get(number);
            ledger.discountSamples(segment.get().sample().length());
            listener.accept(position, segment);
        }
    }

    private Manifest manifestAt(int position) {
        return requireNonNull(accepted.get(position)).manifest();
    }

    private void passOnRejects() {
        Set.copyOf(rejects.values()).forEach(file -> file.add(this));
    }

    /** In the order of the stage's input. */
    List<FileSpan> rejectsFor(RejectsFile file) {
        List<FileSpan> spans = new ArrayList<>();
        accepted.forEach((position, one) -> {
            FileSpan.Stored blocks = one.manifest().rejects();
            if (blocks != null && file.equals(rejects.get(one.attempt().branch()))) {
                spans.add(new FileSpan.Rejects(blocks, ledger.linesBefore(position)));
            }
        });
        return spans;
    }

    /** Throws {@link StartOver} if the new segments might not fit what has been counted and staged. */
    void remakeOutput(SegmentsLost lost) {
        List<Attempt> attempts = attemptsWith(
                manifest -> manifest.segments().stream().map(Segment::stored).anyMatch(lost::includes));
        replay(attempts, new Placements(output, Map.of()), (before, again) -> {
            if (again.rows() != before.rows() || !again.paths().equals(before.paths())) {
                throw startOver();
            }
            return new Manifest(again.manifest().segments(), before.manifest().rejects());
        });
    }

    /** The same for bad rows. */
    void remakeRejects(SegmentsLost lost) {
        List<Attempt> attempts =
                attemptsWith(manifest -> manifest.rejects() != null && lost.includes(manifest.rejects()));
        replay(
                attempts,
                new Placements(null, rejectsPlacements),
                (before, again) -> new Manifest(
                        before.manifest().segments(), again.manifest().rejects()));
    }

    private List<Attempt> attemptsWith(Predicate<Manifest> test) {
        return accepted.values().stream()
                .filter(one -> test.test(one.manifest()))
                .map(Accepted::attempt)
                .toList();
    }

    private void replay(List<Attempt> attempts, Placements placements, BiFunction<Accepted, Accepted, Manifest> merge) {
        if (attempts.isEmpty()) {
            return;
        }
        // Good rows and bad ones must be those of one reading. Nothing else has seen an output's rows.
        if (!rejects.isEmpty() && !Repeatability.isRepeatable(ledger.vertices())) {
            throw startOver();
        }
        host.write(new Replay(ledger, attempts), new Delivery(placements, (attempt, outcome) -> {
            placements.check(outcome.manifest(), attempt.branch());
            Accepted before = requireNonNull(accepted.get(attempt.position()));
            Manifest merged = merge.apply(before, new Accepted(attempt, outcome));
            accepted.put(attempt.position(), new Accepted(attempt, before.rows(), merged));
        }));
    }

    StartOver startOver() {
        return new StartOver(ledger.stage().name());
    }
}
