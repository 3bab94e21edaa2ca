package dev.tarn.planner.usql.source;

import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.parser.Name;
import dev.tarn.parser.Query;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.files.FilePattern;
import dev.tarn.planner.files.FoundFile;
import dev.tarn.planner.files.VirtualValues;
import dev.tarn.planner.source.ExtractOptions;
import dev.tarn.planner.source.Inference;
import dev.tarn.planner.usql.scope.Bindings;
import dev.tarn.planner.usql.scope.PathBinder;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the {@code *} of an EXTRACT stands for, and how its files are then read.
 *
 * @param columns the files' own, then those that the paths fill, then any others that are declared
 */
record InferredColumns(List<ExtractColumn> columns, ExtractOptions options) {
    /** A declared column takes the place of the inferred one of its name. */
    static InferredColumns of(
            Query.Extract syntax,
            List<ExtractColumn> declared,
            ExtractOptions options,
            List<PathBinder.Listing> listings,
            List<InputFile> files,
            Bindings bindings) {
        Span span = syntax.span();
        if (options.format() instanceof Format.Custom) {
            throw new ScriptError(span, "Tarn cannot tell which columns your own extractor gives.", "Declare them.");
        }
        if (files.isEmpty()) {
            throw new ScriptError(
                    span,
                    "There is no file from which to infer the columns.",
                    "Declare them, as tarn peek prints them.");
        }
        var inference = Inference.of(
                options,
                syntax.format().isPresent(),
                files,
                Optional.empty(),
                bindings.job().inferrer(),
                span);
        inference.schema().warnings().forEach(warning -> bindings.warn(Inference.placed(warning, span)));
        Map<String, ExtractColumn> columns = new LinkedHashMap<>();
        inference
                .columns()
                .forEach(column -> columns.put(
                        column.name(),
                        new ExtractColumn(new Name(column.name(), span), column.type(), Optional.empty())));
        List<FilePattern.Hole> holes =
                listings.stream().flatMap(listing -> listing.holes().stream()).toList();
        List<FoundFile> found =
                listings.stream().flatMap(listing -> listing.files().stream()).toList();
        Set<String> inPaths =
                holes.stream().map(FilePattern.Hole::column).collect(Collectors.toCollection(LinkedHashSet::new));
        inPaths.forEach(name -> replace(
                columns,
                new ExtractColumn(new Name(name, span), VirtualValues.typeOf(name, holes, found), Optional.empty())));
        Set<String> inferred = Set.copyOf(columns.keySet());
        declared.forEach(column -> replace(columns, column));

        for (ExtractColumn column : declared) {
            if (inference.isByPosition()
                    && column.fact().isEmpty()
                    && inferred.stream().noneMatch(column.name().text()::equalsIgnoreCase)) {
                throw new ScriptError(
                        column.name().span(),
                        "The files have no header, and so no column '"
                                + column.name().text() + "'.",
                        "They are column1, column2 and so on.");
            }
        }
        return new InferredColumns(
                List.copyOf(columns.values()),
                inference.options(declared.stream().map(ExtractColumn::field).toList()));
    }

    private static void replace(Map<String, ExtractColumn> columns, ExtractColumn column) {
        String name = column.name().text();
        columns.put(
                columns.containsKey(name)
                        ? name
                        : columns.keySet().stream()
                                .filter(name::equalsIgnoreCase)
                                .findFirst()
                                .orElse(name),
                column);
    }
}
