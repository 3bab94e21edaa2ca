package dev.tarn.engine.files;

import dev.tarn.engine.config.Locations;
import dev.tarn.executor.output.PathValues;
import dev.tarn.executor.plan.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A file, a folder, or a place inside a zip archive. */
public sealed interface Place {
    /** The path on disk: of the archive, for a place inside one. */
    Path path();

    String name();

    /** In the order of their names. */
    List<Place> children() throws IOException;

    /** Whether it has content of its own, which an archive has not. */
    boolean isFile();

    default boolean isArchive() {
        return false;
    }

    /** Follows the path into an archive if it leads through one. Empty if nothing is there. */
    static Optional<Place> at(Path path) throws IOException {
        Path existing = Locations.nearestExisting(path);
        Optional<Place> place = Optional.of(new OnDisk(existing));
        for (int depth = existing.getNameCount(); depth < path.getNameCount() && place.isPresent(); depth++) {
            String name = path.getName(depth).toString();
            place = Files.isDirectory(existing)
                    ? Optional.empty()
                    : place.orElseThrow().children().stream()
                            .filter(child -> child.name().equals(name))
                            .findFirst();
        }
        return place;
    }

    /** Tools leave markers and checksums under such names, so only a pattern that spells the prefix means them. */
    static boolean isHidden(String name) {
        return name.startsWith(".")
                || (name.startsWith("_") && !name.startsWith(PathValues.NULL) && !name.startsWith(PathValues.EMPTY));
    }

    static boolean isArchiveName(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".zip");
    }

    record OnDisk(Path path) implements Place {
        @Override
        public String name() {
            return String.valueOf(path.getFileName());
        }

        @Override
        public boolean isFile() {
            return Files.isRegularFile(path) && !isArchiveName(name());
        }

        @Override
        public boolean isArchive() {
            return isArchiveName(name()) && Files.isRegularFile(path);
        }

        @Override
        public List<Place> children() throws IOException {
            if (!Files.isDirectory(path)) {
                return isArchive() ? ZipIndex.read(path) : List.of();
            }
            try (Stream<Path> entries = Files.list(path)) {
                return entries.sorted().<Place>map(OnDisk::new).toList();
            }
        }
    }

    record ZipFolder(Path path, String name, List<Place> children) implements Place {
        @Override
        public boolean isFile() {
            return false;
        }
    }

    record ZipEntry(Path path, String name, InputFile.Entry entry, long storedBytes, boolean encrypted)
            implements Place {
        @Override
        public List<Place> children() {
            return List.of();
        }

        @Override
        public boolean isFile() {
            return true;
        }
    }
}
