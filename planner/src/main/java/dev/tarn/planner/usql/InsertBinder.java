package dev.tarn.planner.usql;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.parser.CatalogStatement;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.Query;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.ValuesRel;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.csharp.Nulls;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.source.table.Insertions;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TablePartition;
import dev.tarn.planner.source.table.TableView;
import dev.tarn.planner.usql.scope.Bindings;
import dev.tarn.planner.usql.scope.PartitionLabels;
import dev.tarn.planner.usql.scope.Rowset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;

/** Adds rows to a table, each in its partition. */
record InsertBinder(Table table, Bindings bindings, Span span) {
    private TableView view() {
        return new TableView(table, false, span);
    }

    void bind(CatalogStatement.Insert insert) {
        if (table.makesPartitions() && insert.placement().isPresent()) {
            throw new ScriptError(
                    span,
                    "The table " + table.key() + " was made in SQL, so its partitions are made as rows arrive.",
                    "Give their values as columns of the rows, with no PARTITION or ON INTEGRITY VIOLATION.");
        }
        Optional<TablePartition> labelled = insert.placement()
                .map(CatalogStatement.Placement::label)
                .filter(label -> !label.isEmpty())
                .map(new PartitionLabels(table, bindings)::existing);
        boolean byValue =
                insert.placement().filter(CatalogStatement.Placement::byValue).isPresent();
        boolean needsNoPlace = table.partitionColumns().isEmpty() || table.makesPartitions();
        if (needsNoPlace ? byValue : insert.placement().isEmpty()) {
            throw new ScriptError(
                    span,
                    "The table " + table.key()
                            + (byValue ? " is not partitioned." : " is partitioned, so its rows need a place."),
                    byValue
                            ? "Remove ON INTEGRITY VIOLATION."
                            : "Add PARTITION (…), or ON INTEGRITY VIOLATION with IGNORE or MOVE TO PARTITION (…).");
        }
        Map<Integer, Expr> fixed =
                byValue ? Map.of() : labelled.map(this::valuesByColumn).orElse(Map.of());
        List<Integer> targets = targets(insert.columns(), fixed.keySet());
        RelNode given =
                insert.query().map(query -> query(query, targets)).orElseGet(() -> values(insert.values(), targets));
        List<Expr> inputs = Algebra.columns(given);
        List<Field> columns = view().columns();
        RelNode rows = Algebra.compute(
                given,
                IntStream.range(0, table.columns().size())
                        .mapToObj(column -> targets.contains(column)
                                ? inputs.get(targets.indexOf(column))
                                : fixed.getOrDefault(
                                        column,
                                        Expr.Constant.nullOf(columns.get(column).type())))
                        .toList());
        if (byValue) {
            addByValue(rows, labelled);
            if (labelled.isEmpty()) {
                bindings.insertions().ignore(table.key(), withoutPartition(rows));
            }
        } else {
            add(rows, labelled.map(TablePartition::key).orElse(table.key()));
        }
    }

    private Map<Integer, Expr> valuesByColumn(TablePartition partition) {
        List<Integer> columns = table.partitionColumns();
        return IntStream.range(0, columns.size())
                .boxed()
                .collect(Collectors.toMap(columns::get, partition.values()::get));
    }

    /** The columns that the rows fill, in their order. The others are fixed or null. */
    private List<Integer> targets(List<Name> listed, Set<Integer> fixed) {
        Rowset.uniqueNames(listed);
        List<Integer> targets = listed.isEmpty()
                ? Plan.leading(table.columns().size()).stream()
                        .filter(column -> !fixed.contains(column))
                        .toList()
                : listed.stream().map(table::indexOf).toList();
        for (int index = 0; index < table.columns().size(); index++) {
            Field column = table.columns().get(index);
            if (targets.contains(index) && fixed.contains(index)) {
                throw new ScriptError(
                        span,
                        "PARTITION already gives '" + column.name() + "' its value.",
                        "Leave it out of the list.");
            }
            if (!targets.contains(index)
                    && !fixed.contains(index)
                    && !column.type().nullable()) {
                throw new ScriptError(
                        span,
                        "The column '" + column.name() + "' is left out, but " + column.type() + " cannot be null.",
                        "Give it a value.");
            }
        }
        return targets;
    }

    private RelNode query(Query query, List<Integer> targets) {
        return new QueryBinder(bindings)
                .bind(query)
                .convertedTo(Plan.select(view().columns(), targets), span)
                .plan();
    }

    private RelNode values(List<List<Expression>> rows, List<Integer> targets) {
        List<Field> fields = Plan.select(view().columns(), targets);
        List<List<Expr.Constant>> constants = new ArrayList<>();
        for (List<Expression> row : rows) {
            Rowset.checkWidth(row.size(), fields, row.get(0).span());
            constants.add(IntStream.range(0, row.size())
                    .mapToObj(index -> bindings.constants()
                            .constant(row.get(index), fields.get(index).type()))
                    .toList());
        }
        return new ValuesRel(
                bindings.cluster(), fields.stream().map(Field::type).toList(), constants, Sites.of(span));
    }

    /** The rows have the table's columns, and all have one owner. */
    void add(RelNode rows, CatalogKey owner) {
        bindings.insertions()
                .add(Insertions.Insertion.of(view(), rows, Algebra.columns(rows), List.of(), owner, bindings.job()));
    }

    /** Joins the rows with the list of partitions. Those that fit none go to {@code others}, or else nowhere. */
    void addByValue(RelNode rows, Optional<TablePartition> others) {
        List<TablePartition> partitions = table.partitions(bindings.catalog());
        List<CatalogKey> owners = partitions.stream().map(TablePartition::key).toList();
        if (owners.isEmpty()) {
            return;
        }
        RelNode joined = joinWith(partitions, rows, others.isPresent() ? JoinRelType.LEFT : JoinRelType.INNER);
        int width = table.columns().size();
        List<Expr> both = Algebra.columns(joined);
        Expr number = both.get(both.size() - 1);
        List<Expr> columns = new ArrayList<>(both.subList(0, width));
        others.map(this::valuesByColumn)
                .orElse(Map.of())
                .forEach((column, value) -> columns.set(
                        column,
                        new Expr.Apply(
                                Op.CONDITIONAL, value.type(), Nulls.isNull(number), value, columns.get(column))));
        columns.add(others.<Expr>map(partition -> new Expr.Apply(
                        Op.COALESCE, Type.INT, number, Expr.Constant.of(Kind.INT, owners.indexOf(partition.key()))))
                .orElse(number));
        bindings.insertions()
                .add(new Insertions.Insertion(
                        table, Algebra.compute(joined, columns), List.of(), owners, Sites.of(span)));
    }

    private RelNode withoutPartition(RelNode rows) {
        return joinWith(table.partitions(bindings.catalog()), rows, JoinRelType.ANTI);
    }

    /** Adds each partition's values and then its number. */
    private RelNode joinWith(List<TablePartition> partitions, RelNode rows, JoinRelType type) {
        List<Expr> keys = Plan.select(Algebra.columns(rows), table.partitionColumns());
        RelNode labels = new ValuesRel(
                bindings.cluster(),
                Stream.concat(keys.stream().map(Expr::type), Stream.of(Type.INT))
                        .toList(),
                IntStream.range(0, partitions.size())
                        .mapToObj(number -> Stream.concat(
                                        partitions.get(number).values().stream(),
                                        Stream.of(Expr.Constant.of(Kind.INT, number)))
                                .toList())
                        .toList(),
                Sites.of(span));
        return JoinRel.onGroups(rows, table.partitionColumns(), labels, type, Sites.of(span));
    }
}
