package dev.tarn.planner.files;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.lake.LakeFormat;
import dev.tarn.core.store.Concurrently;
import dev.tarn.core.store.Disk;
import dev.tarn.core.store.Location;
import dev.tarn.core.store.StoreFailure;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Knows Delta and Iceberg tables, and refuses their data files. Only such a table's log says which of their rows are still in it. */
public record LakeTables(Storage storage) {
    private static final Pattern DATA_FILE = Pattern.compile("(?is).*\\.(parquet|avro)");
    private static final String DELTA_LOG = "_delta_log";
    private static final Pattern PARTITION = Pattern.compile("(?s)[^=]+=.*");
    private static final String ICEBERG_DATA = "data";
    private static final String ICEBERG_LOG = "metadata";
    private static final Set<String> LOGS = Set.of(DELTA_LOG, ICEBERG_LOG);
    private static final Pattern ICEBERG_METADATA = Pattern.compile("(?s).*\\.metadata\\.json(\\.gz)?");

    /** That of the table whose own folder this is, as {@link LakeFormat} names it. One that has both logs is Delta's. */
    public Optional<String> formatAt(Location folder) throws IOException {
        if (!childrenOf(folder.resolve(DELTA_LOG)).isEmpty()) {
            return Optional.of(LakeFormat.DELTA);
        }
        return isIcebergLog(childrenOf(folder.resolve(ICEBERG_LOG)))
                ? Optional.of(LakeFormat.ICEBERG)
                : Optional.empty();
    }

    /** Throws a {@link JobFailure} if the file lies in a table, and could be one of its data files or a part of its log. */
    public void refuseOutputFile(Location file) throws IOException {
        Location folder = parentOf(file).orElseThrow();
        try {
            if (LOGS.contains(folder.name())) {
                refuseOutputTo(folder);
            } else if (DATA_FILE.matcher(file.name()).matches()) {
                refuseAbove(Set.of(folder), LakeTables::outputRefusal);
            }
        } catch (StoreFailure failure) {
            // A script can be checked without credentials. Staging the output meets this again, and explains it.
            if (failure.kind() != StoreFailure.Kind.REFUSED) {
                throw failure;
            }
        }
    }

    /** Throws a {@link JobFailure} if the folder is a table's own, its log, or one of its partitions. */
    public void refuseOutputTo(Location folder) throws IOException {
        Optional<String> format = formatAt(folder);
        if (format.isPresent()) {
            throw outputRefusal(folder.toString(), format.get());
        }
        Optional<Location> parent = parentOf(folder).filter(storage::reaches);
        String name = folder.name();
        if (parent.isPresent()
                && (PARTITION.matcher(name).matches() || name.equals(ICEBERG_DATA) || LOGS.contains(name))) {
            refuseOutputTo(parent.get());
        }
    }

    /** Throws a {@link JobFailure} if one of the files belongs to a table, however far above it that starts. */
    public void refuseAmong(List<FoundFile> files) throws IOException {
        Set<Location> parents = new LinkedHashSet<>();
        Map<Place, Set<List<String>>> inArchives = new LinkedHashMap<>();
        for (FoundFile file : files) {
            if (DATA_FILE.matcher(file.name()).matches()) {
                file.place()
                        .archived()
                        .ifPresentOrElse(
                                entry -> inArchives
                                        .computeIfAbsent(entry.archive(), unused -> new LinkedHashSet<>())
                                        .add(entry.folders()),
                                () -> parentOf(file.place().location()).ifPresent(parents::add));
            }
        }
        for (Map.Entry<Place, Set<List<String>>> archive : inArchives.entrySet()) {
            refuseInArchive(archive.getKey(), archive.getKey().location().toString(), archive.getValue());
        }
        refuseAbove(parents, LakeTables::inputRefusal);
    }

