package dev.tarn.cluster.browse;

import dev.tarn.cluster.job.Refusal;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.store.Location;
import dev.tarn.core.store.StoreFailure;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.Preview;
import dev.tarn.engine.config.Locations;
import dev.tarn.engine.files.JobStorage;
import dev.tarn.engine.files.Places;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.files.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Follows paths with a script's own confinement. In a path every character stands for itself, and the empty one is the top. */
public final class FileBrowser {
    private static final String CATALOG = "catalog:/";

    private final JobOptions options;
    private final TrialQueries trials;

    /**
     * What lies at a path: a page of a folder's {@code count} entries, or the first rows of a file or a table.
     *
     * @param sql a query that reads it, as {@code usql} is; both are empty where there is nothing to read
     */
    public record Found(
            String parent,
            boolean isFolder,
            List<Entry> entries,
            int count,
            Optional<Preview> preview,
            List<String> messages,
            String sql,
            String usql) {}

    /** Of the entries whose names contain the text, in any case. */
    public record Page(String name, int skip, int top) {
        private boolean includes(String entry) {
            return entry.toLowerCase(Locale.ROOT).contains(name.toLowerCase(Locale.ROOT));
        }
    }

    public FileBrowser(JobOptions options) {
        this.options = options;
        trials = new TrialQueries(options);
    }

    /** Throws a {@link Refusal} if nothing is there, or a script could not reach it. */
    public Found at(String path, Page page) throws InterruptedException {
        if (path.isEmpty()) {
            return folder(path, tops().toList(), page, Optional.empty());
        }
        if (path.startsWith(CATALOG)) {
            return inCatalog(path, page);
        }
        try {
            return inStorage(path, page);
        } catch (IOException e) {
            throw new Refusal(
                    Refusal.Reason.NOT_FOUND,
                    StoreFailure.explain("list " + Location.Remote.withoutQuery(path), e, "")
                            .problem()
                            .message());
        } catch (JobFailure failure) {
            throw new Refusal(Refusal.Reason.FORBIDDEN, failure.problem().message());
        }
    }

    private Stream<Entry> tops() {
        Stream<Entry> mounts = options.settings().mounts().keySet().stream()
                .sorted()
                .map(prefix -> Entry.folder(prefix, asFolder(prefix)));
        return Stream.concat(Stream.of(Entry.folder("Root", "/"), Entry.folder("Catalog", CATALOG)), mounts);
    }

    private Found inCatalog(String path, Page page) throws InterruptedException {
        var tables = Tables.under(options.root());
        if (path.equals(CATALOG)) {
            List<Entry> entries = tables.keySet().stream()
                    .map(name -> new Entry(name, CATALOG + name, false, null))
                    .toList();
            return folder(path, entries, page, Optional.empty());
        }
        CatalogKey table = Optional.ofNullable(tables.get(path.substring(CATALOG.length())))
                .orElseThrow(() -> missing(path));
        return rows(CATALOG, Starter.ofTable(table.path()));
    }

    private Found inStorage(String path, Page page) throws IOException, InterruptedException {
        var storage = new JobStorage(
                new Locations(options.root(), options.settings()),
                new Places(options.settings().newStores(() -> false).inHaste(), options.spill()));
        Location location = storage.resolve(storage.spell(path));
        Optional<Place> place = storage.at(location);
        if (place.isPresent() && place.get().hasBytes() && !place.get().isArchive()) {
            return rows(parentOf(path), Starter.ofFiles(path, storage.spell(path)));
        }
        String folder = asFolder(path);
        List<Place> children =
                storage.folderAt(location).orElseThrow(() -> missing(path)).children("");
        if (children.isEmpty() && place.isEmpty() && !parentOf(folder).isEmpty()) {
            throw missing(path);
        }
        List<Entry> entries = new ArrayList<>();
        for (Place child : children) {
            if (page.includes(child.name())) {
                entryOf(child, folder, storage).ifPresent(entries::add);
            }
        }
        entries.sort(Comparator.comparing(entry -> !entry.isFolder()));
        return folder(folder, entries, page, Optional.of(Starter.ofFiles(folder, storage.spell(folder))));
    }

    /** Empty for what a script could not read: Tarn's own files, a link that leads outside or nowhere, and what has just gone. */
    private static Optional<Entry> entryOf(Place child, String folder, JobStorage storage) {
        String path = folder + child.name();
        try {
            if (storage.hides(child.location())) {
                return Optional.empty();
            }
            if (child.isFolder() || child.isArchive()) {
                return Optional.of(Entry.folder(child.name(), asFolder(path)));
            }
            // The facts of an archive's entry are those of the archive.
            Optional<Long> bytes = child.archived().isPresent()
                    ? Optional.empty()
                    : child.facts().flatMap(Place.Facts::size);
            return child.hasBytes()
                    ? Optional.of(new Entry(child.name(), path, false, bytes.orElse(null)))
                    : Optional.empty();
        } catch (IOException | JobFailure unreachable) {
            return Optional.empty();
        }
    }

    private Found folder(String path, List<Entry> entries, Page page, Optional<Starter> starter) {
        List<Entry> matching =
                entries.stream().filter(entry -> page.includes(entry.name())).toList();
        return new Found(
                parentOf(path),
                true,
                matching.stream().skip(page.skip()).limit(page.top()).toList(),
                matching.size(),
                Optional.empty(),
                List.of(),
                starter.map(Starter::sql).orElse(""),
                starter.map(Starter::usql).orElse(""));
    }

    private Found rows(String parent, Starter starter) throws InterruptedException {
        TrialQueries.Outcome outcome = trials.run(starter.sql(TrialQueries.ROWS));
        return new Found(
                parent, false, List.of(), 0, outcome.rows(), outcome.messages(), starter.sql(), starter.usql());
    }

    private String parentOf(String path) {
        return tops().anyMatch(top -> top.path().equals(path)) ? "" : path.replaceFirst("[^/]*/?$", "");
    }

    private static String asFolder(String path) {
        return path.endsWith("/") ? path : path + "/";
    }

    private static Refusal missing(String path) {
        return new Refusal(
                Refusal.Reason.NOT_FOUND,
                "There is nothing at " + Excerpts.quote(Location.Remote.withoutQuery(path)) + ".");
    }
}
