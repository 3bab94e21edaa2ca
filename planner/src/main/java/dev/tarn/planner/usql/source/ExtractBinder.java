package dev.tarn.planner.usql.source;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Compression;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.DatabaseFormat;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Expression;
import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.Query;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.ScanRel;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.files.FilePattern;
import dev.tarn.planner.files.FoundFile;
import dev.tarn.planner.files.VirtualValues;
import dev.tarn.planner.source.Databases;
import dev.tarn.planner.source.ExtractOptions;
import dev.tarn.planner.source.TextOptions;
import dev.tarn.planner.usql.scope.Bindings;
import dev.tarn.planner.usql.scope.Callee;
import dev.tarn.planner.usql.scope.Intrinsics;
import dev.tarn.planner.usql.scope.PathBinder;
import dev.tarn.planner.usql.scope.Rowset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds the plan of an EXTRACT. A column is virtual if the paths name it or it is a fact about the file. */
public record ExtractBinder(
        Query.Extract syntax, List<Query.ColumnDefinition> declared, Bindings bindings, PathBinder paths) {
    public static ExtractBinder of(Query.Extract syntax, Bindings bindings) {
        List<Query.ColumnDefinition> declared = syntax.columns().stream()
                .flatMap(item -> item instanceof Query.ColumnsOf type
                        ? Callee.of(type.name(), ObjectKind.TYPE, bindings).columns().stream()
                                .map(column ->
                                        new Query.ColumnDefinition(column.name(), column.type(), Optional.empty()))
                        : Stream.of((Query.ColumnDefinition) item))
                .toList();
        return new ExtractBinder(syntax, declared, bindings, bindings.paths());
    }

    public Rowset bind() {
        var mistakes = bindings.newGroupOfMistakes();
        Optional<ExtractOptions> options = mistakes.attempt(() -> syntax.format()
                .map(format -> Extractors.bind(format, paths))
                .orElse(ExtractOptions.NONE)
                .under(bindings.job().culture()));
        boolean isText = syntax.format().isPresent()
                && options.filter(given -> given.format() instanceof TextFormat).isPresent();
        List<ExtractColumn> columns = declared.stream()
                .flatMap(column -> mistakes.attempt(() -> column(column, isText)).stream())
                .toList();
        boolean readsDatabase = syntax.format()
                .flatMap(format -> FormatCall.of(format, "Extractors"))
                .filter(call -> call.name().endsWith("." + DatabaseFormat.NAME))
                .isPresent();
        List<InputFile> sources = syntax.paths().stream()
                .filter(path -> readsDatabase)
                .flatMap(path -> mistakes.attempt(() -> source(path)).stream())
                .toList();
        PathBinder finder = options.map(given -> paths.withNameEncoding(given.nameEncoding()))
                .orElse(paths);
        List<PathBinder.Listing> listings = syntax.paths().stream()
                .filter(path -> !readsDatabase)
                .flatMap(path -> mistakes.attempt(() -> finder.inputs(path)).stream())
                .map(listing -> syntax.infers() ? listing.withoutArchivedDocuments(bindings::warn) : listing)
                .toList();
        mistakes.stopIfAny();
        Rowset.uniqueNames(columns.stream().map(ExtractColumn::name).toList());
        if (!syntax.infers()) {
            checkPaths(listings, columns);
        }
        if (!options.orElseThrow().allowEmpty()) {
            listings.forEach(listing -> mistakes.attempt(listing::requireFiles));
            mistakes.stopIfAny();
        }
        List<InputFile> files = Stream.concat(
                        sources.stream(),
                        listings.stream()
                                .flatMap(listing -> listing.files().stream()
                                        .map(file -> paths.finder().describe(file, listing.span()))))
                .toList();
        if (!syntax.infers()) {
            return scan(columns, options.orElseThrow(), listings, files);
        }
        InferredColumns inferred =
                InferredColumns.of(syntax, columns, options.orElseThrow(), listings, files, bindings);
        checkPaths(listings, inferred.columns());
        return scan(inferred.columns(), inferred.options(), listings, files);
    }

    /** {@code files} are those of the listings, or else databases. */
    private Rowset scan(
            List<ExtractColumn> columns,
            ExtractOptions options,
            List<PathBinder.Listing> listings,
            List<InputFile> files) {
        Set<String> inPaths = namesIn(listings);
        Map<Boolean, List<ExtractColumn>> byPlace = columns.stream()
                .collect(Collectors.partitioningBy(column ->
                        inPaths.contains(column.name().text()) || column.fact().isPresent()));
        List<ExtractColumn> stored = requireNonNull(byPlace.get(false));
        if (!(options.format() instanceof Format.Custom custom
                && custom.instance().isForeign())) {
            stored.forEach(column ->
                    Rowset.refuseUserType(column.field(), column.name().span()));
        }
        List<ExtractColumn> virtual = requireNonNull(byPlace.get(true));
        if (stored.isEmpty()) {
            throw new ScriptError(
                    columns.get(0).name().span(),
                    "All these columns are virtual.",
                    "Declare the file's own fields too.");
        }
        Plan.Extract plan = Sites.blame(syntax.format().map(Expression::span).orElse(syntax.span()), () -> {
            if (!syntax.infers()) {
                options.checkColumnNulls(
                        stored.stream().map(column -> column.name().text()).toList());
            }
            return options.plan(
                    stored.stream().map(ExtractColumn::field).toList(),
                    virtual.stream().map(ExtractColumn::field).toList(),
                    files,
                    bindings.targets(),
                    path -> paths.file(path.text(), path.span()));
        });
        if (!options.isMonthFirst()) {
            checkDatesInNames(listings, plan.virtual());
        }
        List<InputFile> valued = new ArrayList<>(files);
        if (plan.format() instanceof Format.Custom) {
            // A user's extractor may unpack a format such as BAM itself, so only a name asks Tarn to.
            valued.replaceAll(file -> file.seenAs(Compression.of(file.name())));
        }
        ListIterator<InputFile> next = valued.listIterator();
        for (PathBinder.Listing listing : listings) {
            for (FoundFile file : listing.files()) {
                next.set(next.next()
                        .withValues(virtual.stream()
                                .map(column -> value(file, column, listing.span()))
                                .toList()));
            }
        }
        List<String> names =
                columns.stream().map(column -> column.name().text()).toList();
        Map<String, Integer> places = new HashMap<>();
        plan.columns().forEach(column -> places.put(column.name(), places.size()));
        return new Rowset(
                Algebra.pick(
                        new ScanRel(bindings.cluster(), plan, valued, Sites.of(syntax.span())),
                        names.stream()
                                .map(name -> requireNonNull(places.get(name)))
                                .toList()),
                names);
    }

    private void checkDatesInNames(List<PathBinder.Listing> listings, List<Field> virtual) {
        List<FoundFile> files =
                listings.stream().flatMap(listing -> listing.files().stream()).toList();
        virtual.stream()
                .filter(column -> column.type().kind() == Kind.DATE_TIME)
                .forEach(column -> Sites.blame(syntax.paths().get(0).span(), () -> {
                    VirtualValues.checkDateOrder(files, column);
                    return column;
                }));
    }

    private InputFile source(Expression name) {
        if (syntax.infers()) {
            throw new ScriptError(
                    name.span(),
                    "Only files have their columns inferred.",
                    "For those of a database, use SELECT * FROM EXTERNAL.");
        }
        if (declared.stream().anyMatch(column -> column.fact().isPresent())) {
            throw new ScriptError(name.span(), "A database is not a file, so it has no FILE columns.", "Remove them.");
        }
        return new Databases(bindings.job())
                .source(paths.constants().constant(name, Type.STRING).text(), name.span());
    }

    private ExtractColumn column(Query.ColumnDefinition column, boolean isText) {
        Type type = column.fact()
                .map(Intrinsics::typeOfFact)
                .orElseGet(() -> bindings.fieldOf(column.name(), column.type()).type());
        if (isText && !TextOptions.canHold(type)) {
            throw new ScriptError(
                    column.name().span(),
                    "Text cannot hold a " + type + ".",
                    "Extract a string, and convert it in a SELECT.");
        }
        return new ExtractColumn(column.name(), type, column.fact());
    }

    private static Set<String> namesIn(List<PathBinder.Listing> listings) {
        return listings.stream()
                .flatMap(listing -> listing.holes().stream())
                .map(FilePattern.Hole::column)
                .collect(Collectors.toSet());
    }

    private static void checkPaths(List<PathBinder.Listing> listings, List<ExtractColumn> columns) {
        Map<String, Type> types = columns.stream()
                .collect(Collectors.toMap(column -> column.name().text(), ExtractColumn::type));
        Set<String> names = namesIn(listings);
        for (PathBinder.Listing listing : listings) {
            for (FilePattern.Hole hole : listing.holes()) {
                Type type = types.get(hole.column());
                if (type == null
                        || !TextOptions.canHold(type)
                        || (!hole.part().isEmpty() && type.kind() != Kind.DATE_TIME)) {
                    throw new ScriptError(
                            listing.span(),
                            "The path fills a column '" + hole.column() + "' that is not declared to suit.",
                            "Declare it as " + (hole.part().isEmpty() ? "string or int." : "DateTime."));
                }
            }
            if (!listing.holes().stream().map(FilePattern.Hole::column).toList().containsAll(names)) {
                throw new ScriptError(
                        listing.span(),
                        "This path lacks a virtual column that another has.",
                        "Give every path the same ones.");
            }
        }
    }

    private Expr.Constant value(FoundFile file, ExtractColumn column, Span span) {
        return column.fact()
                .map(fact -> Intrinsics.factOf(
                        fact.text(), file.name(), paths.finder().facts(file.place(), span)))
                .orElseGet(() -> Sites.blame(span, () -> VirtualValues.of(file, column.field())));
    }
}
