package dev.tarn.planner.sql.file;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Compression;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.format.DatabaseOutput;
import dev.tarn.core.type.Type;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.algebra.JsonColumns;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.csharp.Suggestions;
import dev.tarn.planner.files.OutputPattern;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.source.Destination;
import dev.tarn.planner.source.FileFinder;
import dev.tarn.planner.source.FileOutput;
import dev.tarn.planner.source.FormatArguments;
import dev.tarn.planner.source.FormatParameters;
import dev.tarn.planner.sql.query.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** Makes the output of {@code COPY … TO}. */
public final class Copy {
    private static final Map<String, String> OTHER_EXTENSIONS =
            Map.of("ndjson", "json", "jsonl", "json", "parq", "parquet", "pq", "parquet");
    private static final Map<String, Compression> COMPRESSIONS = Map.of(
            "gzip",
            Compression.GZIP,
            "zstd",
            Compression.ZSTD,
            "zip",
            Compression.ZIP,
            "none",
            Compression.NONE,
            "uncompressed",
            Compression.NONE);

    private final String path;
    private final OptionList options;
    private final SqlPaths paths;
    private final FormatArguments arguments;
    private final Map<String, Type> parameters;

    public Copy(String path, OptionList options, SqlPaths paths) {
        this.path =
                path.equals("/dev/stdout") ? FileFinder.STANDARD_STREAM : FileFinder.requireName(path, paths.span());
        this.options = options;
        this.paths = paths;
        arguments =
                new FormatArguments(options.take("format").map(Copy::formatOf).orElseGet(this::formatOfPath));
        parameters = new TreeMap<>(FormatParameters.forWriting(arguments.format()));
    }

    /** Each by its extension. */
    private static Map<String, String> formats() {
        Map<String, String> formats = new TreeMap<>(Map.of("csv", "Csv", "tsv", "Tsv"));
        Connectors.outputs().stream()
                .filter(format -> !(format instanceof DatabaseOutput))
                .forEach(format -> formats.put(format.extension(), format.name()));
        return formats;
    }

    private static String formatOf(Option option) {
        Map<String, String> formats = formats();
        return requireNonNull(formats.get(option.with(usual(option.text())).choice(formats.keySet())));
    }

    private static String usual(String extension) {
        String lower = extension.toLowerCase(Locale.ROOT);
        return OTHER_EXTENSIONS.getOrDefault(lower, lower);
    }

    private String formatOfPath() {
        String extension =
                usual(StringUtils.substringAfterLast(Compression.of(path).removeFrom(path), '.'));
        if (extension.matches("xlsm?|orc")) {
            throw new ScriptError(
                    paths.span(),
                    "Tarn does not write ." + extension + " files.",
                    Suggestions.instead("", formats().keySet()));
        }
        return extension.equals("csv") ? "Csv" : formats().getOrDefault(extension, "Csv");
    }

    /** The rows' names are unique. */
    public BoundScript.Output of(Relation given, Span statement) {
        List<Integer> keys = FolderOutput.keysOf(options.take("partition_by"), given.names());
        boolean inFolder = options.flag("per_thread_output", false) || !keys.isEmpty();
        // In DuckDB, this leaves every file of another name, and is how a partition is added to.
        boolean sparesOthers = options.flag("overwrite_or_ignore", false) || keys.isEmpty();
        options.ignore("use_tmp_file", "preserve_order", "compression_level");
        options.refuse("append", "Write to a new partition or a new file.");
        Relation rows = arguments.isText() || arguments.format().equals("Json") ? withTimesSpelled(given, keys) : given;
        boolean header = arguments.isText() && takeTextOptions();
        Optional<Option> compression = takeCompression();
        Optional<FolderOutput> folder = inFolder
                ? Optional.of(new FolderOutput(
                        path, fileName(compression), keys, options.flag("write_partition_columns", false)))
                : Optional.empty();
        if (arguments.format().equals("Parquet")) {
            rename("row_group_size", "rowGroupRows");
            rename("row_group_megabytes", "rowGroupSize");
            parameters.keySet().remove("rowGroupSize");
        } else if (arguments.format().equals("Json")) {
            options.refuse("array", "Leave it out, for one object on each line.");
        }
        options.takeFor(arguments, parameters);
        options.finish();

        Format format = JsonColumns.markedIn(
                arguments.outputFormat().forSql(paths.scope().zone()), given.plan(), given.names());
        OutputPattern.Replaces replaces = arguments.isSet("overwrite")
                ? OutputPattern.Replaces.MATCHING_FOLDERS
                : sparesOthers ? OutputPattern.Replaces.OWN_FILES : OutputPattern.Replaces.WRITTEN_FOLDERS;
        // A partition's rows are replaced whichever format they had, but a workbook among them is someone's own.
        Set<String> extensions = Sets.filter(
                formats().keySet(),
                other -> other.equals(arguments.extension()) || (!keys.isEmpty() && !other.equals("xlsx")));
        Function<Destination, FileOutput> files =
                destination -> new FileOutput(destination, format, extensions, header, replaces, statement);
        if (folder.isEmpty()) {
            return files.apply(file(format, compression))
                    .of(rows.plan(), rows.fields(), rows.order(), paths.finder(), statement);
        }
        if (path.equals(FileFinder.STANDARD_STREAM)) {
            throw new ScriptError(paths.span(), "Standard output cannot hold several files.", "Name a folder.");
        }
        return folder.orElseThrow().of(rows, files, paths, statement);
    }

