package dev.tarn.engine.bind;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.config.Locations;
import dev.tarn.engine.csharp.ExpressionBinder;
import dev.tarn.engine.csharp.Sites;
import dev.tarn.engine.files.FilePattern;
import dev.tarn.engine.files.FoundFile;
import dev.tarn.engine.files.Place;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.plan.InputFile;
import dev.tarn.executor.plan.Limits;
import dev.tarn.executor.plan.Type;
import dev.tarn.executor.store.Store;
import dev.tarn.executor.text.Utf8Input;
import dev.tarn.parser.Expression;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Finds the files that a script names. */
record PathBinder(Locations locations, Store store, ExpressionBinder constants, Consumer<ScriptError> warnings) {
    private static final Pattern UNWRITABLE = Pattern.compile("(?i).*\\.(bz2|xz)");

    /** A path as the script gave it, and where it leads. */
    record Resolved(String name, Path path) {}

    /** The files of one path or pattern. */
    record Listing(List<FoundFile> files, List<FilePattern.Hole> holes, Span span) {}

    Listing inputs(Expression syntax) {
        String name = text(syntax);
        Span span = syntax.span();
        if (!FilePattern.isPattern(name)) {
            return new Listing(filesAt(name, span), List.of(), span);
        }
        FilePattern pattern = Sites.blame(span, () -> new FilePattern(name));
        Path start = resolve(pattern.fixedStart(), span);
        List<FoundFile> files = reading("list " + start, span, () -> pattern.list(start, locations.fence()));
        if (files.isEmpty()) {
            warnings.accept(new ScriptError(
                    span,
                    "No file under " + start + " matches this pattern, so the rowset is empty.",
                    "Check the pattern, and the --root or mount."));
        }
        return new Listing(files, pattern.holes(), span);
    }

    private List<FoundFile> filesAt(String name, Span span) {
        Path path = resolve(name, span);
        List<FoundFile> files = reading("read " + name + " (" + path + ")", span, () -> {
            Place place = Place.at(path)
                    .orElseThrow(() -> JobFailure.user(
                            "The file " + name + " does not exist. Tarn looked for " + path + ".",
                            "Correct the path, or the --root or mount that it lies under."));
            return new FoundFile(place, name, Map.of()).dataFiles();
        });
        if (files.isEmpty()) {
            warnings.accept(
                    new ScriptError(span, name + " holds no data file, so the rowset is empty.", "Check the archive."));
        }
        return files;
    }

    InputFile describe(FoundFile file, Span span) {
        return reading("read " + file.name() + " (" + file.place().path() + ")", span, () -> file.describe(store));
    }

    InputFile describe(Path file, String name, Span span) {
        return reading(
                "read " + name + " (" + file + ")",
                span,
                () -> store.describe(name + " in " + file.getFileName(), file.toString()));
    }

    Resolved file(Expression syntax) {
        String name = text(syntax);
        if (FilePattern.isPattern(name)) {
            throw new ScriptError(
                    syntax.span(),
                    "Only EXTRACT and OUTPUT take a pattern.",
                    "Name one file. Percent-encode a brace that is part of its name.");
        }
        return new Resolved(name, resolve(name, syntax.span()));
    }

    /** The text of a small file. */
    String content(Expression syntax) {
        return reading(
                "read " + text(syntax),
                syntax.span(),
                () -> new String(
                        Utf8Input.of(new ByteArrayInputStream(bytes(syntax)), UTF_8).stream()
                                .readAllBytes(),
                        UTF_8));
    }

    byte[] bytes(Expression syntax) {
        Resolved file = file(syntax);
        return bytes(file.path(), file.name(), syntax.span());
    }

    byte[] bytes(Path file, String name, Span span) {
        return reading("read " + name + " (" + file + ")", span, () -> {
            InputFile found = store.describe(name, file.toString());
            if (found.size() > Limits.ROW_BYTES) {
                throw new IOException("it is larger than the limit of " + (Limits.ROW_BYTES >> 20) + " MB");
            }
            try (InputStream in = store.open(found, 0)) {
                return in.readAllBytes();
            }
        });
    }

    /** Empty if there is no such file. */
    Optional<BasicFileAttributes> attributes(Path path, Span span) {
        return reading(
                "look at " + path,
                span,
                () -> Files.isRegularFile(path)
                        ? Optional.of(Files.readAttributes(path, BasicFileAttributes.class))
                        : Optional.empty());
    }

    /** For a pattern, the path is the folder in which its first hole lies. */
    Resolved outputOrPattern(Expression syntax) {
        String name = text(syntax);
        if (UNWRITABLE.matcher(name).matches()) {
            throw new ScriptError(
                    syntax.span(), "Tarn does not write this compression.", "End the name in .gz, .zst or .zip.");
        }
        return FilePattern.isPattern(name)
                ? new Resolved(
                        name,
                        resolve(
                                Sites.blame(syntax.span(), () -> new FilePattern(name))
                                        .fixedStart(),
                                syntax.span()))
                : output(syntax);
    }

    Resolved output(Expression syntax) {
        Resolved file = file(syntax);
        if (file.name().endsWith("/") || (Files.exists(file.path()) && !Files.isRegularFile(file.path()))) {
            throw new ScriptError(syntax.span(), file.path() + " is a folder or a device.", "Name a file to write.");
        }
        return file;
    }

    private String text(Expression syntax) {
        String name = constants.constant(syntax, Type.STRING).text();
        if (name.isBlank()) {
            throw new ScriptError(syntax.span(), "This path is empty.", "Name a file.");
        }
        return name;
    }

    private Path resolve(String name, Span span) {
        return Sites.blame(span, () -> locations.resolve(name));
    }

    private interface Reading<T> {
        T get() throws IOException;
    }

    private static <T> T reading(String action, Span span, Reading<T> work) {
        return Sites.blame(span, () -> {
            try {
                return work.get();
            } catch (IOException e) {
                throw JobFailure.io(action, e, "Name a file that you may read.");
            }
        });
    }
}
