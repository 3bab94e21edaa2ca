package dev.tarn.planner.sql.file;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.Connector;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.plan.Sink;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.Suggestions;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.source.ExtractOptions;
import dev.tarn.planner.source.Inference;
import dev.tarn.planner.sql.query.Relation;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ways in which SQL names rows outside its catalog: a path, a table function, and the path of a COPY INTO. */
public final class FileSources {
    private static final Pattern FUNCTION = Pattern.compile("read_([a-z]+)(?:_auto)?|(parquet)_scan");
    private static final List<String> FORMATS = List.of("csv", "parquet", "json", "jsonl", "ndjson", "avro", "xlsx");

    private FileSources() {}

    /** {@code FROM 'path'}. */
    public static Relation at(String path, FileScope scope, Span span) {
        return writtenAsParquet(path, scope, span)
                .or(() -> new LakeScan(scope, span).at(path))
                .orElseGet(() -> new FileTable(scope, span, false, GivenColumns.NONE, PathColumns.USUAL)
                        .read(List.of(path), ExtractOptions.NONE, true));
    }

    /** A call such as {@code read_csv(…)}. */
    public static Relation called(String function, List<Argument> arguments, FileScope scope, Span span) {
        List<Option> given = arguments.stream()
                .map(argument -> new Option(argument.label(), (Expr.Constant) argument.value(), span, scope))
                .toList();
        if (function.equals(DatabaseTable.FUNCTION)) {
            return DatabaseTable.of(given, scope, span);
        }
        if (LakeScan.FUNCTIONS.containsKey(function)) {
            return new LakeScan(scope, span).called(function, given);
        }
        String format = formatOf(function, span);
        if (!Option.areNamedAfterFirst(given)) {
            throw new ScriptError(
                    span,
                    function + " takes a path or a list of paths, and then options by name.",
                    "Write it as in " + function + "('data/*', filename = true).");
        }
        List<String> paths = new Option("path", given.get(0).value(), span, scope).texts();
        Optional<Relation> pending = format.equals("Parquet") && given.size() == 1 && paths.size() == 1
                ? writtenAsParquet(paths.get(0), scope, span)
                : Optional.empty();
        if (pending.isPresent()) {
            return pending.orElseThrow();
        }
        var options = new OptionList(function, given.subList(1, given.size()));
        GivenColumns columns = GivenColumns.takenFrom(options);
        var table = new FileTable(scope, span, true, columns, PathColumns.takenFrom(options));
        boolean detects = options.flag("auto_detect", true);
        ExtractOptions reading = ReadArguments.of(format, options, columns, span);
        options.finish();
        return table.read(paths, reading, detects);
    }

    /** The rows for a COPY INTO, under the table's names. Empty if no new file has any. */
    public static Optional<Relation> loading(NewFiles files, LoadedColumns table, OptionList options, SqlPaths paths) {
        Span span = paths.span();
        GivenColumns columns = GivenColumns.of(table);
        PathColumns fromPaths = PathColumns.takenFrom(options);
        Optional<String> named = options.take("format").map(format -> format.choice(FORMATS));
        boolean detects = options.flag("auto_detect", true);
        // Only a format knows its options. With none, it is told from the files' content.
        boolean isFormatGiven = named.isPresent() || !detects || !options.areAllTaken();
        if (named.isEmpty() && files.anyName().isEmpty()) {
            return Optional.empty();
        }
        String format = named.orElseGet(() -> FORMATS.stream()
                .filter(extension -> files.anyName().orElseThrow().matches("(?is).*\\." + extension + "(\\.\\w+)?"))
                .findFirst()
                .orElse("csv"));
        ExtractOptions reading = isFormatGiven
                ? ReadArguments.of(formatOf("read_" + format, span), options, columns, span)
                : ExtractOptions.NONE;
        options.finish();
        var reader = new FileTable(paths.scope(), span, isFormatGiven, columns, fromPaths.forTable(table.allNames()));
        ExtractOptions local = reader.localized(reading.strict());
        List<InputFile> found = files.toLoad().stream()
                .map(file -> paths.finder().describe(file, span))
                .toList();
        return found.isEmpty()
                        || (detects
                                && Inference.findsNothing(
                                        local,
                                        isFormatGiven,
                                        found,
                                        paths.scope().job().inferrer(),
                                        span))
                ? Optional.empty()
                : Optional.of(reader.read(files.toLoad(), paths, local, detects));
    }

    /** A function is named after an extension of its format's files. */
    private static String formatOf(String function, Span span) {
        Matcher name = FUNCTION.matcher(function);
        String extension = name.matches() ? "." + Objects.requireNonNullElse(name.group(1), "parquet") : "";
        if (extension.equals(".csv")) {
            return "Csv";
        }
        return Connectors.inputs().stream()
                .filter(format -> format.extensions().contains(extension))
                .map(Connector::name)
                .findFirst()
                .orElseThrow(() -> new ScriptError(
                        span,
                        "Tarn has no table function " + Excerpts.quote(function) + ".",
                        Suggestions.instead(
                                function,
                                Stream.concat(
                                                Stream.of(
                                                        "range",
                                                        "generate_series",
                                                        "unnest",
                                                        "read_csv",
                                                        "delta_scan",
                                                        "iceberg_scan",
                                                        DatabaseTable.FUNCTION),
                                                Connectors.inputs().stream()
                                                        .flatMap(format -> format.extensions().stream()
                                                                .limit(1))
                                                        .map(known -> "read_" + known.substring(1)))
                                        .toList())));
    }

    /** Parquet gives back what it was given, so the rows that an earlier statement writes can stand for their file. */
    private static Optional<Relation> writtenAsParquet(String path, FileScope scope, Span span) {
        return scope.outputs().stream()
                .filter(output -> output.target() instanceof BoundScript.Files files
                        && output.sink() instanceof Sink.File file
                        && file.format() instanceof Format.Named format
                        && format.name().equals("Parquet")
                        && !path.contains("=")
                        && files.location()
                                .equals(new SqlPaths(scope, span).resolve(path).location()))
                .findFirst()
                .map(output -> Relations.over(output.plan(), output.columns(), output.order()));
    }
}
