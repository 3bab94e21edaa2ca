package dev.tarn.planner.source.table;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.ValueRange;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.parser.Span;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.FileIndex;
import dev.tarn.planner.algebra.FileSelection;
import dev.tarn.planner.algebra.ScanRel;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.StoredFile;
import dev.tarn.planner.catalog.StoredRanges;
import dev.tarn.planner.catalog.TableDefinition;
import dev.tarn.planner.csharp.Literals;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.files.FoundFile;
import dev.tarn.planner.job.JobSetting;
import dev.tarn.planner.source.FileFinder;
import dev.tarn.planner.source.Partitions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;

/** Builds the plan that reads a table: its files, and what the script has inserted so far. */
public record TableReader(TableView view, JobSetting job, Insertions insertions, RelOptCluster cluster) {
    /** In place of a file's number, for the rows that the script has inserted. */
    public static final Expr.Constant NO_FILE = Expr.Constant.of(Kind.INT, -1);

    /** They have the view's columns. */
    public RelNode rows() {
        return view.shown(storedRows(job.catalog().filesOf(view.table().key()), List.of()));
    }

    /**
     * Of the rows in files, only those in the given ones, narrowed by the selections. They have the table's own columns, and then
     * the place of their file in the list.
     */
    public RelNode storedRows(List<StoredFile> files, List<FileSelection> wanted) {
        Table table = view.table();
        List<Insertions.Insertion> inserted = insertions.into(table.key());
        List<FileSelection> selections = Stream.concat(insertions.removalsFrom(table.key()).stream(), wanted.stream())
                .toList();
        List<RelNode> parts = new ArrayList<>();
        TableDefinition.External external = table.definition().external();
        // A script that fills an external table replaces all its files.
        if (external != null && inserted.isEmpty()) {
            parts.add(extract(external));
        }
        Plan.leading(files.size()).stream()
                .collect(Collectors.groupingBy(file -> files.get(file).generation(), TreeMap::new, Collectors.toList()))
                .forEach((generation, numbers) -> parts.add(extract(generation, files, numbers, selections)));
        for (Insertions.Insertion insertion : inserted) {
            TableDefinition then = insertion.table().definition();
            parts.add(widened(insertion.rows(), then.names(), then.generation(), NO_FILE));
        }
        return switch (parts.size()) {
            case 0 -> extract(table.definition().generation(), files, List.of(), List.of());
            case 1 -> parts.get(0);
            default -> Algebra.union(parts);
        };
    }

    /** The values of each file's partition columns. */
    public List<List<Expr.Constant>> partitionValuesOf(List<StoredFile> files) {
        Table table = view.table();
        Map<CatalogKey, List<Expr.Constant>> known = new HashMap<>(Map.of(table.key(), List.of()));
        return files.stream()
                .map(file -> known.computeIfAbsent(
                        file.owner(),
                        partition -> table.partition(partition, job.catalog()).values()))
                .toList();
    }

    private RelNode extract(
            int generation, List<StoredFile> all, List<Integer> numbers, List<FileSelection> selections) {
        List<List<Expr.Constant>> keys = partitionValuesOf(Plan.select(all, numbers));
        var finder = new FileFinder(job.storage());
        List<InputFile> inputs = new ArrayList<>();
        for (int number : numbers) {
            List<Expr.Constant> values = new ArrayList<>(keys.get(inputs.size()));
            values.add(Expr.Constant.of(Kind.INT, number));
            inputs.add(finder.describe(
                            job.catalog().pathOf(all.get(number)),
                            "the table " + view.table().key(),
                            view.span())
                    .withValues(values));
        }
        List<Field> fields = fieldsIn(generation);
        int ofNumber = view.table().partitionColumns().size();
        var index = new FileIndex(
                input -> rangesOf(all.get((int) input.values().get(ofNumber).bits()), fields), selections);
        return scan(generation, Table.FORMAT, inputs, index);
    }

    private static Map<Integer, ValueRange> rangesOf(StoredFile file, List<Field> fields) {
        StoredRanges stored = StoredRanges.of(file);
        Map<Integer, ValueRange> ranges = new HashMap<>();
        for (int field : Plan.leading(fields.size())) {
            stored.of(fields.get(field)).ifPresent(range -> ranges.put(field, range));
        }
        return ranges;
    }

    private RelNode extract(TableDefinition.External external) {
        Span span = view.span();
        var finder = new FileFinder(job.storage());
        // With no name of the folder's own, only the folders below it are partitions.
        var folder = new FileFinder.Resolved("", finder.resolve(external.folder(), span));
        List<FoundFile> files = finder.filesUnder(folder, span);
        var partitions = new Partitions(
                files, Binder.inUtc(Sites.of(span)), job.evaluators().apply(job.evaluation()));
        List<List<Expr.Constant>> values = new ArrayList<>();
        for (Field key : Plan.select(view.table().columns(), view.table().partitionColumns())) {
            values.add(Sites.blame(span, () -> partitions.valuesOf(key.name(), key.type())));
        }
        values.add(Collections.nCopies(files.size(), NO_FILE));
        List<InputFile> inputs = files.stream()
                .map(file -> new FoundFile(file.place(), Location.decode(external.folder()) + file.name(), Map.of()))
                .map(file -> finder.describe(file, span))
                .toList();
        return scan(0, external.toFormat(), Partitions.withValues(inputs, values), FileIndex.NONE);
    }

    /** The columns that are read from the files of a generation. */
    private List<Field> fieldsIn(int generation) {
        Table table = view.table();
        List<Integer> keys = table.partitionColumns();
        return Plan.leading(table.columns().size()).stream()
                .filter(column -> !keys.contains(column))
                .flatMap(column -> table.columnIn(generation, column).stream())
                .toList();
    }

    /** The partition columns are virtual, so that a filter on them keeps files closed. */
    private RelNode scan(int generation, Format format, List<InputFile> files, FileIndex index) {
        Table table = view.table();
        List<Field> virtual = new ArrayList<>();
        table.partitionColumns()
                .forEach(key -> virtual.add(table.columnIn(generation, key).orElseThrow()));
        virtual.add(new Field("$file", Type.INT));
        // As in Athena, an external table's older files may lack a column that was added since.
        boolean mayDrift = table.isExternal() && format instanceof Format.Named;
        var plan = new Plan.Extract(
                fieldsIn(generation),
                virtual,
                format,
                mayDrift ? ReadOptions.STRICT.with(ReadOptions.MissingColumns.NULL_IN_SOME) : ReadOptions.STRICT);
        var scan = new ScanRel(cluster, plan, files, index, Sites.of(view.span()));
        return widened(
                scan,
                plan.columns().stream().map(Field::name).toList(),
                generation,
                Algebra.columns(scan).get(Algebra.width(scan) - 1));
    }

    /** A column that was added since has its type's default. */
    private RelNode widened(RelNode rows, List<String> names, int generation, Expr file) {
        Table table = view.table();
        List<Expr> given = Algebra.columns(rows);
        List<Expr> values = new ArrayList<>();
        for (Field column : table.columns()) {
            values.add(table.columnIn(generation, values.size())
                    .map(then -> given.get(names.indexOf(then.name())))
                    .orElseGet(() -> Literals.defaultOf(column.type())));
        }
        values.add(file);
        return Algebra.compute(rows, values);
    }
}
