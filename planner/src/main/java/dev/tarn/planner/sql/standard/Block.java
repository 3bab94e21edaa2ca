package dev.tarn.planner.sql.standard;

import com.google.common.collect.Maps;
import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.JoinType;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.SortItem;
import dev.tarn.planner.sql.aggregate.AggregateUse;
import dev.tarn.planner.sql.aggregate.WindowUse;
import dev.tarn.planner.sql.convert.AggregateOperator;
import dev.tarn.planner.sql.convert.ExpressionOperator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A query so far: a FROM, and the conditions that its WHERE will have. Each step gives a new one.
 *
 * @param columns those that its rows have
 * @param outer those that it reads of the queries around it
 */
public record Block(
        Statement statement, SqlNode from, List<SqlNode> where, ImmutableBitSet columns, ImmutableBitSet outer) {
    static Block over(Statement statement, SqlNode from, List<Expr.Input> columns) {
        return new Block(statement, from, List.of(), numbers(columns), ImmutableBitSet.of());
    }

    private static ImmutableBitSet numbers(Collection<Expr.Input> columns) {
        return ImmutableBitSet.of(columns.stream().map(Expr.Input::index).toList());
    }

    public boolean isCorrelated() {
        return !outer.isEmpty();
    }

    public boolean has(Expr value) {
        return columns.contains(ImmutableBitSet.fromBitSet(value.inputs()));
    }

    private Block reading(Iterable<Integer> read) {
        return new Block(
                statement,
                from,
                where,
                columns,
                outer.union(ImmutableBitSet.of(read).except(columns)));
    }

    private Block reading(List<Expr> values) {
        return reading(columnsIn(values));
    }

    public static ImmutableBitSet columnsIn(List<Expr> values) {
        var read = new BitSet();
        values.forEach(value -> read.or(value.inputs()));
        return ImmutableBitSet.fromBitSet(read);
    }

    private SqlNode node(Expr value) {
        if (value instanceof Expr.Input column) {
            return statement.reference(column.index());
        }
        var operands = new Operands(statement);
        return operands.callOf(new ExpressionOperator(
                statement.newName("f"), operands.template(value), statement.toRel(value.type())));
    }

    private static SqlNode named(SqlNode value, Expr.Input column) {
        return Nodes.as(value, Statement.nameOf(column.index()));
    }

    SqlSelect select(List<Expr> values, List<Expr.Input> results) {
        return select(IntStream.range(0, values.size())
                .mapToObj(index -> named(node(values.get(index)), results.get(index)))
                .toList());
    }

    private SqlSelect select(List<SqlNode> items) {
        return Nodes.select(items, from, where);
    }

    private Block around(SqlNode query, ImmutableBitSet given) {
        return new Block(statement, Nodes.as(query, statement.newName("r")), List.of(), given, outer);
    }

    private Block adding(Map<Expr.Input, SqlNode> values) {
        List<SqlNode> items = new ArrayList<>(List.of(Nodes.star()));
        values.forEach((column, value) -> items.add(named(value, column)));
        return around(select(items), columns.union(numbers(values.keySet())));
    }

    private Block closed() {
        return where.isEmpty() ? this : adding(Map.of());
    }

    /** Its rows then have only the results. */
    public Block project(List<Expr> values, List<Expr.Input> results) {
        return reading(values).around(select(values, results), numbers(results));
    }

    /** Adds a column for each value. */
    public Block compute(Map<Expr.Input, Expr> values) {
        return values.isEmpty()
                ? this
                : reading(List.copyOf(values.values())).adding(Maps.transformValues(values, this::node));
    }

    public Block filter(Expr condition) {
        return reading(List.of(condition)).satisfying(node(condition));
    }

    private Block satisfying(SqlNode condition) {
        return new Block(
                statement,
                from,
                Stream.concat(where.stream(), Stream.of(condition)).toList(),
                columns,
                outer);
    }

    private SqlNode exists() {
        return Nodes.call(SqlStdOperatorTable.EXISTS, select(List.of(Nodes.star())));
    }

    /** Keeps the rows for which the subquery has a row, or else those for which it has none. */
    public Block filterBy(Block subquery, boolean exists) {
        return closed().reading(subquery.outer)
                .satisfying(exists ? subquery.exists() : Nodes.call(SqlStdOperatorTable.NOT, subquery.exists()))
                .closed();
    }

    /** Adds a column that says whether the subquery has a row. */
    public Block mark(Block subquery, Expr.Input result) {
        // Calcite replaces an EXISTS, which is never null, by a mark that may be, and does not tell those who read it.
        var nullable = new ExpressionOperator(
                statement.newName("f"), new Expr.Input(0, result.type()), statement.toRel(Type.BOOL));
        return reading(subquery.outer).adding(Map.of(result, Nodes.call(nullable, subquery.exists())));
    }

    /** The right side may read this one's columns, unless its own rows are kept without a partner. */
    public Block join(Block right, JoinType type, List<Expr> conditions) {
        if (!right.outer.intersects(columns)) {
            return joined(right, type, right.closed().from, conditions);
        }
        Block filtered = right;
        for (Expr condition : conditions) {
            filtered = filtered.filter(condition);
        }
        SqlNode lateral = Nodes.call(SqlStdOperatorTable.LATERAL, filtered.select(List.of(Nodes.star())));
        // As one table, so that Calcite has one variable for all its columns.
        return adding(Map.of())
                .joined(filtered, type, Nodes.as(lateral, statement.newName("r")), List.of())
                .adding(Map.of());
    }

    private Block joined(Block right, JoinType type, SqlNode table, List<Expr> conditions) {
        SqlNode join = Nodes.join(
                closed().from, type, table, conditions.stream().map(this::node).toList());
        return new Block(statement, join, List.of(), columns.union(right.columns), outer)
                .reading(right.outer)
                .reading(conditions);
    }

    /** Before a correlated subquery reads it, since Calcite takes a variable for each table of a join, and then merges them badly. */
    public Block asOneTable() {
        return from instanceof SqlJoin ? adding(Map.of()) : this;
    }

    /**
     * Its rows then have the keys, which are columns of its own, and the results.
     *
     * @param sets each is some of the keys
     * @param keepsEmptyGroup whether a correlated grouping must give its row even for outer values that no row has
     */
    public Block group(List<List<Expr.Input>> sets, Map<Expr.Input, AggregateUse> calls, boolean keepsEmptyGroup) {
        ImmutableBitSet keys = numbers(sets.stream().flatMap(List::stream).toList());
        List<SqlNode> items = new ArrayList<>(references(keys));
        Block rows = this;
        for (Map.Entry<Expr.Input, AggregateUse> call : calls.entrySet()) {
            var operands = new Operands(statement);
            items.add(named(callOver(operands, call.getValue().map(operands::template), call.getKey()), call.getKey()));
            rows = rows.reading(operands.columns());
        }
        if (items.isEmpty()
                || (keepsEmptyGroup && rows.isCorrelated() && sets.stream().anyMatch(List::isEmpty))) {
            // The decorrelator gives that row only where it sees a COUNT.
            items.add(named(Nodes.call(SqlStdOperatorTable.COUNT, Nodes.star()), statement.newColumn(Type.LONG)));
        }
        SqlSelect query = select(items);
        if (sets.size() > 1) {
            List<SqlNode> rowsOfKeys = sets.stream()
                    .map(set -> set.isEmpty()
                            ? Nodes.list(List.of())
                            : Nodes.call(SqlStdOperatorTable.ROW, references(numbers(set))))
                    .toList();
            query.setGroupBy(Nodes.list(List.of(Nodes.call(SqlStdOperatorTable.GROUPING_SETS, rowsOfKeys))));
        } else if (!keys.isEmpty()) {
            query.setGroupBy(Nodes.list(references(keys)));
        }
        return rows.around(query, keys.union(numbers(calls.keySet())));
    }

    private List<SqlNode> references(ImmutableBitSet numbers) {
        return numbers.asList().stream().map(statement::reference).toList();
    }

    private SqlNode callOver(Operands operands, Record use, Expr.Input result) {
        return operands.callOf(new AggregateOperator(statement.newName("g"), use, statement.toRel(result.type())));
    }

    public Block windows(Map<Expr.Input, WindowUse> calls) {
        Map<Expr.Input, SqlNode> values = new LinkedHashMap<>();
        Block rows = this;
        for (Map.Entry<Expr.Input, WindowUse> call : calls.entrySet()) {
            var operands = new Operands(statement);
            values.put(
                    call.getKey(),
                    Nodes.over(callOver(operands, call.getValue().map(operands::template), call.getKey())));
            rows = rows.reading(operands.columns());
        }
        return calls.isEmpty() ? this : rows.adding(values);
    }

    /** Gives a row for each element of the list. */
    public Block unnest(Expr list, Expr.Input element, boolean keepsEmpty, Site site) {
        Expr.Input column = statement.newColumn(list.type());
        var operands = new Operands(statement);
        operands.template(column);
        Block rows = compute(Map.of(column, list))
                .adding(Map.of(
                        element,
                        Nodes.over(callOver(operands, new AggregateOperator.Unnesting(keepsEmpty, site), element))));
        // A condition on the element keeps Calcite from dropping it where nothing else reads it.
        var always = new ExpressionOperator(statement.newName("f"), Expr.Constant.of(true), statement.toRel(Type.BOOL));
        return rows.satisfying(Nodes.call(always, statement.reference(element.index())))
                .closed();
    }

    /** Each key is a column of its own, and its nulls come last. */
    public Block limit(List<SortItem> order, long offset, OptionalLong count) {
        SqlSelect query = select(List.of(Nodes.star()));
        query.setOrderBy(Nodes.list(order.stream()
                .map(item ->
                        item.descending() ? Nodes.call(SqlStdOperatorTable.DESC, node(item.key())) : node(item.key()))
                .toList()));
        query.setOffset(Nodes.number(offset));
        count.ifPresent(rows -> query.setFetch(Nodes.number(rows)));
        return around(query, columns);
    }

    /** Each input's values have the results' types. Only UNION ALL may have more than two. */
    public static Block combine(
            SqlOperator operator, List<Block> inputs, List<List<Expr>> values, List<Expr.Input> results) {
        List<SqlNode> queries = new ArrayList<>();
        ImmutableBitSet outer = ImmutableBitSet.of();
        for (Block input : inputs) {
            List<Expr> own = values.get(queries.size());
            queries.add(input.select(own, results));
            outer = outer.union(input.reading(own).outer);
        }
        Statement statement = inputs.get(0).statement;
        SqlNode from = Nodes.as(Nodes.chain(operator, queries), statement.newName("r"));
        return new Block(statement, from, List.of(), numbers(results), outer);
    }
}
