package dev.tarn.engine;

import dev.tarn.connectors.file.StoredSource;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.lake.LakeStorage;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.store.Location;
import dev.tarn.engine.config.Locations;
import dev.tarn.planner.files.Place;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A lake table's files, as far as the job's settings let its script see them. */
record TableFolder(String name, Location folder, Locations locations, Inspection inspection) implements LakeStorage {
    private static final Pattern LOCAL = Pattern.compile("(?s)(?:file:/*)?(/.*)");
    private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*://");

    private static boolean isRelative(String path) {
        return !LOCAL.matcher(path).matches() && !SCHEME.matcher(path).lookingAt();
    }

    /** A table in a store has no say about this machine's files, and no table about web servers. */
    private Location locate(String path) {
        Matcher local = LOCAL.matcher(path);
        if (Location.Remote.isWeb(path)
                || (local.matches() && folder instanceof Location.Remote)
                || List.of(path.split("[/\\\\]")).contains("..")) {
            throw JobFailure.user(
                    "The table " + name + " names the file " + Excerpts.quote(Location.Remote.withoutQuery(path))
                            + ", where Tarn does not follow it.",
                    "Copy the table with the engine that wrote it, so that its files are in its own folder.");
        }
        if (SCHEME.matcher(path).lookingAt() && !local.matches()) {
            return locations.resolve(locations.spell(path));
        }
        Location location = local.matches() ? new Location.Local(Path.of(local.group(1))) : folder.resolve(path);
        if (!locations.reaches(location)) {
            throw JobFailure.user(
                    "The table " + name + " names the file " + Excerpts.quote(path)
                            + ", which is out of the root and the mounts.",
                    "The operator can add its folder under [mounts] in tarn.toml.");
        }
        return locations.fence().check(location);
    }

    @Override
    public List<Listed> list(String path) throws IOException {
        List<Listed> files = new ArrayList<>();
        Optional<Place> found = inspection.places().folderAt(locate(path));
        for (Place child : found.isPresent() ? found.get().children("") : List.<Place>of()) {
            child.facts()
                    .ifPresent(facts -> files.add(new Listed(
                            child.name(),
                            facts.size().orElse(0L),
                            facts.modified().map(Instant::toEpochMilli).orElse(0L))));
        }
        return files;
    }

    @Override
    public InputFile describe(String path) throws IOException {
        inspection.places().stores().checkCancelled();
        return inspection
                .places()
                .stores()
                .describe(
                        isRelative(path) ? name.replaceFirst("/*$", "/") + path : path,
                        locate(path).text());
    }

    @Override
    public InputStream open(InputFile file, long offset) throws IOException {
        return inspection.places().stores().open(file, offset);
    }

    @Override
    public <T> T withWorkspace(Function<Workspace, T> action) {
        return inspection.withWorkspace(action);
    }

    @Override
    public FileSource source(InputFile file, Workspace workspace) {
        return new StoredSource(file, inspection.places().stores(), workspace);
    }
}
