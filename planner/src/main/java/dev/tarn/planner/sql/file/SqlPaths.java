package dev.tarn.planner.sql.file;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.store.Location;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.files.FilePattern;
import dev.tarn.planner.files.FoundFile;
import dev.tarn.planner.files.Glob;
import dev.tarn.planner.files.OutputPattern;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.source.Documents;
import dev.tarn.planner.source.FileFinder;
import dev.tarn.planner.source.FileFinder.Resolved;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds the files of SQL's paths, in which only a glob's wildcards have a meaning of their own. */
public record SqlPaths(FileScope scope, Span span, FileFinder finder) {
    private static final Pattern DATA_FILE =
            Pattern.compile("(?is).+\\.([ctp]sv|txt|parquet|(nd)?json|jsonl|avro|xlsx|gz|zst|bz2|xz|zip|tar)");

    public SqlPaths(FileScope scope, Span span) {
        this(scope, span, new FileFinder(scope.job().storage()));
    }

    /** In U-SQL's spelling, as the catalog and an output's pattern hold a path. */
    public String spell(String path) {
        return Sites.blame(span, () -> finder.storage().spell(path));
    }

    public Resolved resolve(String path) {
        return new Resolved(Location.Remote.withoutQuery(path), finder.resolve(spell(path), span));
    }

    /** Of a file, an archive, a folder or a glob. Only a path that names one file fails for want of it. */
    List<FoundFile> filesOf(String path) {
        if (isStandardInput(FileFinder.requireName(path, span))) {
            return List.of(finder.standardInput(span));
        }
        if (Glob.isGlob(path)) {
            FilePattern glob = Sites.blame(span, () -> Glob.parse(path));
            Location start = resolve(glob.fixedStart()).location();
            refuseWritten(glob, start);
            List<FoundFile> files = finder.matches(glob, start, span);
            // A name may have brackets of its own.
            return files.isEmpty() && !path.contains("*")
                    ? finder.filesAt(resolve(path), span).orElse(files)
                    : files;
        }
        Resolved file = resolve(path);
        refuseWrittenUnder(file.location());
        boolean onWeb = Location.Remote.isWeb(file.location().text());
        if (finder.isLocalFolder(file, span)
                || (path.endsWith("/") && file.location() instanceof Location.Remote && !onWeb)) {
            return inFolder(file);
        }
        return finder.filesAt(file, span)
                .map(this::withoutDocuments)
                // A store has no folders to find, only names that start alike.
                .or(() -> Optional.of(file)
                        .filter(folder -> folder.location() instanceof Location.Remote && !onWeb)
                        .map(this::inFolder)
                        .filter(files -> !files.isEmpty()))
                .orElseThrow(() -> FileFinder.missing(file, span, ""));
    }

    /** Whether it ends as the name of a file does that Tarn can read. */
    public static boolean hasDataExtension(String path) {
        return DATA_FILE.matcher(path).matches();
    }

    /** The remedy completes "If there may be none, …". */
    ScriptError noMatch(String path, String remedy) {
        return new ScriptError(
                span,
                "No file matches " + Excerpts.quote(Location.Remote.withoutQuery(path)) + ".",
                "Check the path, and the --root or mount. If there may be none, " + remedy + ".");
    }

    static boolean isStandardInput(String path) {
        return path.equals(FileFinder.STANDARD_STREAM) || path.equals("/dev/stdin");
    }

    private List<FoundFile> inFolder(Resolved folder) {
        return withoutDocuments(finder.filesUnder(folder, span));
    }

    private List<FoundFile> withoutDocuments(List<FoundFile> files) {
        return Documents.leaveOut(files, file -> true, span, scope::warn);
    }

    /** Refuses a file, or all in a folder, if an earlier statement writes there. */
    public void refuseWrittenUnder(Location location) {
        refuseWritten(Glob.allUnder(""), location);
    }

    /** A script is one commit, so its later statements would read what was there before. */
    private void refuseWritten(FilePattern glob, Location start) {
        Stream<BoundScript.Files> written = Stream.concat(
                scope.outputs().stream()
                        .map(BoundScript.Output::target)
                        .filter(BoundScript.Files.class::isInstance)
                        .map(BoundScript.Files.class::cast),
                scope.targets().rejects().stream()
                        .map(rejects -> new BoundScript.Files(rejects.location(), Optional.empty())));
        written.filter(files -> overlaps(glob, start, files)).findFirst().ifPresent(files -> {
            throw new ScriptError(
                    span,
                    "This reads what the script writes to " + files.location()
                            + ", which is there only once the script has ended.",
                    "Keep the rows with CREATE TEMP TABLE, or read the files in a script of their own.");
        });
    }

    private static boolean overlaps(FilePattern glob, Location start, BoundScript.Files written) {
        Optional<OutputPattern> pattern = written.pattern();
        return stepsBetween(start, written.location())
                .map(steps -> steps.isEmpty() || glob.reaches(steps, pattern.isPresent()))
                .or(() -> stepsBetween(written.location(), start)
                        .flatMap(steps -> pattern.map(parts -> steps.get(0).startsWith(parts.firstPrefix()))))
                .orElse(false);
    }

    /** Empty unless the second is the first, or lies below it. */
    private static Optional<List<String>> stepsBetween(Location folder, Location below) {
        List<String> above = List.of(StringUtils.split(folder.text(), "/\\"));
        List<String> all = List.of(StringUtils.split(below.text(), "/\\"));
        return Collections.indexOfSubList(all, above) == 0
                ? Optional.of(all.subList(above.size(), all.size()))
                : Optional.empty();
    }
}
