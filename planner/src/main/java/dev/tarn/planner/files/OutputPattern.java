package dev.tarn.planner.files;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.PathPiece;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.planner.csharp.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The pattern of a partitioned output: the pieces of a path under its fixed start, and which older files concern it. */
public final class OutputPattern {
    private static final Pattern COMPRESSION = Pattern.compile("\\.(gz|zst|zip|bz2|xz|snappy|deflate|lz4)$");

    /** Spark ends the files of a Hive table with their number, where others have an extension. */
    private static final Pattern FILE_COUNTER = Pattern.compile("c\\d{3}");

    private static final Map<String, String> USUAL_EXTENSIONS =
            Map.of("parq", "parquet", "jsonl", "json", "ndjson", "json");
    private static final Pattern IN_HIVE_PARTITION = Pattern.compile("=[^/]*/[^/]*$");

    /**
     * How the parts of Tarn, of DuckDB, of Spark, of Hive and of Trino start. A year or a date, as in
     * {@code data_2024.csv}, is no part's number.
     */
    private static final Pattern PART =
            Pattern.compile("data_0\\d{6}\\.|data_\\d{1,3}\\.|part-\\d{5}[-.]|00\\d{4}_\\d|\\d{8}_\\d{6}_\\d{5}_");

    private final List<PathPiece> pieces;
    private final List<OutputStep> steps;
    private final Set<String> dataExtensions;
    private final boolean ownsFolders;
    private final Replaces replaces;

    /** The older files that an output takes the place of. */
    public enum Replaces {
        /** The folders that it writes must have no data. */
        NOTHING,
        /** Those with names like its own, in the folders that it writes. */
        OWN_FILES,
        /** The data files in those folders that are named as an engine names its parts. Any other is someone's own. */
        WRITTEN_FOLDERS,
        /** The data files of all the folders that its pattern matches. */
        MATCHING_FOLDERS
    }

    /**
     * Throws a {@link JobFailure} if the pattern does not suit the columns.
     *
     * @param extensions of the older files that count as data, beside those that end as the pattern does or have none
     */
    public OutputPattern(FilePattern pattern, List<Field> columns, Set<String> extensions, Replaces replaces) {
        pieces = pieces(pattern, columns);
        steps = bySlashes(pieces).stream()
                .map(step -> new OutputStep(step, columns))
                .toList();
        OutputStep name = steps.get(steps.size() - 1);
        dataExtensions = Stream.concat(extensions.stream(), Stream.of("", extensionOf(name.example())))
                .collect(Collectors.toSet());
        String example =
                pattern.fixedStart() + steps.stream().map(OutputStep::example).collect(Collectors.joining("/"));
        ownsFolders = (name.isNumbered() && !name.hasValues())
                || IN_HIVE_PARTITION.matcher(example).find();
        this.replaces = replaces;
    }

    public List<PathPiece> pieces() {
        return pieces;
    }

    /** Whether it replaces the data files of all the folders that it matches. */
    public boolean overwrites() {
        return replaces == Replaces.MATCHING_FOLDERS;
    }

    public Replaces replaces() {
        return replaces;
    }

    /** Whether readers take each of its folders whole: one of numbered parts, or a Hive partition. Others are shared by name. */
    public boolean ownsFolders() {
        return ownsFolders;
    }

    public List<OutputStep> folders() {
        return steps.subList(0, steps.size() - 1);
    }

    public OutputStep name() {
        return steps.get(steps.size() - 1);
    }

    /** What all its paths have after the fixed start. */
    public String firstPrefix() {
        return steps.get(0).prefix();
    }

    public boolean hasValues() {
        return steps.stream().anyMatch(OutputStep::hasValues);
    }

    /** Whether it could write this path under its fixed start. */
    public boolean matches(String relativePath) {
        String[] names = relativePath.split("/", -1);
        return names.length == steps.size()
                && IntStream.range(0, names.length)
                        .allMatch(step -> steps.get(step).matches(names[step]));
    }

    /** Whether a file in one of its folders would be read with its own. Hive and Trino give theirs no extension. */
    public boolean isDataFile(String file) {
        return name().reads(file)
                || (ownsFolders && !Place.isHidden(file) && dataExtensions.contains(extensionOf(file)));
    }

    public static boolean isNamedAsPart(String file) {
        return PART.matcher(file + ".").lookingAt();
    }

    private static String extensionOf(String file) {
        String extension = StringUtils.substringAfterLast(
                COMPRESSION.matcher(file.toLowerCase(Locale.ROOT)).replaceFirst(""), '.');
        return FILE_COUNTER.matcher(extension).matches() ? "" : USUAL_EXTENSIONS.getOrDefault(extension, extension);
    }

    private static List<List<PathPiece>> bySlashes(List<PathPiece> pieces) {
        List<List<PathPiece>> steps = new ArrayList<>(List.of(new ArrayList<>()));
        for (PathPiece piece : pieces) {
            List<PathPiece> parts = piece.isValue()
                    ? List.of(piece)
                    : Stream.of(piece.text().split("/", -1)).map(PathPiece::of).toList();
            steps.get(steps.size() - 1).add(parts.get(0));
            parts.stream().skip(1).forEach(part -> steps.add(new ArrayList<>(List.of(part))));
        }
        return steps;
    }

    private static List<PathPiece> pieces(FilePattern pattern, List<Field> columns) {
        if (pattern.rest().contains(FilePattern.ANY_FOLDERS)) {
            throw JobFailure.user(
                    "{**} is only for reading.",
                    "Name the folder, or let a column name it, as in \"out/{day}/{*}.csv\".");
        }
        List<PathPiece> pieces = new ArrayList<>();
        Matcher hole = FilePattern.HOLE.matcher(pattern.rest());
        int done = 0;
        while (hole.find()) {
            pieces.add(PathPiece.of(Location.decode(pattern.rest().substring(done, hole.start()))));
            pieces.add(
                    hole.group(1).equals("*")
                            ? PathPiece.of(PathPiece.PART_NUMBER)
                            : value(FilePattern.columnOf(hole), FilePattern.formatOf(hole), columns));
            done = hole.end();
        }
        pieces.add(PathPiece.of(Location.decode(pattern.rest().substring(done))));
        check(pieces.stream().map(piece -> piece.isValue() ? "x" : piece.text()).collect(Collectors.joining()));
        return pieces;
    }

    private static PathPiece value(String name, String format, List<Field> columns) {
        List<String> names = columns.stream().map(Field::name).toList();
        int index = names.indexOf(name);
        if (index < 0) {
            throw JobFailure.user(
                    "The rowset has no column '" + name + "' for the path.", Suggestions.instead(name, names));
        }
        if (!format.isEmpty() && columns.get(index).type().kind() != Kind.DATE_TIME) {
            throw JobFailure.user("Only a DateTime takes a format in a path.", "Write {" + name + "}.");
        }
        return new PathPiece(index, format);
    }

    private static void check(String example) {
        if (example.contains("\n") || Stream.of(example.split("/", -1)).anyMatch(step -> step.matches("\\.{0,2}"))) {
            throw JobFailure.user(
                    "After its first hole, this path has a step that is not a name.",
                    "Remove the '.', '..' or extra slash.");
        }
        int number = example.indexOf(PathPiece.PART_NUMBER);
        if (number >= 0
                && (number < example.lastIndexOf('/') || number != example.lastIndexOf(PathPiece.PART_NUMBER))) {
            throw JobFailure.user("In an output, {*} numbers the files.", "Put it once, in the file's name.");
        }
    }
}