    /** {@code parents} are the paths from the folder down to those that hold the files. */
    private static void refuseInArchive(Place folder, String shown, Set<List<String>> parents) throws IOException {
        List<List<String>> ofData = parents.stream()
                .filter(path -> path.stream().noneMatch(Place::isApartFromData))
                .toList();
        Map<String, Set<List<String>>> deeper = parents.stream()
                .filter(path -> !path.isEmpty())
                .collect(Collectors.groupingBy(
                        path -> path.get(0),
                        Collectors.mapping(path -> path.subList(1, path.size()), Collectors.toSet())));
        for (Place child : folder.children("")) {
            if (!child.isArchivedFolder()) {
                continue;
            }
            if (child.name().equals(DELTA_LOG) && !ofData.isEmpty()) {
                throw inputRefusal(shown, LakeFormat.DELTA);
            }
            if (child.name().equals(ICEBERG_LOG)
                    && ofData.stream().anyMatch(path -> path.indexOf(ICEBERG_DATA) == 0)
                    && isIcebergLog(child.children(""))) {
                throw inputRefusal(shown, LakeFormat.ICEBERG);
            }
            Set<List<String>> below = deeper.get(child.name());
            if (below != null) {
                refuseInArchive(child, shown + "/" + child.name(), below);
            }
        }
    }

    private void refuseAbove(Set<Location> parents, Refusal refusal) throws IOException {
        Set<Location> folders = new LinkedHashSet<>();
        for (Location parent : parents) {
            Optional<Location> folder = Optional.of(
                    parent instanceof Location.Local local && Disk.isFolder(local.path())
                            ? new Location.Local(local.path().toRealPath())
                            : parent);
            while (folder.isPresent()
                    && folders.add(folder.get())
                    && !Place.isApartFromData(folder.get().name())) {
                folder = parentOf(folder.get()).filter(storage::reaches);
            }
        }
        // A table may have thousands of partitions, and each would cost a request. One stands for all of its key.
        Set<String> keys = new HashSet<>();
        folders.removeIf(folder -> folder instanceof Location.Remote
                && PARTITION.matcher(folder.name()).matches()
                && !keys.add(folder.name().substring(0, folder.name().indexOf('='))));
        if (folders.stream().anyMatch(Location.Remote.class::isInstance)) {
            Concurrently.forEach(folders, folder -> refuse(folder, refusal));
        } else {
            for (Location folder : folders) {
                refuse(folder, refusal);
            }
        }
    }

    private void refuse(Location folder, Refusal refusal) throws IOException {
        if (!childrenOf(folder.resolve(DELTA_LOG)).isEmpty()) {
            throw refusal.of(folder.toString(), LakeFormat.DELTA);
        }
        Optional<Location> table = parentOf(folder)
                .filter(unused -> folder.name().equals(ICEBERG_DATA))
                .filter(storage::reaches);
        if (table.isPresent() && isIcebergLog(childrenOf(table.get().resolve(ICEBERG_LOG)))) {
            throw refusal.of(table.get().toString(), LakeFormat.ICEBERG);
        }
    }

    private static boolean isIcebergLog(List<Place> files) {
        return files.stream()
                .anyMatch(file -> ICEBERG_METADATA.matcher(file.name()).matches());
    }

    /** A job's rights may end below the folders above its files. */
    private List<Place> childrenOf(Location folder) throws IOException {
        try {
            Optional<Place> place = storage.folderAt(folder);
            return place.isPresent() ? place.get().children("") : List.of();
        } catch (StoreFailure failure) {
            if (failure.kind() != StoreFailure.Kind.DENIED) {
                throw failure;
            }
            return List.of();
        }
    }

    private static Optional<Location> parentOf(Location location) {
        if (location instanceof Location.Remote remote) {
            String key = remote.key();
            return key.isEmpty() || remote.isOnWeb()
                    ? Optional.empty()
                    : Optional.of(new Location.Remote(
                            remote.store(), key.substring(0, key.lastIndexOf('/', key.length() - 2) + 1)));
        }
        return Optional.ofNullable(((Location.Local) location).path().getParent())
                .map(Location.Local::new);
    }

    private interface Refusal {
        JobFailure of(String table, String format);
    }

    private static JobFailure outputRefusal(String table, String format) {
        return JobFailure.user(
                "This would write into the " + format + " table " + table
                        + ", whose log Tarn does not change. It could replace or delete the table's files.",
                "Give the output a folder of its own.");
    }

    private static JobFailure inputRefusal(String table, String format) {
        return JobFailure.user(
                "This path matches files of the " + format + " table " + table
                        + ". They may hold rows that were removed from it, which only its log tells.",
                "Read it in SQL, outside any archive and by the path of its own folder alone, as in FROM 'lake/orders'.");
    }
}