    private Destination file(Format format, Optional<Option> compression) {
        Span span = paths.span();
        FileFinder.checkPacking(path, format, span);
        compression
                .filter(option -> compressionOf(option) != Compression.of(path))
                .ifPresent(option -> {
                    String ending = compressionOf(option).extension();
                    throw option.wrong(
                            "does not agree with the file's name",
                            ending.isEmpty() ? "Leave it out." : "Write to a name that ends in " + ending + ".");
                });
        Destination destination = paths.finder().claimsStandardOutput(path, span)
                ? Destination.standardOutput(span)
                : Destination.file(paths.resolve(path), span);
        paths.scope().targets().claim(destination);
        return destination;
    }

    /** That of whole files. A format that compresses its own pages takes the option itself. */
    private Optional<Option> takeCompression() {
        if (parameters.containsKey("compression")) {
            rename("codec", "compression");
            return Optional.empty();
        }
        return options.take("compression").filter(option -> !option.text().equalsIgnoreCase("auto"));
    }

    private static Compression compressionOf(Option option) {
        return requireNonNull(COMPRESSIONS.get(option.choice(new TreeSet<>(COMPRESSIONS.keySet()))));
    }

    private String fileName(Optional<Option> compression) {
        String stem = options.take("filename_pattern")
                .map(option -> plainName(
                        option, option.text().replace("{i}", ""), option.text().replace("{i}", "{*}")))
                .map(name -> name.contains("{*}") ? name : name + "{*}")
                .orElse(FolderOutput.USUAL_STEM);
        return stem + "."
                + options.take("file_extension")
                        .map(option -> plainName(option, option.text(), option.text()))
                        .orElse(arguments.extension())
                + compression.map(Copy::compressionOf).orElse(Compression.NONE).extension();
    }

    private static String plainName(Option option, String literalPart, String name) {
        if (!literalPart.matches("[^{}%/\\\\\\p{Cntrl}]*")) {
            throw option.wrong(
                    "is no plain part of a file's name",
                    "Use letters and digits, and in a pattern {i} for the file's number.");
        }
        return name;
    }

    /** Returns whether there is a header. */
    private boolean takeTextOptions() {
        rename("delim", "delimiter");
        rename("sep", "delimiter");
        rename("null", "nullEscape");
        rename("nullstr", "nullEscape");
        options.take("new_line")
                .ifPresent(option ->
                        give(option.with(option.text().replace("\\r", "\r").replace("\\n", "\n")), "rowDelimiter"));
        options.take("quote")
                .filter(quote -> quote.choice(List.of("\"", "")).isEmpty())
                .ifPresent(quote -> give(quote.with(Expr.Constant.of(false)), "quoting"));
        options.take("escape").ifPresent(escape -> escape.choice(List.of("\"", "")));
        options.refuse("force_quote", "Leave it out. A value is quoted where it needs to be.");
        return options.take("header", "output_header").map(Option::flag).orElse(true);
    }

    private Relation withTimesSpelled(Relation rows, List<Integer> keys) {
        Optional<Option> dates = options.take("dateformat");
        Optional<Option> times = options.take("timestampformat");
        List<Expr> values = new ArrayList<>();
        for (Expr value : Relations.values(rows)) {
            Optional<Option> pattern = switch (value.type().kind()) {
                case DATE -> dates;
                case TIMESTAMP, TIMESTAMP_TZ -> times;
                default -> Optional.empty();
            };
            values.add(pattern.filter(option -> !keys.contains(values.size()))
                    .map(option -> Sites.blame(
                            option.span(),
                            () -> paths.scope()
                                    .binder(option.span())
                                    .call("strftime", value, Expr.Constant.of(option.text()))))
                    .orElse(value));
        }
        return Relations.compute(rows, values, rows.names());
    }

    private void rename(String name, String parameter) {
        options.take(name).ifPresent(option -> give(option, parameter));
    }

    private void give(Option option, String parameter) {
        OptionList.give(option, arguments, parameter, requireNonNull(parameters.get(parameter)));
    }
}
