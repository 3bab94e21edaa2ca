package dev.tarn.planner.source.table;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.file.PathPiece;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.FileSelection;
import dev.tarn.planner.algebra.RexFactory;
import dev.tarn.planner.catalog.Catalog;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.csharp.Nulls;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.job.JobSetting;
import dev.tarn.planner.source.Violations;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/**
 * The rows that a script has inserted so far, and the files whose place some of them take. Later statements read the rows from
 * their plans, and the job writes them last.
 */
public final class Insertions {
    private final List<BoundScript.Selection> removals = new ArrayList<>();
    private final Set<CatalogKey> guardedTables = new HashSet<>();
    private final List<Insertion> all = new ArrayList<>();
    private final List<Ignored> ignored = new ArrayList<>();

    private record Ignored(CatalogKey table, RelNode rows) {
        BoundScript.Output output() {
            return new BoundScript.Output(
                    Algebra.compute(rows, List.of(Expr.Constant.of(true))),
                    List.of("rows"),
                    List.of(),
                    new BoundScript.Ignored(table),
                    Sink.Keep.PLAIN,
                    Site.NONE);
        }
    }

    /**
     * The rows of one INSERT.
     *
     * @param table as it was then, apart from its name
     * @param rows the table's columns, the number of the row's owner, and then any others that {@code order} sorts by
     * @param owners the table itself, or partitions of it
     */
    public record Insertion(Table table, RelNode rows, List<Plan.SortKey> order, List<CatalogKey> owners, Site site) {
        /**
         * For rows with one owner, which fail the job unless they keep the table's constraints. The values have the view's
         * types or the table's, and the order is by columns of the input.
         */
        public static Insertion of(
                TableView view,
                RelNode input,
                List<Expr> values,
                List<Plan.SortKey> order,
                CatalogKey owner,
                JobSetting job) {
            Table table = view.table();
            List<Expr> given = new ArrayList<>();
            values.forEach(value -> given.add(view.stored(value, given.size())));
            given.add(Expr.Constant.of(Kind.INT, 0));
            List<Plan.SortKey> keys = new ArrayList<>();
            for (Plan.SortKey key : order) {
                keys.add(new Plan.SortKey(given.size(), key.descending()));
                given.add(Algebra.columns(input).get(key.column()));
            }
            RelNode rows = Algebra.compute(input, given);
            List<Expr> columns = new ArrayList<>(Algebra.columns(rows));
            List<Expr> tests =
                    new Constraints(table, job, input.getCluster()).testsOf(columns, new Violations(view.binder()));
            for (int column = 0; column < values.size(); column++) {
                columns.set(
                        column,
                        Nulls.retype(
                                columns.get(column), table.columns().get(column).type()));
            }
            RelNode checked = Algebra.filter(rows, RexFactory.of(rows).values(tests));
            return new Insertion(table, Algebra.compute(checked, columns), keys, List.of(owner), Sites.of(view.span()));
        }

        public Insertion withRows(RelNode sameColumns) {
            return new Insertion(table, sameColumns, order, owners, site);
        }

        Insertion without(int owner) {
            Expr number = Algebra.columns(rows).get(table.columns().size());
            Expr kept = new Expr.Apply(Op.NOT_EQUAL, Type.BOOL, number, Expr.Constant.of(Kind.INT, owner));
            return withRows(Algebra.where(rows, Optional.of(kept)));
        }
    }

    public void add(Insertion insertion) {
        all.add(insertion);
    }

    /** Changes those into the table. */
    public void replace(CatalogKey table, UnaryOperator<Insertion> change) {
        all.replaceAll(insertion -> insertion.table().key().equals(table) ? change.apply(insertion) : insertion);
    }

    /** From now on, no scan reads the files that it selects. */
    public void remove(BoundScript.Selection files) {
        removals.add(files);
    }

    List<FileSelection> removalsFrom(CatalogKey table) {
        return removals.stream()
                .filter(selection -> selection.table().equals(table))
                .map(selection -> new FileSelection(selection.number(), false))
                .toList();
    }

