package dev.tarn.planner.sql.file;

import com.google.common.collect.Iterables;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.InferenceWarning;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.ScanRel;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.files.FoundFile;
import dev.tarn.planner.source.ExtractOptions;
import dev.tarn.planner.source.FileFinder;
import dev.tarn.planner.source.Inference;
import dev.tarn.planner.source.Partitions;
import dev.tarn.planner.sql.query.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.commons.lang3.StringUtils;

/** Builds the plan that reads some files as one table. */
final class FileTable {

    private final FileScope scope;
    private final Span span;
    private final boolean isFormatGiven;
    private final GivenColumns declared;
    private final PathColumns fromPaths;

    /** The files' own columns, under the names that a reader finds them by and those that the query sees. */
    private record Content(List<Field> stored, List<String> names, ExtractOptions options) {}

    FileTable(FileScope scope, Span span, boolean isFormatGiven, GivenColumns declared, PathColumns fromPaths) {
        this.scope = scope;
        this.span = span;
        this.isFormatGiven = isFormatGiven;
        this.declared = declared;
        this.fromPaths = fromPaths;
    }

    ExtractOptions localized(ExtractOptions given) {
        ExtractOptions local = given.under(scope.job().culture());
        return local.readingAs(local.format().forSql(scope.zone()), local.reading());
    }

    Relation read(List<String> paths, ExtractOptions given, boolean detects) {
        ExtractOptions options = localized(given);
        var finder = new SqlPaths(
                scope, span, new FileFinder(scope.job().storage()).withNameEncoding(options.nameEncoding()));
        List<FoundFile> found = paths.stream()
                .flatMap(path -> filesOf(path, finder, options).stream())
                .toList();
        return read(found, finder, options, detects);
    }

    Relation read(List<FoundFile> found, SqlPaths finder, ExtractOptions options, boolean detects) {
        List<InputFile> files =
                found.stream().map(file -> finder.finder().describe(file, span)).toList();
        var partitions = new Partitions(found, scope.binder(span), scope.constants());
        List<Field> keys = found.isEmpty() ? List.of() : fromPaths.keysOf(partitions);
        Optional<InputFile> likely = keys.isEmpty() || files.size() == 1
                ? Optional.empty()
                : Optional.of(files.get(partitions.likeliestFile(scope.literals())));
        Content content =
                needsInference(options, files, detects) ? inferred(options, files, likely) : declared(options);

        List<List<Expr.Constant>> values = new ArrayList<>();
        keys.forEach(key -> values.add(Sites.blame(span, () -> partitions.valuesOf(key.name(), key.type()))));
        values.add(found.stream().map(file -> Expr.Constant.of(file.name())).toList());
        List<Field> virtual = new ArrayList<>(keys);
        virtual.add(new Field(unusedName(content.stored()), Type.STRING));
        Plan.Extract plan = Sites.blame(
                span,
                () -> content.options()
                        .plan(
                                content.stored(),
                                virtual,
                                files,
                                scope.targets(),
                                path -> finder.resolve(FileFinder.requireName(path.text(), span))));
        return arranged(
                new ScanRel(scope.cluster(), plan, Partitions.withValues(files, values), Sites.of(span)),
                content.names(),
                keys);
    }

    /** A reader passes over a file's column that has the name of a virtual one. */
    private static String unusedName(List<Field> stored) {
        return stored.stream().anyMatch(column -> column.name().equalsIgnoreCase(PathColumns.FILENAME))
                ? "$filename"
                : PathColumns.FILENAME;
    }

    /** An empty input would replace good outputs with empty ones. */
    private List<FoundFile> filesOf(String path, SqlPaths finder, ExtractOptions options) {
        List<FoundFile> files = finder.filesOf(path);
        if (files.isEmpty() && !options.allowEmpty()) {
            throw finder.noMatch(path, "give a function such as read_csv allow_empty = true and the columns");
        }
        return files;
    }

