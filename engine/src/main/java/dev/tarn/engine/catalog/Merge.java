package dev.tarn.engine.catalog;

import com.google.common.collect.Sets;
import dev.tarn.core.error.JobFailure;
import dev.tarn.parser.ObjectKind;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.StoredFile;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries a job's changes over to what other jobs have committed since it began. Their changes stand together unless
 * one would undo the other's: rows that are added never conflict, but rows that are removed must be those that were seen.
 *
 * @param base what the job began with
 * @param mine what it made of that
 * @param guarded the tables and partitions that it emptied, or in which it relied on some rows not being there
 * @param exclusive the objects that no other job may have created, even alike
 */
record Merge(CatalogState base, CatalogState mine, Set<CatalogKey> guarded, Set<CatalogKey> exclusive) {
    /** Throws a {@link JobFailure} if there is a conflict. */
    CatalogState into(CatalogState latest) {
        CatalogState merged = latest.copy();
        Stream.concat(base.definitions().keySet().stream(), mine.definitions().keySet().stream())
                .distinct()
                .forEach(key -> mergeDefinition(key, latest.definitions().get(key), merged));
        for (CatalogKey scope : guarded) {
            if (!latest.filesWithin(scope).equals(base.filesWithin(scope))) {
                throw conflict(scope, "changed the rows of");
            }
        }
        for (StoredFile file : Sets.difference(base.files(), mine.files())) {
            if (!merged.files().remove(file)) {
                throw conflict(file.owner(), "changed the rows of");
            }
        }
        mine.files().stream().filter(file -> !base.files().contains(file)).forEach(merged.files()::add);
        checkParents(merged, latest);
        return merged;
    }

    private void mergeDefinition(CatalogKey key, @Nullable String latest, CatalogState merged) {
        String before = base.definitions().get(key);
        String after = mine.definitions().get(key);
        if (Objects.equals(before, after)) {
            return;
        }
        if (!Objects.equals(latest, before) && (!Objects.equals(latest, after) || exclusive.contains(key))) {
            throw conflict(key, before == null ? "created" : latest == null ? "dropped" : "changed");
        }
        if (before == null && (key.kind() == ObjectKind.TABLE || key.kind() == ObjectKind.VIEW)) {
            // Tables and views share their names.
            var rival = new CatalogKey(key.kind() == ObjectKind.TABLE ? ObjectKind.VIEW : ObjectKind.TABLE, key.path());
            if (merged.has(rival) && !base.has(rival)) {
                throw conflict(rival, "created");
            }
        }
        if (after == null) {
            merged.definitions().remove(key);
        } else {
            merged.definitions().put(key, after);
        }
    }

    /** What either side added must still have its place. Rows and partitions need the table that they were made for. */
    private void checkParents(CatalogState merged, CatalogState latest) {
        merged.definitions()
                .keySet()
                .forEach(key -> key.parent()
                        .ifPresent(parent -> checkPlace(parent, base.has(key), latest.has(key), merged, latest)));
        merged.files()
                .forEach(file -> checkPlace(
                        file.owner(),
                        base.files().contains(file),
                        latest.files().contains(file),
                        merged,
                        latest));
    }

    private void checkPlace(
            CatalogKey place, boolean inBase, boolean inLatest, CatalogState merged, CatalogState latest) {
        if (!merged.has(place)) {
            throw conflict(place, latest.has(place) ? "added to" : "dropped");
        }
        CatalogKey table = place.withoutPartition();
        if (!inBase
                && !inLatest
                && !Objects.equals(
                        merged.definitions().get(table), mine.definitions().get(table))) {
            throw conflict(table, "changed");
        }
    }

    private static JobFailure conflict(CatalogKey key, String verb) {
        return JobFailure.user(
                "While this job ran, another " + verb + " the " + key.kind().noun() + " " + key
                        + ", so their changes conflict.",
                "Nothing of this job was committed. Run it again.");
    }
}
