package dev.tarn.planner.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.file.Compression;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.Utf8Input;
import dev.tarn.core.store.Disk;
import dev.tarn.core.store.Location;
import dev.tarn.core.store.StoreFailure;
import dev.tarn.core.type.Limits;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.files.FilePattern;
import dev.tarn.planner.files.FoundFile;
import dev.tarn.planner.files.Glob;
import dev.tarn.planner.files.LakeTables;
import dev.tarn.planner.files.Place;
import dev.tarn.planner.files.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Looks at the files that a script names, and blames what goes wrong on the place that names them. */
public record FileFinder(Storage storage) {
    public static final String STANDARD_STREAM = "-";

    private static final Pattern UNWRITABLE = Pattern.compile("(?i).*\\.(bz2|xz)");

    /** Such a path can lead to the file that a shell has redirected the stream to, which a commit would replace. */
    private static final Pattern OPEN_STREAM = Pattern.compile("/dev/std(in|out|err)|/(dev|proc/.+)/fd/\\d+");

    /** A path as the script gave it, and where it leads. */
    public record Resolved(String name, Location location) {}

    public interface Reading<T> {
        T get() throws IOException;
    }

    public static <T> T reading(String action, Span span, Reading<T> work) {
        return Sites.blame(span, () -> {
            try {
                return work.get();
            } catch (IOException e) {
                throw StoreFailure.explain(action, e, "Name a file that you may read.");
            }
        });
    }

    public static String requireName(String path, Span span) {
        if (path.isBlank()) {
            throw new ScriptError(span, "This path is empty.", "Name a file.");
        }
        return path;
    }

    /** For the names in archives that do not say how theirs are encoded. */
    public FileFinder withNameEncoding(Charset encoding) {
        return new FileFinder(storage.withNameEncoding(encoding));
    }

    public Location resolve(String path, Span span) {
        return Sites.blame(span, () -> storage.resolve(path));
    }

    public FoundFile standardInput(Span span) {
        return new FoundFile(reading("read standard input", span, storage::standardInput), "standard input", Map.of());
    }

    /** {@code start} is where the pattern's fixed start leads. */
    public List<FoundFile> matches(FilePattern pattern, Location start, Span span) {
        return reading("list " + start, span, () -> {
            List<FoundFile> files = pattern.list(start, storage);
            new LakeTables(storage).refuseAmong(files);
            return files;
        });
    }

    public boolean isLocalFolder(Resolved path, Span span) {
        return path.location() instanceof Location.Local local
                && reading("read " + local.withName(path.name()), span, () -> Disk.isFolder(local.path()));
    }

    /** The file, or the entries of the archive. Empty if nothing is there. */
    public Optional<List<FoundFile>> filesAt(Resolved path, Span span) {
        return reading("read " + path.location().withName(path.name()), span, () -> {
            Optional<Place> found = storage.at(path.location());
            if (found.isEmpty()) {
                return Optional.empty();
            }
            Place place = found.orElseThrow();
            List<FoundFile> files = new FoundFile(place, path.name(), Map.of()).dataFiles();
            if (place.isArchive() || place.isArchivedFolder()) {
                new LakeTables(storage).refuseAmong(files);
            }
            return Optional.of(files);
        });
    }

    /** All the files in a folder and below it that are not hidden. */
    public List<FoundFile> filesUnder(Resolved folder, Span span) {
        return matches(Glob.allUnder(folder.name()), folder.location(), span);
    }

    public static ScriptError missing(Resolved file, Span span, String moreAdvice) {
        return new ScriptError(
                span,
                "The file " + file.name() + " does not exist."
                        + (file.name().equals(file.location().toString())
                                ? ""
                                : " Tarn looked for " + file.location() + "."),
                ("Correct the path, or the --root or mount that it lies under. " + moreAdvice).strip());
    }

    public InputFile describe(FoundFile file, Span span) {
        return reading("read " + file.place().location().withName(file.name()), span, file::describe);
    }

    public InputFile describe(Path file, String name, Span span) {
        return reading(
                "read " + name + " (" + file + ")",
                span,
                () -> storage.describe(name + " in " + file.getFileName(), file.toString()));
    }

