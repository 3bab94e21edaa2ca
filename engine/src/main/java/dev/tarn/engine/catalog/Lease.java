package dev.tarn.engine.catalog;

import dev.tarn.engine.commit.Folders;
import dev.tarn.engine.commit.OwnedFile;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * Says that a job is running, and which version of the catalog it may be reading. It keeps that version's files, and
 * those that the job writes, from being deleted. A job deletes what is no longer needed when it gives its lease up.
 */
final class Lease {
    private static final String LEASES = "jobs";
    private static final int ID_LENGTH = 36;
    private static final String ANY_ID = "????????-????-????-????-????????????";

    private final Path catalog;
    private final OwnedFile file;

    /** The job must not yet have read the state, which may then be newer than {@code version} but never older. */
    Lease(Path catalog, UUID job, long version) throws IOException {
        this.catalog = catalog;
        file = OwnedFile.create(
                Folders.createDurably(catalog.resolve(LEASES)).toRealPath().resolve(job + "." + version + ".lease"));
    }

    /** What a killed job leaves is deleted by the next that ends. */
    void release(CatalogDatabase database) throws IOException {
        try (file) {
            Files.delete(file.path());
        }
        for (OwnedFile dead : OwnedFile.abandoned(file.path().resolveSibling(""), "*.lease")) {
            try (dead) {
                Files.deleteIfExists(dead.path());
            }
        }
        // In this order, a job that commits or starts meanwhile is seen in the database or among the leases.
        List<Path> onDisk = dataFiles();
        Set<String> writers = leases().keySet();
        Map<String, Long> lastVersions = database.lastVersions();
        long oldestRead = leases().values().stream().reduce(Long.MAX_VALUE - 1, Math::min);
        for (Path data : onDisk) {
            String job = data.getFileName().toString().substring(0, ID_LENGTH);
            if (!lastVersions.containsKey(Catalog.nameOf(data, catalog)) && !writers.contains(job)) {
                Files.deleteIfExists(data);
            }
        }
        List<String> removed = lastVersions.entrySet().stream()
                .filter(listed -> listed.getValue() <= oldestRead)
                .map(Map.Entry::getKey)
                .toList();
        for (String path : removed) {
            Files.deleteIfExists(Catalog.resolve(path, catalog));
        }
        if (!removed.isEmpty()) {
            database.forget(removed);
        }
    }

    /** The version that each running job reads, by its id. */
    private Map<String, Long> leases() throws IOException {
        Map<String, Long> versions = new HashMap<>();
        for (Path lease : list(catalog.resolve(LEASES), ANY_ID + ".*.lease")) {
            String[] parts = lease.getFileName().toString().split("\\.", -1);
            versions.put(parts[0], Long.parseLong(parts[1]));
        }
        return versions;
    }

    /** Each has a name that starts with the id of the job that wrote it. */
    private List<Path> dataFiles() throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path folder : list(catalog.resolve(Catalog.DATA), "*")) {
            files.addAll(list(folder, ANY_ID + "-*"));
        }
        return files;
    }

    private static List<Path> list(Path folder, String glob) throws IOException {
        List<Path> paths = new ArrayList<>();
        if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
                entries.forEach(paths::add);
            }
        }
        return paths;
    }
}
