package dev.tarn.engine.commit;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.store.Concurrently;
import dev.tarn.core.store.Disk;
import dev.tarn.core.store.Location;
import dev.tarn.engine.config.Fence;
import dev.tarn.engine.config.Locations;
import dev.tarn.engine.files.Places;
import dev.tarn.planner.files.OutputPattern;
import dev.tarn.planner.files.OutputStep;
import dev.tarn.planner.files.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The files that a job writes by a pattern, and how they stand to those that are there already. */
public record PatternOutput(Location start, OutputPattern pattern, OutputSet files, Fence fence, Places places) {
    /** What lies in a folder under names that start alike. */
    record Area(Location folder, String namePrefix) {}

    /**
     * Both may have files that the job writes anyway. The links in their folders' paths are followed.
     *
     * @param strangers those that readers would take together with the new files
     */
    record OlderFiles(List<Location> replaced, List<Location> strangers) {}

    private record Partition(Location folder, List<String> valuesInName) {}

    /** Where its commit may delete files, or must find none. */
    List<Area> areas() throws IOException {
        List<Area> areas = new ArrayList<>();
        if (pattern.overwrites()) {
            areas.add(new Area(real(start), pattern.firstPrefix()));
        }
        if (pattern.ownsFolders()) {
            for (Location folder : files.folders()) {
                areas.add(new Area(real(folder), ""));
            }
        }
        for (NumberedParts parts : files.numbered()) {
            areas.add(new Area(real(parts.folder()), parts.prefix()));
        }
        return areas;
    }

    /** The folder in which its commit takes turns with those of other homes, unless it changes nothing on disk. */
    Optional<Path> folderToLock() throws IOException {
        return start instanceof Location.Local local
                        && (!files.targets().isEmpty() || (pattern.overwrites() && Disk.isFolder(local.path())))
                ? Optional.of(Locations.real(local.path()))
                : Optional.empty();
    }

    OlderFiles olderFiles() throws IOException {
        var older = new OlderFiles(new ArrayList<>(), new ArrayList<>());
        if (pattern.ownsFolders() || !files.numbered().isEmpty()) {
            for (OlderFiles some : Concurrently.map(files.folders(), this::olderFilesIn)) {
                older.replaced().addAll(some.replaced());
                older.strangers().addAll(some.strangers());
            }
        }
        if (pattern.overwrites()) {
            Concurrently.map(matchingFolders(), this::dataFilesIn).forEach(older.replaced()::addAll);
        }
        return older;
    }

    private OlderFiles olderFilesIn(Location folder) throws IOException {
        var older = new OlderFiles(new ArrayList<>(), new ArrayList<>());
        for (Location file : filesIn(real(folder))) {
            String name = file.name();
            if (pattern.replaces() == OutputPattern.Replaces.NOTHING && pattern.isDataFile(name)) {
                throw JobFailure.user(
                        file + " has appeared since the job found its folder without data.",
                        "Give each table a folder of its own.");
            }
            if (NumberedParts.thatMayHave(folder, name).anyMatch(files.numbered()::contains)) {
                older.replaced().add(file);
            } else if (!pattern.name().matches(name) && isReadWithNewFiles(folder, name)) {
                (OutputPattern.isNamedAsPart(name) && replacesPartsIn(folder) ? older.replaced() : older.strangers())
                        .add(file);
            }
        }
        return older;
    }

    /** Nothing that a link leads to is deleted for another's sake. */
    private boolean replacesPartsIn(Location folder) throws IOException {
        return pattern.replaces() == OutputPattern.Replaces.WRITTEN_FOLDERS
                && (!(real(folder) instanceof Location.Local local)
                        || local.path().startsWith(((Location.Local) real(start)).path()));
    }

    private boolean isReadWithNewFiles(Location folder, String name) {
        return pattern.ownsFolders()
                ? pattern.isDataFile(name)
                : files.numbered().stream().anyMatch(parts -> parts.folder().equals(folder) && parts.isReadWith(name));
    }

