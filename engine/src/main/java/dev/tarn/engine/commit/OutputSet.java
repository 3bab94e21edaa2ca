package dev.tarn.engine.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.connectors.output.FileFrame;
import dev.tarn.connectors.output.Layouts;
import dev.tarn.connectors.output.Piece;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.PathPiece;
import dev.tarn.core.format.Layout;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.store.Location;
import dev.tarn.executor.expr.ExpressionCompiler;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The files of a partitioned output, each staged when its first rows come. One thread at a time may add rows. */
public final class OutputSet {
    private static final int LONGEST_NAME_BYTES = 255;

    /** Each takes memory until the commit. */
    private static final int MOST_FILES = 50_000;

    private final Function<Location, OutputFile> newFile;
    private final Location start;
    private final Sink.Parts sink;
    private final Layout layout;
    private final Map<Location, OutputFile> files = new LinkedHashMap<>();
    private final Set<NumberedParts> numbered = new HashSet<>();

    private final long fullBytes;
    private long bytesOfFullFiles;

    public OutputSet(Function<Location, OutputFile> newFile, Location start, Sink.Parts sink) {
        this(target -> newFile.apply(checkedLength(target)), start, sink, Long.MAX_VALUE);
    }

    /**
     * For files that {@code newFile} names by itself, so that a target only tells them apart. One that has reached
     * {@code fullBytes} takes no more pieces, and {@code newFile} is asked for its target again.
     */
    public OutputSet(Function<Location, OutputFile> newFile, Location start, Sink.Parts sink, long fullBytes) {
        this.fullBytes = fullBytes;
        this.newFile = newFile;
        this.start = start;
        this.sink = sink;
        layout = Layouts.of(sink.file(), ExpressionCompiler::instancesOf);
    }

    /** Adds a piece from the vertex at a position. Positions must come in order. */
    public void append(int position, Piece piece) {
        Location target = target(position, piece.path());
        OutputFile last = files.get(target);
        if (last != null && last.bytes() >= fullBytes) {
            end(last);
            bytesOfFullFiles += last.bytes();
            files.remove(target);
        }
        OutputFile file = files.computeIfAbsent(target, this::stage);
        file.append(piece);
        // There may be more files than a process can have open.
        file.rest();
    }

    /** With no rows and no values in the path, it writes an empty part, so that an earlier run's do not pass for this one's. */
    public void end() {
        if (files.isEmpty() && sink.path().stream().noneMatch(PathPiece::isValue)) {
            files.computeIfAbsent(
                    target(0, sink.path().stream().map(PathPiece::text).collect(Collectors.joining())), this::stage);
        }
        files.values().forEach(OutputSet::end);
    }

    private static void end(OutputFile file) {
        file.end();
        file.rest();
    }

    private Location target(int position, String relativePath) {
        int number = relativePath.indexOf(PathPiece.PART_NUMBER);
        if (number < 0) {
            return start.resolve(relativePath);
        }
        int name = relativePath.lastIndexOf('/') + 1;
        var parts = new NumberedParts(
                start.resolve(relativePath.substring(0, name)),
                relativePath.substring(name, number),
                relativePath.substring(number + 1));
        numbered.add(parts);
        return parts.folder().resolve(parts.name(position));
    }

    private OutputFile stage(Location target) {
        if (files.size() == MOST_FILES) {
            throw JobFailure.user(
                    "An output under " + start + " has more than " + MOST_FILES + " files.",
                    "Partition by a coarser value.");
        }
        OutputFile file = newFile.apply(target);
        file.begin(new FileFrame(layout, target.name()));
        return file;
    }

    private static Location checkedLength(Location target) {
        for (String name : target.text().split("/", -1)) {
            if (name.getBytes(UTF_8).length > LONGEST_NAME_BYTES) {
                throw JobFailure.user(
                        "The name " + Excerpts.quote(name) + " in an output's path is longer than " + LONGEST_NAME_BYTES
                                + " bytes.",
                        "Partition by a shorter value.");
            }
        }
        return target;
    }

    /** In the order in which they got their first rows. */
    public Map<Location, OutputFile> files() {
        return Collections.unmodifiableMap(files);
    }

    public List<String> locations() {
        return files.keySet().stream().map(Location::text).sorted().toList();
    }

    public long bytes() {
        return bytesOfFullFiles
                + files.values().stream().mapToLong(OutputFile::bytes).sum();
    }

    Set<Location> targets() {
        return files.keySet();
    }

    Set<Location> folders() {
        return files.keySet().stream().map(OutputSet::folderOf).collect(Collectors.toSet());
    }

    static Location folderOf(Location file) {
        return file instanceof Location.Remote object
                ? new Location.Remote(
                        object.store(), object.key().substring(0, object.key().lastIndexOf('/') + 1))
                : new Location.Local(((Location.Local) file).path().resolveSibling(""));
    }

    Set<NumberedParts> numbered() {
        return numbered;
    }
}
