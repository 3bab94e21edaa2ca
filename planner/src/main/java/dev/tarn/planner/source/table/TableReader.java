package dev.tarn.planner.source.table;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Field;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.parser.Span;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.ScanRel;
import dev.tarn.planner.catalog.Catalog;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.StoredFile;
import dev.tarn.planner.catalog.TableDefinition;
import dev.tarn.planner.csharp.Literals;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.files.FoundFile;
import dev.tarn.planner.job.JobSetting;
import dev.tarn.planner.source.FileFinder;
import dev.tarn.planner.source.Partitions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;

/** Builds the plan that reads a table: its files, and what the script has inserted so far. */
public record TableReader(TableView view, JobSetting job, Insertions insertions, RelOptCluster cluster) {
    /** They have the view's columns. */
    public RelNode rows() {
        Table table = view.table();
        List<Insertions.Insertion> inserted = insertions.into(table.key());
        List<RelNode> parts = new ArrayList<>();
        TableDefinition.External external = table.definition().external();
        // A script that fills an external table replaces all its files.
        if (external != null && inserted.isEmpty()) {
            parts.add(extract(external));
        }
        job.catalog().filesOf(table.key()).stream()
                .collect(Collectors.groupingBy(StoredFile::generation, TreeMap::new, Collectors.toList()))
                .forEach((generation, files) -> parts.add(extract(generation, files)));
        for (Insertions.Insertion insertion : inserted) {
            TableDefinition then = insertion.table().definition();
            parts.add(widened(insertion.rows(), then.names(), then.generation()));
        }
        return view.shown(
                switch (parts.size()) {
                    case 0 -> extract(table.definition().generation(), List.of());
                    case 1 -> parts.get(0);
                    default -> Algebra.union(parts);
                });
    }

    private RelNode extract(int generation, List<StoredFile> files) {
        Table table = view.table();
        Catalog catalog = job.catalog();
        Map<CatalogKey, List<Expr.Constant>> values = new HashMap<>(Map.of(table.key(), List.of()));
        List<InputFile> inputs = files.stream()
                .map(file -> new FileFinder(job.storage())
                        .describe(catalog.pathOf(file), "the table " + table.key(), view.span())
                        .withValues(values.computeIfAbsent(
                                file.owner(),
                                partition -> table.partition(partition, catalog).values())))
                .toList();
        return scan(generation, Table.FORMAT, inputs);
    }

    private RelNode extract(TableDefinition.External external) {
        Span span = view.span();
        var finder = new FileFinder(job.storage());
        // With no name of the folder's own, only the folders below it are partitions.
        var folder = new FileFinder.Resolved("", finder.resolve(external.folder(), span));
        List<FoundFile> files = finder.filesUnder(folder, span);
        var partitions = new Partitions(
                files, new Binder("UTC", 0, Sites.of(span)), job.evaluators().apply(job.evaluation()));
        List<List<Expr.Constant>> values = Plan.select(
                        view.table().columns(), view.table().partitionColumns())
                .stream()
                .map(column -> Sites.blame(span, () -> partitions.valuesOf(column.name(), column.type())))
                .toList();
        List<InputFile> inputs = files.stream()
                .map(file -> new FoundFile(file.place(), Location.decode(external.folder()) + file.name(), Map.of()))
                .map(file -> finder.describe(file, span))
                .toList();
        return scan(0, external.toFormat(), Partitions.withValues(inputs, values));
    }

    /** The partition columns are virtual, so that a filter on them keeps files closed. */
    private RelNode scan(int generation, Format format, List<InputFile> files) {
        Table table = view.table();
        List<Field> virtual = Plan.select(table.columns(), table.partitionColumns());
        List<Field> stored = table.columns().stream()
                .filter(column -> !virtual.contains(column) && existsIn(column, generation))
                .toList();
        // As in Athena, an external table's older files may lack a column that was added since.
        boolean mayDrift = table.isExternal() && format instanceof Format.Named;
        var plan = new Plan.Extract(
                stored,
                virtual,
                format,
                mayDrift ? ReadOptions.STRICT.with(ReadOptions.MissingColumns.NULL_IN_SOME) : ReadOptions.STRICT);
        return widened(
                new ScanRel(cluster, plan, files, Sites.of(view.span())),
                plan.columns().stream().map(Field::name).toList(),
                generation);
    }

    private boolean existsIn(Field column, int generation) {
        Table table = view.table();
        return table.definition().columns().get(table.columns().indexOf(column)).since() <= generation;
    }

    /** A column that was added since has its type's default. */
    private RelNode widened(RelNode rows, List<String> names, int generation) {
        List<Expr> given = Algebra.columns(rows);
        return Algebra.compute(
                rows,
                view.table().columns().stream()
                        .map(column -> existsIn(column, generation)
                                ? given.get(names.indexOf(column.name()))
                                : Literals.defaultOf(column.type()))
                        .toList());
    }
}