    /** Even with all its columns declared, text has a dialect and perhaps a header to be found. */
    private boolean needsInference(ExtractOptions options, List<InputFile> files, boolean detects) {
        if (declared.table().isPresent()) {
            return detects;
        }
        if (declared.all().isEmpty() && (files.isEmpty() || !detects)) {
            throw new ScriptError(
                    span,
                    detects
                            ? "There is no file from which to infer the columns."
                            : "With auto_detect = false, the columns must be given.",
                    "Write them as in columns = {'id': 'BIGINT'}.");
        }
        return declared.all().isEmpty()
                || (detects
                        && options.format() instanceof TextFormat
                        && files.stream().anyMatch(file -> file.size() > 0 || !file.isMeasured())
                        && !options.settled()
                                .containsAll(
                                        List.of(InferenceRequest.Choice.DELIMITER, InferenceRequest.Choice.HEADER)));
    }

    private Content inferred(ExtractOptions options, List<InputFile> files, Optional<InputFile> likely) {

        var inference =
                Inference.of(options, isFormatGiven, files, likely, scope.job().inferrer(), span);
        List<Field> found = inference.columns();
        List<Field> shown = declared.table()
                .map(table -> table.over(inference, span))
                .orElseGet(() -> declared.over(inference.isByPosition() ? numbered(found) : found));
        var header = new FoundHeader(inference, declared, span);
        header.checkOrder();
        List<InferenceWarning> warnings = header.warningsLeft();
        List<Field> stored = IntStream.range(0, found.size())
                .mapToObj(column ->
                        new Field(found.get(column).name(), shown.get(column).type()))
                .toList();
        List<Field> typed = IntStream.range(0, found.size())
                .filter(column -> declared.givesTypeOf(column, shown.get(column).name()))
                .mapToObj(stored::get)
                .toList();
        warnings.stream()
                .filter(warning -> !warning.isSettledBy(typed))
                .forEach(warning -> scope.warn(Inference.placed(warning, span)));
        return new Content(stored, shown.stream().map(Field::name).toList(), inference.options(typed));
    }

    /** DuckDB gives all their numbers as many digits as the last. */
    private static List<Field> numbered(List<Field> columns) {
        int digits = Integer.toString(columns.size() - 1).length();
        return IntStream.range(0, columns.size())
                .mapToObj(column -> new Field(
                        "column" + StringUtils.leftPad(Integer.toString(column), digits, '0'),
                        columns.get(column).type()))
                .toList();
    }

    /** The columns of text go by position, so a header is one more row to skip. */
    private Content declared(ExtractOptions options) {
        List<Field> columns = declared.complete().orElseThrow();
        List<String> names = columns.stream().map(Field::name).toList();
        return Sites.blame(span, () -> {
            options.checkColumnNulls(names);
            return new Content(
                    columns,
                    names,
                    options.readingAs(options.format(), options.reading().skippingHeader()));
        });
    }

    /** The scan has the files' columns, the keys and the file's name. A key takes the place of a column of its name. */
    private Relation arranged(RelNode scan, List<String> own, List<Field> keys) {
        List<String> names = new ArrayList<>(own);
        List<Integer> columns = new ArrayList<>(Plan.leading(own.size()));
        int filename = own.size() + keys.size();
        fromPaths.filename().ifPresent(name -> {
            if (own.stream().anyMatch(name::equalsIgnoreCase)) {
                throw new ScriptError(
                        span,
                        "The files have a column '" + name + "' of their own.",
                        "Give the option another name, as in filename = 'path'.");
            }
            names.add(name);
            columns.add(filename);
        });
        for (int key = 0; key < keys.size(); key++) {
            String name = keys.get(key).name();
            int place = Iterables.indexOf(names, name::equalsIgnoreCase);
            if (place < 0) {
                names.add(name);
                columns.add(own.size() + key);
            } else {
                columns.set(place, own.size() + key);
            }
        }
        int shown = names.size();
        if (names.stream().noneMatch(PathColumns.FILENAME::equalsIgnoreCase)) {
            names.add(PathColumns.FILENAME);
            columns.add(filename);
        }
        return Relations.named(new Relation(Algebra.pick(scan, columns), names, shown, List.of()), List.of(), span);
    }
}
