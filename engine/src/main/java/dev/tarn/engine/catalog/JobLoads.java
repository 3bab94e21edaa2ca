package dev.tarn.engine.catalog;

import com.google.common.base.Suppliers;
import dev.tarn.core.error.JobFailure;
import dev.tarn.engine.config.Locations;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.LoadHistory;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One job's view of the {@link LoadHistory}. It reads a table's part only when asked, since that may be long. */
final class JobLoads implements LoadHistory {
    private final Supplier<List<String>> spellingsOfRoot;
    private final Function<CatalogKey, Map<String, String>> committed;
    private final Map<CatalogKey, Map<String, String>> seen = new HashMap<>();
    private final Map<CatalogKey, Map<String, String>> recorded = new HashMap<>();
    private final Set<CatalogKey> forgotten = new HashSet<>();

    /** {@code committed} gives the version of each file of a table, as of the job's start. */
    JobLoads(Path root, Function<CatalogKey, Map<String, String>> committed) {
        spellingsOfRoot = Suppliers.memoize(() -> Stream.of(root, real(root))
                .map(folder -> folder + folder.getFileSystem().getSeparator())
                .toList());
        this.committed = committed;
    }

    private static Path real(Path root) {
        try {
            return Locations.real(root);
        } catch (IOException e) {
            throw JobFailure.io("follow the links in " + root, e, "Check its folders.");
        }
    }

    /** A root may be moved or restored elsewhere, with its files. */
    private String nameOf(String location) {
        return spellingsOfRoot.get().stream()
                .filter(location::startsWith)
                .findFirst()
                .map(root -> location.substring(root.length()).replace(File.separatorChar, '/'))
                .orElse(location);
    }

    private Map<String, String> seenOf(CatalogKey table) {
        return forgotten.stream().anyMatch(table::isWithin) ? Map.of() : seen.computeIfAbsent(table, committed);
    }

    private Map<String, String> recordedOf(CatalogKey table) {
        return recorded.computeIfAbsent(table, unused -> new LinkedHashMap<>());
    }

    @Override
    public Optional<String> versionOf(CatalogKey table, String location) {
        String name = nameOf(location);
        return Optional.ofNullable(
                recordedOf(table).getOrDefault(name, seenOf(table).get(name)));
    }

    @Override
    public void record(CatalogKey table, String location, String version) {
        recordedOf(table).put(nameOf(location), version);
    }

    @Override
    public void forget(CatalogKey scope) {
        forgotten.add(scope);
        recorded.keySet().removeIf(table -> table.isWithin(scope));
    }

    @Override
    public void copy(CatalogKey fromTable, CatalogKey toTable) {
        Map<String, String> all = new LinkedHashMap<>(seenOf(fromTable));
        all.putAll(recordedOf(fromTable));
        recordedOf(toTable).putAll(all);
    }

    /** What the job's commit does to the history. */
    LoadChanges changes() {
        List<LoadChanges.Load> loads = new ArrayList<>();
        recorded.forEach((table, files) -> files.forEach((name, version) -> loads.add(new LoadChanges.Load(
                table, name, Optional.ofNullable(seenOf(table).get(name)), version))));
        return new LoadChanges(List.copyOf(forgotten), loads);
    }
}
