package dev.tarn.engine.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.PathPiece;
import dev.tarn.core.store.Location;
import dev.tarn.engine.segment.Placement;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The files of a partitioned output, each staged when its first rows come. One thread at a time may add to them. */
public final class OutputSet {
    private static final int LONGEST_NAME_BYTES = 255;

    private final Function<Location, OutputFile> newFile;
    private final Location start;
    private final Map<Location, OutputFile> files = new LinkedHashMap<>();
    private final Set<NumberedParts> numbered = new HashSet<>();

    OutputSet(Function<Location, OutputFile> newFile, Location start) {
        this.newFile = newFile;
        this.start = start;
    }

    /** The file that the vertex at a position means by a path. */
    public OutputFile fileOf(int position, String relativePath) {
        return files.computeIfAbsent(target(position, relativePath), target -> {
            Placement.checkRoom(files.size(), start.toString());
            return newFile.apply(checkedLength(target));
        });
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
        return files.values().stream().mapToLong(OutputFile::bytes).sum();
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
