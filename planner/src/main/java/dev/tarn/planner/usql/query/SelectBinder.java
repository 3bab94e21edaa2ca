package dev.tarn.planner.usql.query;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.Order;
import dev.tarn.parser.Query;
import dev.tarn.parser.ScriptError;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.csharp.Conjuncts;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.csharp.Scope;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.csharp.UnknownColumn;
import dev.tarn.planner.usql.scope.Bindings;
import dev.tarn.planner.usql.scope.Rowset;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** Builds the plan of one SELECT, with any ORDER BY that follows it. Each of its parts reports its own mistake. */
public final class SelectBinder {
    private final Bindings bindings;
    private final Query.Select select;
    private final Rowset from;
    private final ExpressionBinder rows;
    private final GroupBinder groups;
    private final WindowBinder windows;
    private final ExpressionBinder results;

    private record Item(Name name, Expr value) {}

    public SelectBinder(Query.Select select, Rowset from, Bindings bindings) {
        this.bindings = bindings;
        this.select = select;
        this.from = from;
        rows = ExpressionBinder.over(from.scope(), bindings);
        groups = new GroupBinder(rows, select);
        windows = new WindowBinder(rows);
        results = rows.withAggregates(this::aggregate).withGroupKeys(select.groupBy());
    }

    private Expr aggregate(Expression.Aggregate syntax) {
        Expr result =
                syntax.window().map(window -> windows.bind(syntax, window)).orElseGet(() -> groups.aggregate(syntax));
        if (groups.isGrouped() && !windows.isEmpty()) {
            throw new ScriptError(
                    syntax.span(),
                    "A SELECT cannot have both groups and windows.",
                    "Group in one statement, and use OVER in the next.");
        }
        return result;
    }

    public Rowset bind(Optional<Order> order) {
        var mistakes = bindings.newGroupOfMistakes();
        List<Item> items = select.items().stream()
                .flatMap(item -> mistakes.attempt(() -> items(item)).stream())
                .flatMap(List::stream)
                .toList();
        Optional<Expr> where = select.where()
                .flatMap(test -> mistakes.attempt(() -> withoutAliases(items, () -> new Conjuncts(rows).filter(test))));
        Optional<Expr> having = select.having()
                .flatMap(test -> mistakes.attempt(() -> withoutAliases(
                        items, () -> groups.overGroups(new Conjuncts(results).filter(test), test.span()))));
        mistakes.stopIfAny();
        List<String> names = Rowset.uniqueNames(items.stream().map(Item::name).toList());
        List<Item> sortKeys = order.stream()
                .flatMap(given -> given.items().stream())
                .map(key -> sortKey(key.key(), items, Keys.over(rows, names)))
                .toList();
        List<Expr> values = Stream.concat(items.stream(), sortKeys.stream())
                .flatMap(item -> mistakes
                        .attempt(() -> groups.isGrouped()
                                ? groups.overGroups(item.value(), item.name().span())
                                : item.value())
                        .stream())
                .toList();
        mistakes.stopIfAny();

        RelNode plan = Algebra.where(from.plan(), where);
        Site site = Sites.of(select.span());
        plan = groups.isGrouped() ? groups.build(plan, site) : windows.isEmpty() ? plan : windows.build(plan, site);
        plan = Algebra.compute(Algebra.where(plan, having), values);
        if (select.distinct()) {
            items.forEach(item ->
                    ExpressionBinder.requireComparable(item.value(), item.name().span()));
            plan = Grouper.distinct(plan, site);
        }
        return new Rowset(order.isPresent() ? limit(plan, order.orElseThrow(), names.size()) : plan, names);
    }

    /** Says so if a name that was not found is one of the select list's. */
    private Expr withoutAliases(List<Item> items, Supplier<Expr> bind) {
        try {
            return bind.get();
        } catch (UnknownColumn error) {
            throw items.stream().anyMatch(item -> item.name().text().equals(error.column()))
                    ? new ScriptError(
                            error.span(),
                            error.problem(),
                            "WHERE and HAVING cannot see the select list's names. Repeat the expression, or filter in a further SELECT.")
                    : error;
        }
    }

    private List<Item> items(Query.Item item) {
        if (item instanceof Query.AllColumns all) {
            return all.source().map(rows.scope()::only).orElse(rows.scope()).columns().stream()
                    .map(column -> new Item(new Name(column.name(), all.span()), column.input()))
                    .toList();
        }
        var value = (Query.Value) item;
        Expr bound = results.column(value.expression());
        return List.of(new Item(
                new Name(ExpressionBinder.nameOf(value), value.expression().span()), bound));
    }

    /** A key is over the result's columns if it can be, and otherwise over the input's. */
    private Item sortKey(Expression key, List<Item> items, Keys keys) {
        keys.refuseLiteral(key);
        var name = new Name("", key.span());
        var scope = new Scope(IntStream.range(0, items.size())
                .mapToObj(index -> new Scope.Entry(
                        "",
                        items.get(index).name().text(),
                        new Expr.Input(index, items.get(index).value().type())))
                .toList());
        Expr overResult;
        try {
            overResult = ExpressionBinder.over(scope, bindings).comparable(key);
        } catch (ScriptError notOverResult) {
            Expr overInput = results.comparable(key);
            if (select.distinct()
                    && items.stream()
                            .noneMatch(item -> item.value().withoutPositions().equals(overInput.withoutPositions()))) {
                throw notOverResult;
            }
            return new Item(name, overInput);
        }
        return new Item(
                name,
                keys.refuseQuotedName(overResult, key.span())
                        .rewrite(part -> part instanceof Expr.Input input
                                ? items.get(input.index()).value()
                                : part));
    }

    private RelNode limit(RelNode withKeys, Order order, int width) {
        var projector = new Projector(withKeys);
        List<Expr> columns = Algebra.columns(withKeys);
        List<Plan.SortKey> keys = IntStream.range(0, order.items().size())
                .mapToObj(index -> projector.sortKey(
                        columns.get(width + index), order.items().get(index).descending()))
                .toList();
        return Algebra.pick(Amounts.limit(projector.build(), order, keys, rows), Plan.leading(width));
    }
}
