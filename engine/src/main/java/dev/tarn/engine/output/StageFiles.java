package dev.tarn.engine.output;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.tarn.connectors.output.FileFrame;
import dev.tarn.connectors.output.Layouts;
import dev.tarn.connectors.output.Piece;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.PathPiece;
import dev.tarn.core.format.Layout;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.store.Location;
import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.commit.OutputSet;
import dev.tarn.engine.host.SegmentsLost;
import dev.tarn.engine.segment.Content;
import dev.tarn.engine.segment.FileSpan;
import dev.tarn.engine.segment.Placement;
import dev.tarn.engine.segment.Segment;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.planner.physical.StageVertices;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Has one stage write an output, and makes its files. */
public final class StageFiles {
    private final Joiner joiner;
    private final StageSegments stage;
    private final Sink.Output sink;
    private final Layout layout;
    private final Map<OutputFile, Assembly> assemblies = new LinkedHashMap<>();
    private @Nullable Assembly latest;

    /** Says which file so many bytes are for, that the vertex at a position wrote under a path. Positions come in order. */
    public interface Router {
        OutputFile fileOf(int position, String path, long bytes);
    }

    public StageFiles(Joiner joiner, StageSegments stage) {
        this.joiner = joiner;
        this.stage = stage;
        sink = (Sink.Output) stage.ledger().stage().sink();
        layout = blaming(() -> Layouts.of(sink.file(), ExpressionCompiler::instancesOf));
    }

    private <T> T blaming(Supplier<T> work) {
        return JobFailure.blaming(stage.ledger().stage().site(), work);
    }

    /** Fills a file that the job's own process will read, and that other machines therefore need not see. */
    public void gather(OutputFile file, String name) {
        fill(file, name, true);
    }

    /** Fills one named file. */
    public void write(OutputFile file, String name) {
        fill(file, name, false);
    }

    private void fill(OutputFile file, String name, boolean here) {
        StageVertices vertices = stage.ledger().vertices();
        // A split that may have guessed its start wrong is always one of several in order.
        if (joiner.isLocal() && !vertices.isOrdered()) {
            appendDirectly(file, name);
            return;
        }
        boolean whole = !here && file.target() instanceof Location.Local && vertices.count() == 1;
        String folder = here ? joiner.scratchFolder() : blaming(() -> joiner.folderFor(file));
        run(
                new Placement(folder, file.target().toString(), name, whole, Long.MAX_VALUE),
                (position, path, bytes) -> file,
                Optional.of(""),
                here);
    }

    /** Where every attempt counts and any order will do, the vertices share one segment, which is the file. */
    private void appendDirectly(OutputFile file, String name) {
        FileFrame frame = blaming(() -> {
            var around = new FileFrame(layout, name);
            file.append(around.head());
            return around;
        });
        stage.writeDirectly((bucket, block, length) -> {
            Piece piece = Piece.of(block, length);
            stage.ledger().discountSamples(piece.sample().length());
            synchronized (frame) {
                file.append(Content.of(block), piece.summary().storedBytes());
                frame.add(piece.summary());
                file.addSample(piece.sample());
            }
        });
        JobFailure.blame(stage.ledger().stage().site(), () -> file.append(frame.tail()));
    }

    /** With no rows and no values in the path, it writes an empty part, so that an earlier run's do not pass for this one's. */
    public void write(Location start, OutputSet files) {
        List<PathPiece> path = ((Sink.Parts) sink).path();
        run(
                placementUnder(start, Long.MAX_VALUE),
                (position, relative, bytes) -> files.fileOf(position, relative),
                path.stream().anyMatch(PathPiece::isValue)
                        ? Optional.empty()
                        : Optional.of(path.stream().map(PathPiece::text).collect(Collectors.joining())),
                false);
    }

    /** For files that the router names by itself. No segment grows much beyond {@code fullBytes}. */
    public void write(Location.Local folder, long fullBytes, Router router) {
        run(placementUnder(folder, fullBytes), router, Optional.empty(), false);
    }

    private Placement placementUnder(Location start, long fullBytes) {
        String folder = start instanceof Location.Local local
                ? blaming(() -> joiner.folderBeside(local.path(), start))
                : joiner.scratchFolder();
        return new Placement(folder, start.toString(), "", start instanceof Location.Local, fullBytes);
    }

    private void run(Placement placement, Router router, Optional<String> pathIfEmpty, boolean here) {
        stage.write(placement, (position, segment) -> {
            Segment first = segment.get();
            add(
                    assemblyOf(
                            placement,
                            router,
                            position,
                            first.path(),
                            first.stored().length()),
                    segment);
        });
        long start = System.nanoTime();
        JobFailure.blame(stage.ledger().stage().site(), () -> {
            if (assemblies.isEmpty()) {
                pathIfEmpty.ifPresent(path -> assemblyOf(placement, router, 0, path, 0));
            }
            end(placement, here);
        });
        joiner.tidy(placement);
        stage.ledger().addAcceptingNanos(System.nanoTime() - start);
    }

    private Assembly assemblyOf(Placement placement, Router router, int position, String path, long bytes) {
        return assemblies.computeIfAbsent(
                router.fileOf(position, path, bytes),
                file -> new Assembly(
                        file, () -> new FileFrame(layout, placement.fileName(path, position)), placement.whole()));
    }

    private void add(Assembly assembly, Supplier<Segment> segment) {
        assembly.add(segment);
        if (joiner.isLocal()) {
            if (latest != null && !latest.equals(assembly)) {
                latest.file().rest();
            }
            latest = assembly;
            assembly.catchUp();
        }
    }

    private void end(Placement placement, boolean here) {
        Map<Boolean, List<Assembly>> byNeed = assemblies.values().stream()
                .collect(Collectors.partitioningBy(assembly -> !joiner.isLocal() && assembly.needsJoining()));
        List<Assembly> unjoined = requireNonNull(byNeed.get(true));
        if (!unjoined.isEmpty()) {
            joiner.join(placement, new Unjoined(unjoined, stage), here);
        }
        requireNonNull(byNeed.get(false)).forEach(Assembly::end);
        assemblies.values().forEach(Assembly::addSamples);
    }

    private record Unjoined(List<Assembly> assemblies, StageSegments stage) implements Joiner.Source {
        @Override
        public Map<OutputFile, List<FileSpan>> files() {
            return assemblies.stream().collect(ImmutableMap.toImmutableMap(Assembly::file, Assembly::spans));
        }

        @Override
        public void remake(SegmentsLost lost, boolean isLast) {
            if (isLast) {
                throw stage.startOver();
            }
            stage.remakeOutput(lost);
        }
    }
}