    /** The text of a small file. */
    public String content(Resolved file, Span span) {
        return reading(
                "read " + file.name(),
                span,
                () -> new String(
                        Utf8Input.of(new ByteArrayInputStream(bytes(file, span)), UTF_8).stream()
                                .readAllBytes(),
                        UTF_8));
    }

    public byte[] bytes(Resolved file, Span span) {
        return reading("read " + file.location().withName(file.name()), span, () -> {
            InputFile found = storage.describe(file.name(), file.location().text());
            try (InputStream in = storage.open(found)) {
                byte[] content = found.size() > Limits.ROW_BYTES ? new byte[0] : in.readNBytes(Limits.ROW_BYTES);
                if (in.read() >= 0) {
                    throw new IOException("it is larger than the limit of " + (Limits.ROW_BYTES >> 20) + " MB");
                }
                return content;
            }
        });
    }

    /** Empty if there is no such file. */
    public Optional<Place.Facts> facts(Location location, Span span) {
        return reading("look at " + location, span, () -> storage.at(location))
                .filter(place -> reading("look at " + location, span, place::hasBytes))
                .flatMap(file -> facts(file, span));
    }

    public Optional<Place.Facts> facts(Place file, Span span) {
        return reading("look at " + file.location(), span, file::facts);
    }

    /** Whether the path means standard output. If so, the job must have one. */
    public boolean claimsStandardOutput(String path, Span span) {
        return path.equals(STANDARD_STREAM)
                && Sites.blame(span, () -> {
                    storage.claimStandardOutput();
                    return true;
                });
    }

    /** Refuses a name that asks for packing which Tarn only reads. */
    public static void checkPacking(String name, Format format, Span span) {
        // A user's outputter may make the archive itself.
        if (!(format instanceof Format.Custom)
                && Place.isArchiveName(name)
                && Compression.of(name) != Compression.ZIP) {
            throw new ScriptError(
                    span, "Tarn does not write tar archives.", "End the name in .csv.gz, say, or in .zip.");
        }
        if (UNWRITABLE.matcher(name).matches()) {
            throw new ScriptError(span, "Tarn does not write this compression.", "End the name in .gz, .zst or .zip.");
        }
    }

    public static Resolved writableFile(Resolved file, Span span) {
        if (file.name().equals(STANDARD_STREAM)) {
            throw new ScriptError(
                    span,
                    "Only an output's own rows can go to standard output.",
                    "Name a file. One named - is \"./-\".");
        }
        boolean isFolder = writable(file, span).location() instanceof Location.Local local
                ? OPEN_STREAM.matcher(local.path().toString()).matches() || isFolderOrDevice(local.path())
                : file.location().text().endsWith("/");
        if (isFolder || file.name().endsWith("/")) {
            throw new ScriptError(span, file.location() + " is a folder or a device.", "Name a file to write.");
        }
        return file;
    }

    public static Resolved writable(Resolved path, Span span) {
        if (path.location() instanceof Location.Remote remote && remote.isOnWeb()) {
            throw new ScriptError(
                    span, "Tarn does not write to a web server.", "Write to a file, or to s3://, gs:// or wasbs://.");
        }
        return path;
    }

    private static boolean isFolderOrDevice(Path path) {
        try {
            return Disk.attributesOf(path)
                    .filter(found -> !found.isRegularFile())
                    .isPresent();
        } catch (IOException e) {
            // Staging the output meets this again, and explains it.
            return false;
        }
    }

    /** Refuses an output that could replace files of a Delta or Iceberg table. */
    void refuseOutputToLakeTable(Destination output) {
        output.location()
                .ifPresent(place -> reading("look for a table at " + place, output.span(), () -> {
                    var tables = new LakeTables(storage);
                    if (output.isPattern()) {
                        tables.refuseOutputTo(place);
                    } else {
                        tables.refuseOutputFile(place);
                    }
                    return place;
                }));
    }

    /** See {@link Storage#isTop}. */
    boolean isTop(Location folder, Span span) {
        return reading("follow the links in " + folder, span, () -> storage.isTop(folder));
    }
}