    /** Has the job {@linkplain Catalog#guard guard} each partition of the table that it turns out to write. */
    public void guardPartitionsOf(CatalogKey table) {
        guardedTables.add(table);
    }

    /** Has the job count rows that fit none of the table's partitions. */
    public void ignore(CatalogKey table, RelNode rows) {
        ignored.add(new Ignored(table, rows));
    }

    public List<Insertion> into(CatalogKey table) {
        return all.stream()
                .filter(insertion -> insertion.table().key().equals(table))
                .toList();
    }

    /** Takes back the rows within a database, a schema, a table or a partition. */
    public void discard(CatalogKey scope) {
        all.removeIf(insertion -> insertion.owners().stream().allMatch(owner -> owner.isWithin(scope)));
        all.replaceAll(insertion -> insertion.owners().contains(scope)
                ? insertion.without(insertion.owners().indexOf(scope))
                : insertion);
    }

    void move(UnaryOperator<CatalogKey> newKey) {
        removals.replaceAll(
                old -> new BoundScript.Selection(old.number(), newKey.apply(old.table()), old.files(), old.removes()));
        guardedTables.addAll(guardedTables.stream().map(newKey).toList());
        ignored.replaceAll(old -> new Ignored(newKey.apply(old.table()), old.rows()));
        all.replaceAll(old -> new Insertion(
                new Table(
                        newKey.apply(old.table().key()),
                        old.table().definition(),
                        old.table().columns()),
                old.rows(),
                old.order(),
                old.owners().stream().map(newKey).toList(),
                old.site()));
    }

    /** Each is sorted by its table's index, so that readers can skip row groups. An external table's files are an output of their own. */
    public List<BoundScript.Output> outputs(Catalog catalog) {
        return Stream.concat(
                        all.stream()
                                .filter(insertion -> !insertion.table().isExternal())
                                .map(insertion -> output(insertion, catalog)),
                        ignored.stream().map(Ignored::output))
                .toList();
    }

    private BoundScript.Output output(Insertion insertion, Catalog catalog) {
        Table table = insertion.table();
        int width = table.columns().size();
        List<Integer> keys = table.makesPartitions() ? table.partitionColumns() : List.of();
        // The values that choose a row's file are left out of it, so keys come a second time, as texts.
        List<Integer> choosing = insertion.owners().size() > 1 ? List.of(width) : keys;
        List<Expr> given = Algebra.columns(insertion.rows());
        List<Expr> columns = new ArrayList<>(given.subList(0, width));
        List<String> names = new ArrayList<>(table.definition().names());
        List<Plan.SortKey> order = new ArrayList<>();
        List<PathPiece> path = new ArrayList<>();
        for (int column : choosing) {
            order.add(new Plan.SortKey(column, false));
            path.addAll(List.of(new PathPiece(columns.size(), ""), PathPiece.of("/")));
            names.add(column == width ? "partition" : "partition " + names.get(column));
            columns.add(
                    column == width
                            ? given.get(column)
                            : Binder.inUtc(insertion.site()).cast(given.get(column), Type.STRING));
        }
        path.add(PathPiece.of("rows.parquet"));
        table.definition()
                .clusteredBy()
                .forEach(key -> order.add(new Plan.SortKey(names.indexOf(key.column()), key.descending())));
        for (Plan.SortKey key : insertion.order()) {
            order.add(new Plan.SortKey(columns.size(), key.descending()));
            columns.add(given.get(key.column()));
        }
        var file = new Sink.File(
                "the table " + table.key() + " as Parquet", Table.FORMAT, table.columns(), false, Map.of());
        var target = new BoundScript.TableFiles(
                catalog.folderOf(table.key()),
                catalog.newStem(),
                insertion.owners(),
                table.definition().generation(),
                Plan.select(table.columns(), keys),
                guardedTables.contains(table.key()));
        return new BoundScript.Output(
                Algebra.compute(insertion.rows(), columns),
                names,
                order,
                target,
                new Sink.Parts(file, path),
                insertion.site());
    }
}