    boolean couldWrite(Location file) throws IOException {
        String top = real(start).text();
        return file.text().startsWith(top)
                && pattern.matches(file.text().substring(top.length()).replaceFirst("^/", ""));
    }

    /** The combinations of values that have files from earlier runs and none from this one. */
    long countOlderPartitions() throws IOException {
        if (pattern.overwrites() || !pattern.hasValues()) {
            return 0;
        }
        Set<Partition> written = new HashSet<>();
        for (Location file : files.targets()) {
            written.add(
                    new Partition(real(OutputSet.folderOf(file)), pattern.name().valuesIn(file.name())));
        }
        return Concurrently.map(matchingFolders(), this::partitionsIn).stream()
                .flatMap(Set::stream)
                .filter(partition -> !written.contains(partition))
                .count();
    }

    private Set<Partition> partitionsIn(Location folder) throws IOException {
        // A store has no empty folders, which saves a request for each.
        if (folder instanceof Location.Remote
                && pattern.ownsFolders()
                && !pattern.name().hasValues()) {
            return Set.of(new Partition(folder, List.of()));
        }
        return dataFilesIn(folder).stream()
                .map(file -> new Partition(folder, pattern.name().valuesIn(file.name())))
                .collect(Collectors.toSet());
    }

    /** No link is followed below the pattern's start, so that nothing outside it is reached. */
    private List<Location> matchingFolders() throws IOException {
        List<Location> found = List.of(real(start));
        for (OutputStep step : pattern.folders()) {
            found = Concurrently.map(found, parent -> foldersIn(parent, step)).stream()
                    .flatMap(List::stream)
                    .toList();
        }
        return found;
    }

    private List<Location> foldersIn(Location parent, OutputStep step) throws IOException {
        List<Location> folders = new ArrayList<>();
        for (Place child : childrenOf(parent, step.prefix())) {
            if (step.matches(child.name())
                    && (child.location() instanceof Location.Local local
                            ? Disk.isFolder(local.path(), LinkOption.NOFOLLOW_LINKS) && !fence.hides(local)
                            : !child.hasBytes())) {
                folders.add(child.location());
            }
        }
        return folders;
    }

    private List<Location> dataFilesIn(Location folder) throws IOException {
        return filesIn(folder).stream()
                .filter(file -> pattern.isDataFile(file.name()))
                .toList();
    }

    private List<Location> filesIn(Location folder) throws IOException {
        List<Location> found = new ArrayList<>();
        for (Place child :
                childrenOf(folder, pattern.ownsFolders() ? "" : pattern.name().prefix())) {
            if (child.hasBytes() && !isFolderMarker(child) && !isFencedOff(child.location())) {
                found.add(child.location());
            }
        }
        return found;
    }

    /** Hadoop and Azure's hierarchical accounts show a folder as an empty object. */
    private boolean isFolderMarker(Place file) throws IOException {
        return file.location() instanceof Location.Remote
                && !pattern.name().matches(file.name())
                && !file.name().contains(".")
                && file.facts().flatMap(Place.Facts::size).equals(Optional.of(0L));
    }

    /** To delete a link does nothing to the file that it leads to. */
    private boolean isFencedOff(Location file) {
        return file instanceof Location.Local local && !Files.isSymbolicLink(local.path()) && fence.hides(file);
    }

    private List<Place> childrenOf(Location folder, String prefix) throws IOException {
        Optional<Place> place = places.folderAt(folder);
        return place.isEmpty() || place.get().isArchive()
                ? List.of()
                : place.get().children(prefix);
    }

    /** The one spelling of a folder. */
    private static Location real(Location folder) throws IOException {
        return folder instanceof Location.Remote remote
                ? remote.resolve("")
                : new Location.Local(Locations.real(((Location.Local) folder).path()));
    }
}
