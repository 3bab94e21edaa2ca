package dev.tarn.planner.usql.scope;

import dev.tarn.core.file.Format;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Expression;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.files.FilePattern;
import dev.tarn.planner.files.FoundFile;
import dev.tarn.planner.source.Destination;
import dev.tarn.planner.source.Documents;
import dev.tarn.planner.source.FileFinder;
import dev.tarn.planner.source.FileFinder.Resolved;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Works out U-SQL's paths and patterns, and finds their files. */
public record PathBinder(FileFinder finder, ExpressionBinder constants) {
    /** A hole, or stars outside one. */
    private static final Pattern BARE_STARS = Pattern.compile("\\{[^{}]*}|(\\*+)");

    /** The files of one pattern, which starts at the location, or of one file or archive. */
    public record Listing(
            Location location, boolean isPattern, List<FoundFile> files, List<FilePattern.Hole> holes, Span span) {
        public Listing withoutArchivedDocuments(Consumer<ScriptError> warnings) {
            List<FoundFile> data =
                    Documents.leaveOut(files, file -> file.place().archived().isPresent(), span, warnings);
            return new Listing(location, isPattern, data, holes, span);
        }

        /** An empty input would replace good outputs with empty ones. */
        public Listing requireFiles() {
            if (files.isEmpty()) {
                throw new ScriptError(
                        span,
                        isPattern
                                ? "No file under " + location + " matches this pattern."
                                : location + " holds no data file.",
                        (isPattern ? "Check the pattern, and the --root or mount." : "Check the archive.")
                                + " If there may be none, add allowEmpty:true to the extractor.");
            }
            return this;
        }
    }

    /** For the names in archives that do not say how theirs are encoded. */
    public PathBinder withNameEncoding(Charset encoding) {
        return new PathBinder(finder.withNameEncoding(encoding), constants);
    }

    public Listing inputs(Expression syntax) {
        String name = text(syntax);
        Span span = syntax.span();
        if (name.equals(FileFinder.STANDARD_STREAM)) {
            FoundFile file = finder.standardInput(span);
            return new Listing(file.place().location(), false, List.of(file), List.of(), span);
        }
        if (!FilePattern.isPattern(name)) {
            Resolved file = file(name, span);
            return new Listing(file.location(), false, filesAt(file, span), List.of(), span);
        }
        FilePattern pattern = Sites.blame(span, () -> new FilePattern(name));
        Location start = finder.resolve(pattern.fixedStart(), span);
        List<FoundFile> files = finder.matches(pattern, start, span);
        if (files.isEmpty()) {
            refuseGlob(name, span);
        }
        return new Listing(start, true, files, pattern.holes(), span);
    }

    /** For a path that leads to nothing. A star may be part of a name, so it is no error in one that does. */
    private static void refuseGlob(String path, Span span) {
        String name = Location.Remote.withoutQuery(path);
        String braced = BARE_STARS.matcher(name).replaceAll(stars -> stars.group(1) == null ? "$0" : "{$0}");
        if (!braced.equals(name)) {
            throw new ScriptError(
                    span,
                    "Nothing is named " + name + ". In U-SQL a wildcard is written {*}.",
                    "Write \"" + braced + "\". Percent-encode a star that is part of a name.");
        }
    }

    /** Whether a file or a folder is there, or any file matches the pattern. */
    boolean exists(Expression syntax) {
        String name = text(syntax);
        Span span = syntax.span();
        boolean exists;
        if (FilePattern.isPattern(name)) {
            FilePattern pattern = Sites.blame(span, () -> new FilePattern(name));
            Location start = finder.resolve(pattern.fixedStart(), span);
            exists = FileFinder.reading(
                    "list " + start,
                    span,
                    () -> !pattern.list(start, finder.storage()).isEmpty());
        } else {
            Location location = finder.resolve(name, span);
            exists = FileFinder.reading(
                    "look at " + location, span, () -> finder.storage().exists(location));
        }
        if (!exists) {
            refuseGlob(name, span);
        }
        return exists;
    }

    private List<FoundFile> filesAt(Resolved file, Span span) {
        String name = file.name();
        String asFolder = "To read the files in a folder, write a pattern such as \"" + name.replaceFirst("/*$", "/")
                + "{*}.csv\".";
        if (finder.isLocalFolder(file, span)) {
            throw new ScriptError(span, name + " is a folder.", asFolder);
        }
        // A store has no folders to find, only names that start alike.
        boolean mayBeFolder = file.location() instanceof Location.Remote && name.matches(".*/[^./]*");
        return finder.filesAt(file, span).orElseThrow(() -> {
            refuseGlob(name, span);
            return FileFinder.missing(file, span, mayBeFolder ? asFolder : "");
        });
    }

    Resolved file(Expression syntax) {
        return file(text(syntax), syntax.span());
    }

    public Resolved file(String name, Span span) {
        if (FilePattern.isPattern(FileFinder.requireName(name, span))) {
            throw new ScriptError(
                    span,
                    "Only EXTRACT, OUTPUT and FILE.EXISTS take a pattern.",
                    "Name one file. Percent-encode a brace that is part of its name.");
        }
        return new Resolved(Location.Remote.withoutQuery(name), finder.resolve(name, span));
    }

    /** The text of a small file. */
    public String content(Expression syntax) {
        return finder.content(file(syntax), syntax.span());
    }

    byte[] bytes(Expression syntax) {
        return finder.bytes(file(syntax), syntax.span());
    }

    public Destination destination(Expression syntax, Format format) {
        String name = text(syntax);
        Span span = syntax.span();
        if (finder.claimsStandardOutput(name, span)) {
            return Destination.standardOutput(span);
        }
        FileFinder.checkPacking(name, format, span);
        if (!FilePattern.isPattern(name)) {
            return Destination.file(file(name, span), span);
        }
        String start = Sites.blame(span, () -> new FilePattern(name)).fixedStart();
        return Destination.pattern(new Resolved(name, finder.resolve(start, span)), span);
    }

    private String text(Expression syntax) {
        return FileFinder.requireName(constants.constant(syntax, Type.STRING).text(), syntax.span());
    }
}
