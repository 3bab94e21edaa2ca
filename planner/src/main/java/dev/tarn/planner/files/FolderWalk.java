package dev.tarn.planner.files;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Lists a folder and all below it that are not hidden. A folder that links lead to is listed only once, and under its own
 * name if that is reached too. A link to a folder above itself is a loop, and is not followed.
 */
final class FolderWalk {
    private final Storage storage;
    private final Optional<Path> top;
    private final Set<Path> entered = new HashSet<>();
    private final Deque<FoundFile> links = new ArrayDeque<>();

    record Listed(FoundFile folder, List<Place> children) {}

    private FolderWalk(Storage storage, Optional<Path> top) {
        this.storage = storage;
        this.top = top;
    }

    /** The start may be an archive. No other is entered. */
    static List<Listed> from(FoundFile start, Storage storage) throws IOException {
        if (!start.place().isFolder() && !start.place().isArchive()) {
            return List.of();
        }
        var walk = new FolderWalk(storage, start.place().realPath());
        List<Listed> all = new ArrayList<>();
        walk.links.add(start);
        while (!walk.links.isEmpty()) {
            for (List<FoundFile> level = List.of(walk.links.remove()); !level.isEmpty(); ) {
                List<Listed> listed = FoundFile.expand(level, walk::enter);
                all.addAll(listed);
                level = walk.foldersIn(listed);
            }
        }
        return all;
    }

    /** Only folders in a store are entered by several threads, and they have no real path. */
    private List<Listed> enter(FoundFile folder) throws IOException {
        Place place = folder.place();
        return place.realPath().map(entered::add).orElse(true) && !storage.hides(place.location())
                ? List.of(new Listed(folder, place.children("")))
                : List.of();
    }

    /** It sets the links among them aside for later. */
    private List<FoundFile> foldersIn(List<Listed> level) throws IOException {
        List<FoundFile> folders = new ArrayList<>();
        for (Listed parent : level) {
            Optional<Path> here = parent.folder().place().realPath();
            for (Place child : parent.children()) {
                if (!Place.isApartFromData(child.name()) && child.isFolder()) {
                    FoundFile folder =
                            parent.folder().child(child, parent.folder().texts());
                    Optional<Path> target = child.realPath()
                            .filter(real -> !here.equals(Optional.ofNullable(real.getParent()))
                                    || !String.valueOf(real.getFileName()).equals(child.name()));
                    if (target.isEmpty()) {
                        folders.add(folder);
                    } else if (!holds(target.orElseThrow(), here) && !holds(target.orElseThrow(), top)) {
                        links.add(folder);
                    }
                }
            }
        }
        return folders;
    }

    private static boolean holds(Path folder, Optional<Path> other) {
        return other.filter(path -> path.startsWith(folder)).isPresent();
    }
}
