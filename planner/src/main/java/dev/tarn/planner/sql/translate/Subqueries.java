package dev.tarn.planner.sql.translate;

import com.google.common.collect.Maps;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.FunctionCallContext;
import dev.tarn.parser.grammar.SqlParser.QueryContext;
import dev.tarn.planner.sql.aggregate.AggregateUse;
import dev.tarn.planner.sql.standard.Block;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.tree.ParseTree;

/** Queries inside expressions. Each comes down to an EXISTS, or to a join with a query that has one row. */
record Subqueries(Expressions expressions) {
    private Context context() {
        return expressions.scope().context().within(expressions.scope());
    }

    private Pending pending() {
        return expressions.scope().pending();
    }

    private Query translate(QueryContext syntax, int width) {
        if (!expressions.references().parameters().isEmpty()) {
            throw Context.error(syntax, "A subquery cannot stand in a lambda.", "UNNEST the list, and join with it.");
        }
        Query query = new Queries(context()).translate(syntax);
        return width > 0 ? expectWidth(query, width, syntax) : query;
    }

    private static Query expectWidth(Query query, int width, ParseTree syntax) {
        if (query.values().size() != width) {
            throw Context.error(
                    syntax,
                    "This subquery has " + query.values().size() + " columns, but its place takes " + width + ".",
                    "Select as many as it takes.");
        }
        return query;
    }

    Argument exists(QueryContext syntax) {
        return exists(translate(syntax, 0).block());
    }

    private Argument exists(Block rows) {
        return Argument.of(pending().add(new Pending.Exists(rows), Type.BOOL));
    }

    /** Whether it has too many rows is asked only for the outer rows that need its value. */
    Argument scalar(QueryContext syntax) {
        Query query = translate(syntax, 1).unordered();
        Block totals = query.totals();
        if (totals != null && query.isCorrelated()) {
            pending().addAll(new Pending.Joined(totals));
            return Argument.of(query.values().get(0));
        }
        if (totals != null) {
            return joined(query);
        }
        Query rows = query.closed();
        Query single = context()
                .at(
                        syntax,
                        binder -> totals(rows, scope -> {
                            Expr value = Calls.add(
                                    AggregateUse.of("any_value", rows.values(), binder.site()), scope, binder);
                            Expr count = Calls.add(AggregateUse.of("count", List.of(), binder.site()), scope, binder);
                            return binder.call(
                                    "$case",
                                    binder.call("$at_most_one_row", count),
                                    value,
                                    Expr.Constant.nullOf(value.type()));
                        }));
        return valueOf(single);
    }

    /** The aggregates that the function asks its scope for, over all the rows. */
    private Query totals(Query rows, Function<Scope, Expr> value) {
        var scope = new Scope(context(), new Source(rows.block(), List.of(), rows.order()));
        List<Expr> values = List.of(value.apply(scope));
        Map<Expr.Input, AggregateUse> calls =
                Maps.transformValues(scope.pending().all(Pending.Aggregated.class), Pending.Aggregated::use);
        return new Query(rows.block().group(List.of(List.of()), calls, false), List.of(""), values, List.of());
    }

    private Argument valueOf(Query totals) {
        if (!totals.isCorrelated()) {
            return joined(totals);
        }
        pending().addAll(new Pending.Joined(totals.block()));
        return Argument.of(totals.values().get(0));
    }

    private Argument joined(Query oneRow) {
        Query closed = oneRow.closed();
        pending().addAll(new Pending.Joined(closed.block()));
        return Argument.of(closed.values().get(0));
    }

    Argument list(QueryContext syntax) {
        Query rows = translate(syntax, 1).closed();
        return valueOf(context()
                .at(
                        syntax,
                        binder -> totals(rows, scope -> {
                            Expr list = Calls.add(
                                    AggregateUse.of("list", rows.values(), binder.site())
                                            .withInputOrder(rows.order()),
                                    scope,
                                    binder);
                            return binder.call("coalesce", list, binder.call("list_value"));
                        })));
    }

