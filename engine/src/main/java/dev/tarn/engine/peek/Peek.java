package dev.tarn.engine.peek;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.connectors.file.SchemaInference;
import dev.tarn.connectors.store.Stores;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.core.store.Location;
import dev.tarn.core.store.StoreFailure;
import dev.tarn.engine.Inspection;
import dev.tarn.engine.config.Locations;
import dev.tarn.engine.config.Settings;
import dev.tarn.engine.files.JobStorage;
import dev.tarn.engine.files.Places;
import dev.tarn.functions.dotnet.text.Encodings;
import dev.tarn.planner.files.FoundFile;
import dev.tarn.planner.files.LakeTables;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The column names and first rows of some files, and a statement that reads them as {@code @rows}.
 *
 * @param summaries one for each column, if all rows were wanted
 */
public record Peek(List<String> columns, List<List<String>> rows, List<Summary> summaries, String statement) {
    private static final int ROWS_SHOWN = 10;

    /** {@code distinct} is near, and the two values are empty where there is no order. */
    public record Summary(String column, long nulls, String least, String greatest, long distinct) {}

    /** {@code encoding} is for text without a byte order mark. Unless it {@code wantsAllRows}, it judges by a sample. */
    public record Options(Settings settings, String encoding, boolean wantsAllRows, Path spill) {}

    /**
     * Looks at a file, a folder, an archive or a pattern, by a path of this machine or a URI as a script would write it. Throws a
     * {@link JobFailure} if that cannot be read.
     */
    public static Peek at(String path, Options options) {
        var locations = new Locations(Path.of(""), options.settings());
        var places = new Places(options.settings().newStores(() -> false), options.spill());
        Function<String, Location> resolver = name -> name.contains("://")
                ? locations.resolve(name)
                : new Location.Local(Path.of(name).toAbsolutePath().normalize());
        return at(
                Location.Remote.withoutQuery(path),
                name -> resolver.apply(name.equals(Location.Remote.withoutQuery(path)) ? path : name),
                new JobStorage(locations, places),
                options,
                ROWS_SHOWN);
    }

    /** Looks at one file of UTF-8, at a location that a report gives. */
    public static Peek at(String location, Stores stores, int rows, Path spill) {
        Location parsed = Location.parse(location);
        var storage = new JobStorage(new Locations(Path.of(""), Settings.DEFAULT), new Places(stores, spill));
        return at(
                parsed.name().replace("{", "%7B"),
                name -> parsed,
                storage,
                new Options(Settings.DEFAULT, UTF_8.name(), false, spill),
                rows);
    }

    private static Peek at(
            String name, Function<String, Location> resolver, JobStorage storage, Options options, int rows) {
        PeekedFiles found;
        List<InputFile> files = new ArrayList<>();
        try {
            found = PeekedFiles.at(name, resolver, storage);
            new LakeTables(storage).refuseAmong(found.files());
            for (FoundFile file : found.files()) {
                files.add(file.describe());
            }
        } catch (IOException e) {
            throw StoreFailure.explain("read " + name, e, "Name a file that you may read.");
        }
        if (files.isEmpty()) {
            throw JobFailure.user("No file matches " + name + ".", "Check the pattern.");
        }
        String culture = options.settings().culture();
        var request = new InferenceRequest(
                TextFormat.CSV
                        .withEncoding(charset(options.encoding()))
                        .withSpellings("", TextFormat.cultureUnder(culture)),
                false,
                ReadOptions.STRICT.withCulture(culture),
                Set.of());
        Stores stores = storage.places().stores();
        return new Inspection(
                        storage.places(), new MemoryPool(Runtime.getRuntime().maxMemory()))
                .withWorkspace(workspace -> {
                    var inference = new SchemaInference(stores, workspace);
                    InferredSchema schema = options.wantsAllRows()
                            ? inference.fromAll(request, files)
                            : inference.fromSample(request, files);
                    if (schema.columns().isEmpty()) {
                        throw noRows(name);
                    }
                    var reader = new PeekedRows(stores, workspace, schema, files);
                    return new Peek(
                            schema.columns().stream()
                                    .map(InferredSchema.Column::name)
                                    .toList(),
                            reader.first(rows),
                            options.wantsAllRows() ? reader.summaries() : List.of(),
                            new ExtractText(found.path(), found.virtual(), schema, culture)
                                    .render(notesOn(found, schema)));
                });
    }

    private static List<String> notesOn(PeekedFiles found, InferredSchema schema) {
        List<String> notes = new ArrayList<>();
        if (!schema.isComplete()) {
            notes.add("This is from the start of "
                    + (found.files().size() == 1
                            ? "the file"
                            : "a few of " + found.files().size() + " files") + ". tarn peek --all reads everything.");
        }
        notes.addAll(found.notes());
        notes.addAll(schema.reasons());
        schema.warnings()
                .forEach(warning ->
                        notes.add(warning.message() + "\n" + warning.fix().usql()));
        return notes;
    }

    private static Charset charset(String name) {
        try {
            return Encodings.named(name);
        } catch (EvaluationException e) {
            throw JobFailure.user(requireNonNull(e.getMessage()), e.fix());
        }
    }

    static JobFailure noRows(String file) {
        return JobFailure.user(file + " has no rows.", "Name a file of delimited text, Parquet, Avro, JSON or Excel.");
    }
}
