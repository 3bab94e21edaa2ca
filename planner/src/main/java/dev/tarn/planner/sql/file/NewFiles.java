package dev.tarn.planner.sql.file;

import dev.tarn.core.file.InputFile;
import dev.tarn.core.store.Location;
import dev.tarn.parser.ScriptError;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.LoadHistory;
import dev.tarn.planner.files.FoundFile;
import dev.tarn.planner.files.Place;
import dev.tarn.planner.source.FileFinder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files of a path that a table has yet to load. It tells them by what a listing says, and reads none. */
public final class NewFiles {
    private final LoadHistory history;
    private final CatalogKey table;
    private final SqlPaths paths;
    private final List<FoundFile> matched;
    private final List<FoundFile> toLoad = new ArrayList<>();
    private final Map<String, String> versions = new LinkedHashMap<>();

    /** What becomes of a file that has changed since it was loaded. */
    private enum IfChanged {
        ERROR,
        SKIP,
        LOAD
    }

    private NewFiles(CatalogKey table, SqlPaths paths, List<FoundFile> matched) {
        this.table = table;
        this.paths = paths;
        this.matched = matched;
        history = paths.scope().job().catalog().loads();
    }

    public static NewFiles takenFrom(OptionList options, String path, CatalogKey table, SqlPaths paths) {
        IfChanged ifChanged = options.take("changed_files")
                .map(option -> IfChanged.valueOf(
                        option.choice(List.of("error", "skip", "load")).toUpperCase(Locale.ROOT)))
                .orElse(IfChanged.ERROR);
        boolean allowsNone = options.flag("allow_empty", false);
        if (SqlPaths.isStandardInput(path) || Location.Remote.isWeb(path)) {
            throw new ScriptError(
                    paths.span(),
                    "COPY INTO could not tell whether it has loaded this before.",
                    "Name files on a disk or in a store, or write INSERT INTO.");
        }
        var files = new NewFiles(table, paths, paths.filesOf(path));
        if (files.matched.isEmpty() && !allowsNone) {
            throw paths.noMatch(path, "give the option allow_empty");
        }
        files.matched.forEach(file -> files.consider(file, ifChanged));
        return files;
    }

    private void consider(FoundFile file, IfChanged ifChanged) {
        InputFile described = paths.finder().describe(file, paths.span());
        String version = versionOf(described);
        String named = locationOf(file.place(), file.place().location().text());
        String real = realLocationOf(file.place()).orElse(named);
        if (versions.containsKey(real)) {
            return;
        }
        // A link may be the only name that stays when its files move to another disk.
        Optional<String> loaded = history.versionOf(table, real);
        if (loaded.isEmpty() && history.versionOf(table, named).equals(Optional.of(version))) {
            versions.put(real, version);
            return;
        }
        boolean isEmpty = described.isMeasured() && described.size() == 0;
        // An empty file may be one that is about to be written, so it is not recorded.
        if (loaded.map(version::equals).orElse(isEmpty)) {
            return;
        }
        if (loaded.isPresent() && ifChanged == IfChanged.ERROR) {
            throw new ScriptError(
                    paths.span(),
                    "The file " + file.name() + " has changed since " + table + " loaded it.",
                    "To keep the rows as they are, give the option changed_files 'skip'. To add all the file's rows again, give"
                            + " changed_files 'load', and DELETE its old ones first.");
        }
        versions.put(real, version);
        versions.put(named, version);
        if (!isEmpty && (loaded.isEmpty() || ifChanged == IfChanged.LOAD)) {
            toLoad.add(file);
        }
    }

    /** Where its links lead, so that a file is loaded once by whatever path it is named. */
    private Optional<String> realLocationOf(Place file) {
        Place stored = file.archived().map(Place.Archived::archive).orElse(file);
        return FileFinder.reading("follow the links in " + stored.location(), paths.span(), stored::realPath)
                .map(path -> locationOf(file, path.toString()));
    }

    /** {@code stored} is the location of the file itself, or of its archive. */
    private static String locationOf(Place file, String stored) {
        String own = Location.Remote.withoutQuery(stored);
        return file.archived()
                .map(entry -> Stream.of(List.of(own), entry.folders(), List.of(file.name()))
                        .flatMap(List::stream)
                        .collect(Collectors.joining("/")))
                .orElse(own);
    }

    /**
     * It stays the same when the file is restored from a backup, and for a zip's entry when the zip gains others. A store may
     * quote an ETag in one kind of answer and not in another.
     */
    private static String versionOf(InputFile file) {
        return file.entry() instanceof InputFile.InZip entry
                ? file.size() + " " + Long.toHexString(entry.crc())
                : file.isRemote() ? file.version().replace("\"", "") : InputFile.withoutFileKey(file.version());
    }

    /** The name of any file that the path matches, loaded or not. */
    Optional<String> anyName() {
        return Stream.concat(toLoad.stream(), matched.stream()).findFirst().map(FoundFile::name);
    }

    List<FoundFile> toLoad() {
        return toLoad;
    }

    /** From now on they count as loaded. So does the new version of one that is skipped. */
    public void record() {
        versions.forEach((location, version) -> history.record(table, location, version));
    }
}