    /**
     * Whether the comparison holds for any row, or with {@code isNegated} fails for any. If it does for none but is null for some,
     * so is the result.
     *
     * @param rows a query, or a list
     */
    Argument any(ExpressionContext left, String comparison, boolean isNegated, ParseTree rows, ParseTree place) {
        List<Argument> parts = rows instanceof QueryContext ? partsOf(left) : List.of(expressions.visit(left));
        Query query = shared(
                rows instanceof QueryContext syntax ? translate(syntax, 0).unordered() : elementsOf(rows), place);
        boolean isPacked = parts.size() > 1
                && query.values().size() == 1
                && query.values().get(0).type().kind() == Kind.RECORD;
        List<Argument> values = (isPacked ? List.of(expressions.call(left, "row", parts)) : parts)
                .stream().map(this::asColumn).toList();
        expectWidth(query, values.size(), rows);
        List<Argument> columns = query.values().stream().map(Argument::of).toList();
        Argument holds = compared(comparison, values, columns, place);
        Argument test = isNegated ? expressions.call(place, "$not", holds) : holds;
        Block partners = query.block();
        for (Expr part : Truth.conjuncts(test.value())) {
            partners = partners.filter(part);
        }
        Argument isUnknown =
                values.size() == 1 && values.get(0).type().arguments().isEmpty() && !comparison.startsWith("$")
                        ? meetsNull(values.get(0), query, place)
                        : isUnknownForAny(values, query, test, place);
        return expressions.call(
                place,
                "$or",
                exists(partners),
                expressions.call(place, "$and", isUnknown, Argument.of(Expr.Constant.nullOf(Type.BOOL))));
    }

    /** A row that is written out has a value for each of the subquery's columns. */
    private List<Argument> partsOf(ExpressionContext syntax) {
        ParseTree bare = Expressions.bare(syntax);
        if (bare instanceof FunctionCallContext call
                && Calls.isPlain(call)
                && Calls.nameOf(call.call()).equals("row")
                && Calls.argumentsOf(call.call()).size() > 1) {
            return expressions.all(Calls.argumentsOf(call.call()));
        }
        return expressions.all(Expressions.partsOf(syntax));
    }

    private Argument compared(String comparison, List<Argument> values, List<Argument> columns, ParseTree place) {
        if (values.size() == 1 || comparison.equals("=") || comparison.equals("<>")) {
            List<Argument> tests = IntStream.range(0, values.size())
                    .mapToObj(index -> expressions.call(place, comparison, values.get(index), columns.get(index)))
                    .toList();
            return tests.size() == 1
                    ? tests.get(0)
                    : expressions.call(place, comparison.equals("=") ? "$and" : "$or", tests);
        }
        return expressions.call(
                place, comparison, expressions.call(place, "row", values), expressions.call(place, "row", columns));
    }

    /** The subquery can then read it, whatever it is made of. */
    private Argument asColumn(Argument value) {
        return value.value() instanceof Expr.Constant
                ? value
                : Argument.of(pending().add(new Pending.Computed(value.value()), value.type()));
    }

    /** It is read twice, and need be computed only once. */
    private Query shared(Query query, ParseTree place) {
        return query.isCorrelated()
                ? query.closed()
                : Query.of(context().at(place, query::toRelation), context().statement());
    }

    private Query elementsOf(ParseTree syntax) {
        Expr list = Generators.listOf(asColumn(expressions.visit(syntax)).value(), syntax);
        Expr.Input element = context().statement().newColumn(list.type().element());
        Block rows = context()
                .statement()
                .unit()
                .unnest(list, element, false, context().binder(syntax).site());
        return new Query(rows, List.of(""), List.of(element), List.of());
    }

    /** Only pairs with a null on one side are tried, since there are seldom many. */
    private Argument isUnknownForAny(List<Argument> values, Query query, Argument test, ParseTree place) {
        Expr isUnknown = expressions.call(place, "$is_null", test).value();
        Block withNulls = query.block()
                .filter(hasNull(query.values().stream().map(Argument::of).toList(), place)
                        .value());
        // As a join's key, it spares the outer rows that have no null.
        Expr.Input always = context().statement().newColumn(Type.BOOL);
        Block forNulls = query.block()
                .compute(Map.of(always, Expr.Constant.of(true)))
                .filter(expressions
                        .call(place, "=", asColumn(hasNull(values, place)), Argument.of(always))
                        .value());
        return expressions.call(place, "$or", exists(withNulls.filter(isUnknown)), exists(forNulls.filter(isUnknown)));
    }

    private Argument hasNull(List<Argument> values, ParseTree place) {
        return expressions.call(
                place,
                "$or",
                values.stream()
                        .map(value -> expressions.call(place, "$is_null", value))
                        .toList());
    }

    /** Whether the query has a null, or has any row while the value is null. No pair of rows need be tried for that. */
    private Argument meetsNull(Argument value, Query query, ParseTree place) {
        Argument hasNull = valueOf(context()
                .at(
                        place,
                        binder -> totals(
                                query,
                                scope -> Calls.add(
                                        AggregateUse.of(
                                                "max",
                                                List.of(binder.call(
                                                        "$is_null",
                                                        query.values().get(0))),
                                                binder.site()),
                                        scope,
                                        binder))));
        return expressions.call(
                place,
                "$or",
                expressions.call(place, "$is_true", hasNull),
                expressions.call(
                        place,
                        "$and",
                        expressions.call(place, "$is_null", value),
                        expressions.call(place, "$is_not_null", hasNull)));
    }
}
