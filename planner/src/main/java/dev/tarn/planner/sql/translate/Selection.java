package dev.tarn.planner.sql.translate;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.SortItem;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.grammar.SqlParser.GroupByContext;
import dev.tarn.parser.grammar.SqlParser.OrderByContext;
import dev.tarn.parser.grammar.SqlParser.SelectClauseContext;
import dev.tarn.parser.grammar.SqlParser.SelectionContext;
import dev.tarn.parser.grammar.SqlParser.WindowClauseContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.sql.aggregate.AggregateUse;
import dev.tarn.planner.sql.aggregate.WindowUse;
import dev.tarn.planner.sql.standard.Block;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** One SELECT. Its clauses are all typed first, since each may use the others' aliases, and then applied in their order. */
final class Selection {
    private static final Set<String> GROUPING = Set.of("grouping", "grouping_id");

    private final Context context;
    private final SelectionContext syntax;
    private final @Nullable OrderByContext orderBy;
    private final Scope scope;
    private final Pending pending;
    private final Expressions expressions;
    private Block rows;

    /** The order that the rows still have from their source. */
    private List<SortItem> inputOrder;

    Selection(Context context, SelectionContext syntax, @Nullable OrderByContext orderBy) {
        this.context = context;
        this.syntax = syntax;
        this.orderBy = orderBy;
        Source all = syntax.fromClause() == null
                ? Source.unit(context)
                : new FromClause(context).translate(syntax.fromClause());
        Source source = syntax.sample() == null ? all : new Sample(context, syntax.sample()).of(all);
        scope = new Scope(context, source);
        pending = scope.pending();
        expressions = new Expressions(scope);
        rows = source.block();
        inputOrder = source.order();
    }

    Query translate() {
        nameWindows();
        List<SelectList.Item> items = SelectList.of(syntax, expressions);
        var columns = new Ordering(
                expressions,
                items.stream().map(SelectList.Item::name).toList(),
                items.stream().map(SelectList.Item::value).toList());
        if (syntax.where != null) {
            for (Stars.Reading reading : new Stars(expressions).readingsOf(syntax.where)) {
                Expr test = reading.expressions().condition(syntax.where);
                rows = pending.filter(rows, pending.allowedIn("WHERE", false, test, syntax.where), syntax.where);
            }
        }
        List<List<Expr>> sets = groupingSets(columns, items);
        if (isGrouped(columns)) {
            scope.preferAliasesTo(column -> sets.stream().noneMatch(set -> set.contains(column)));
        }
        Optional<Expr> having = Optional.ofNullable(syntax.having)
                .map(test -> pending.allowedIn("HAVING", true, expressions.condition(test), test));
        Optional<Expr> qualify = Optional.ofNullable(syntax.qualify).map(expressions::condition);
        List<SortItem> order = columns.items(orderBy);
        List<Expr> distinctKeys = distinctKeys(columns);

        Block totals = null;
        if (isGrouped(columns)) {
            totals = group(sets);
        }
        Block grouped = rows;
        having.ifPresent(test -> rows = pending.filter(rows, test, requireNonNull(syntax.having)));
        addWindows();
        qualify.ifPresent(test -> rows = pending.filter(rows, test, requireNonNull(syntax.qualify)));
        unnest(pending.all(Pending.Unnested.class));
        List<Expr> values =
                items.stream().map(item -> supplied(item.value(), item.place())).toList();
        List<SortItem> keys = order.isEmpty() && distinctKeys.isEmpty()
                ? inputOrder
                : order.stream()
                        .map(item -> item.map(key -> supplied(key, requireNonNull(orderBy))))
                        .toList();
        List<Expr> distinctOn = distinctKeys.stream()
                .map(key -> supplied(key, syntax.selectClause()))
                .toList();
        var query = new Query(rows, columns.names(), values, keys, rows.equals(grouped) ? totals : null);
        return distinctOn.isEmpty() ? query : new Distinct(context, query, syntax.selectClause()).on(distinctOn);
    }

    /** By the clauses that are typed so far. A GROUP BY ALL of nothing but constants has no effect. */
    private boolean isGrouped(Ordering columns) {
        GroupByContext groupBy = syntax.groupBy();
        return (groupBy != null
                        && (groupBy.ALL() == null || columns.values().stream().anyMatch(this::readsOwnRows)))
                || syntax.having != null
                || !pending.all(Pending.Aggregated.class).isEmpty();
    }

    /** An outer query's columns are constants here. */
    private boolean readsOwnRows(Expr value) {
        return value.inputs().stream().anyMatch(column -> rows.columns().get(column) || pending.defines(column));
    }

    private Expr supplied(Expr value, ParseTree place) {
        Expr ofGroups = pending.overKeys(value);
        rows = pending.supply(rows, ofGroups, place);
        return ofGroups;
    }

