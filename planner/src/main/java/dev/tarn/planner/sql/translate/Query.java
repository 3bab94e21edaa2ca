package dev.tarn.planner.sql.translate;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.SortItem;
import dev.tarn.planner.algebra.RelTypes;
import dev.tarn.planner.sql.query.Relation;
import dev.tarn.planner.sql.standard.Block;
import dev.tarn.planner.sql.standard.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query's rows, and what it gives for each.
 *
 * @param order that which it was asked for, or has from its input
 * @param totals if it is nothing but aggregates of all its input, the same rows in a form that may lack its one row
 */
record Query(
        Block block,
        List<String> names,
        List<Expr> values,
        List<SortItem> order,
        @Nullable Block totals) {
    Query(Block block, List<String> names, List<Expr> values, List<SortItem> order) {
        this(block, names, values, order, null);
    }

    static Query of(Relation relation, Statement statement) {
        List<Expr.Input> columns = RelTypes.schemaOf(relation.plan()).stream()
                .map(statement::newColumn)
                .toList();
        return new Query(
                statement.scan(relation.plan(), columns),
                relation.names(),
                List.copyOf(columns.subList(0, relation.names().size())),
                relation.order().stream()
                        .map(key -> new SortItem(columns.get(key.column()), key.descending(), false))
                        .toList());
    }

    boolean isCorrelated() {
        return block.isCorrelated() || !allValues().stream().allMatch(block::has);
    }

    private List<Expr> allValues() {
        return Stream.concat(values.stream(), order.stream().map(SortItem::key)).toList();
    }

    Query unordered() {
        return new Query(block, names, values, List.of(), totals);
    }

    Query named(List<String> others) {
        return new Query(block, others, values, order, totals);
    }

    /** The same, with new columns for its values and keys, and no others. */
    Query closed() {
        List<Expr> all = allValues();
        Map<Expr, Expr.Input> columnOfValue = new HashMap<>();
        List<Expr.Input> results = new ArrayList<>();
        List<Expr> computed = new ArrayList<>();
        for (int index = 0; index < all.size(); index++) {
            if (index < values.size() || !columnOfValue.containsKey(all.get(index))) {
                results.add(block.statement().newColumn(all.get(index).type()));
                computed.add(all.get(index));
                columnOfValue.putIfAbsent(all.get(index), results.get(results.size() - 1));
            }
        }
        return new Query(
                block.project(computed, results),
                names,
                List.copyOf(results.subList(0, values.size())),
                order.stream()
                        .map(item -> item.map(key -> requireNonNull(columnOfValue.get(key))))
                        .toList());
    }

    /** The same, with keys that sort as a column's values do. */
    Query plainlyOrdered(Binder binder) {
        return new Query(
                block,
                names,
                values,
                order.stream().flatMap(item -> item.plain(binder).stream()).toList());
    }

    /** It must not be correlated. */
    Relation toRelation(Binder binder) {
        List<Expr> columns = new ArrayList<>(values);
        List<Plan.SortKey> keys = new ArrayList<>();
        for (SortItem item : plainlyOrdered(binder).order) {
            if (!columns.contains(item.key())) {
                columns.add(item.key());
            }
            keys.add(new Plan.SortKey(columns.indexOf(item.key()), item.descending()));
        }
        return new Relation(block.statement().plan(block, columns, binder), names, names.size(), keys);
    }
}
