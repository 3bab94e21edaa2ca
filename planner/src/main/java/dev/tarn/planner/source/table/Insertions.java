package dev.tarn.planner.source.table;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.catalog.Catalog;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.job.BoundScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** The rows that a script has inserted so far. Later statements read them from their plans, and the job writes them last. */
public final class Insertions {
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
        /** For rows with one owner. The values have the view's types, and the order is by columns of the input. */
        public static Insertion of(
                TableView view, RelNode input, List<Expr> values, List<Plan.SortKey> order, CatalogKey owner) {
            List<Expr> columns = new ArrayList<>(view.stored(values));
            columns.add(Expr.Constant.of(Kind.INT, 0));
            List<Plan.SortKey> keys = new ArrayList<>();
            for (Plan.SortKey key : order) {
                keys.add(new Plan.SortKey(columns.size(), key.descending()));
                columns.add(Algebra.columns(input).get(key.column()));
            }
            return new Insertion(
                    view.table(), Algebra.compute(input, columns), keys, List.of(owner), Sites.of(view.span()));
        }

        Insertion without(int owner) {
            Expr number = Algebra.columns(rows).get(table.columns().size());
            Expr kept = new Expr.Apply(Op.NOT_EQUAL, Type.BOOL, number, Expr.Constant.of(Kind.INT, owner));
            return new Insertion(table, Algebra.where(rows, Optional.of(kept)), order, owners, site);
        }
    }

    public void add(Insertion insertion) {
        all.add(insertion);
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

    public void move(UnaryOperator<CatalogKey> newKey) {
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

    private static BoundScript.Output output(Insertion insertion, Catalog catalog) {
        Table table = insertion.table();
        int width = table.columns().size();
        boolean divided = insertion.owners().size() > 1;
        List<String> names = new ArrayList<>(table.definition().names());
        List<Plan.SortKey> order = new ArrayList<>();
        if (divided) {
            names.add("partition");
            order.add(new Plan.SortKey(width, false));
        }
        table.definition()
                .clusteredBy()
                .forEach(key -> order.add(new Plan.SortKey(names.indexOf(key.column()), key.descending())));
        order.addAll(insertion.order());
        var file = new Sink.File(
                "the table " + table.key() + " as Parquet", Table.FORMAT, table.columns(), false, Map.of());
        var target = new BoundScript.TableFiles(
                catalog.folderOf(table.key()),
                catalog.newStem(),
                insertion.owners(),
                table.definition().generation());
        return new BoundScript.Output(
                insertion.order().isEmpty()
                        ? Algebra.pick(insertion.rows(), Plan.leading(names.size()))
                        : insertion.rows(),
                names,
                order,
                target,
                divided ? new Sink.Parts(file, target.pathBy(width)) : file,
                insertion.site());
    }
}