    private void nameWindows() {
        for (WindowClauseContext clause : syntax.windowClause()) {
            for (int index = 0; index < clause.name().size(); index++) {
                if (scope.windows().put(SqlText.name(clause.name(index)), clause.window(index)) != null) {
                    throw Context.error(clause.name(index), "There are two windows of this name.", "Rename one.");
                }
            }
        }
    }

    private List<List<Expr>> groupingSets(Ordering columns, List<SelectList.Item> items) {
        if (syntax.groupBy() == null) {
            return List.of(List.of());
        }
        if (syntax.groupBy().ALL() == null) {
            return new GroupingSets(columns, items).of(syntax.groupBy());
        }
        return List.of(columns.values().stream()
                .filter(this::readsOwnRows)
                .filter(value -> Stream.of(Pending.Aggregated.class, Pending.Windowed.class, Pending.Unnested.class)
                        .noneMatch(kind -> pending.needs(value, kind)))
                .toList());
    }

    private List<Expr> distinctKeys(Ordering columns) {
        SelectClauseContext select = syntax.selectClause();
        if (select == null || select.DISTINCT() == null) {
            return List.of();
        }
        return select.expressions() == null
                ? columns.values()
                : select.expressions().expression().stream()
                        .flatMap(columns::keys)
                        .toList();
    }

    /** Without keys, it also gives the same rows in the form of {@link Query#totals}. */
    private @Nullable Block group(List<List<Expr>> sets) {
        Map<Expr, Expr.Input> columnOfKey = new LinkedHashMap<>();
        Map<Expr.Input, Expr> computed = new LinkedHashMap<>();
        for (Expr key : Iterables.concat(sets)) {
            rows = pending.supply(rows, key, syntax);
            columnOfKey.computeIfAbsent(key.withoutPositions(), unused -> {
                Expr.Input column = key instanceof Expr.Input own && rows.has(own)
                        ? own
                        : context.statement().newColumn(key.type());
                computed.put(column, key);
                return column;
            });
        }
        computed.entrySet().removeIf(key -> key.getKey().equals(key.getValue()));
        Map<Expr.Input, AggregateUse> calls = new LinkedHashMap<>();
        pending.all(Pending.Aggregated.class).forEach((column, call) -> {
            calls.put(column, GROUPING.contains(call.use().name()) ? ofKeys(call.use(), columnOfKey) : call.use());
            rows = pending.supply(rows, call.use().expressions(), syntax);
        });
        List<List<Expr.Input>> columnSets = new ArrayList<>();
        Set<Set<Expr.Input>> seen = new HashSet<>();
        for (List<Expr> set : sets) {
            List<Expr.Input> columns = new ArrayList<>(set.stream()
                    .map(key -> requireNonNull(columnOfKey.get(key.withoutPositions())))
                    .toList());
            // Calcite would make a grouping of its own for a set that stands twice, so a constant key tells the two
            // apart.
            if (!seen.add(Set.copyOf(columns)) && !columns.isEmpty()) {
                columns.add(context.statement().newColumn(Type.BOOL));
                computed.put(Iterables.getLast(columns), Expr.Constant.of(true));
            }
            columnSets.add(columns);
        }
        Block input = rows.compute(computed);
        rows = input.group(columnSets, calls, true);
        pending.grouped(input.columns().except(rows.columns()), columnOfKey);
        inputOrder = List.of();
        return sets.equals(List.of(List.of())) ? input.group(columnSets, calls, false) : null;
    }

    private static AggregateUse ofKeys(AggregateUse grouping, Map<Expr, Expr.Input> columnOfKey) {
        return grouping.map(value -> Optional.ofNullable(columnOfKey.get(value.withoutPositions()))
                .orElseThrow(() -> new ScriptError(
                        Sites.spanOf(grouping.site()),
                        "GROUPING takes only keys of the GROUP BY.",
                        "Name one of those.")));
    }

    private void addWindows() {
        Map<Expr.Input, WindowUse> calls = new LinkedHashMap<>();
        pending.all(Pending.Windowed.class).forEach((column, call) -> {
            WindowUse use = call.use().map(value -> supplied(value, syntax));
            calls.put(
                    column,
                    new WindowUse(use.call().withInputOrder(inputOrder), use.partitionBy(), use.order(), use.frame()));
        });
        rows = rows.windows(calls);
    }

    /** The outermost lists give their elements side by side, after those inside their arguments have. */
    private void unnest(Map<Expr.Input, Pending.Unnested> calls) {
        ImmutableBitSet read = Block.columnsIn(
                calls.values().stream().map(Pending.Unnested::list).toList());
        if (!calls.isEmpty()) {
            unnest(Maps.filterKeys(calls, element -> read.get(element.index())));
            Map<Expr.Input, Expr> lists = new LinkedHashMap<>();
            Maps.filterKeys(calls, element -> !read.get(element.index()))
                    .forEach((element, call) -> lists.put(element, supplied(call.list(), syntax)));
            rows = context.at(syntax, binder -> Unnesting.sideBySide(rows, lists, false, binder));
        }
    }
}
