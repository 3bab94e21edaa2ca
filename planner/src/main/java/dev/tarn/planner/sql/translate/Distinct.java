package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.SortItem;
import dev.tarn.planner.sql.aggregate.AggregateUse;
import dev.tarn.planner.sql.aggregate.WindowUse;
import dev.tarn.planner.sql.standard.Block;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.ParseTree;

/** Keeps one of a query's rows for each value of some keys: the first in its order. */
record Distinct(Context context, Query query, ParseTree place) {
    Query on(List<Expr> keys) {
        List<Expr> bare = keys.stream().map(Expr::withoutPositions).toList();
        boolean hasOnlyKeys = Stream.concat(
                        query.values().stream(), query.order().stream().map(SortItem::key))
                .allMatch(value -> bare.contains(value.withoutPositions()));
        return hasOnlyKeys && keys.equals(query.values()) ? grouped(bare) : firstOfEach(keys);
    }

    private Query grouped(List<Expr> bare) {
        Query closed = query.unordered().closed();
        List<Expr.Input> columns =
                closed.values().stream().map(Expr.Input.class::cast).toList();
        return new Query(
                closed.block().group(List.of(columns), Map.of(), false),
                query.names(),
                closed.values(),
                query.order().stream()
                        .map(item -> item.map(key -> columns.get(bare.indexOf(key.withoutPositions()))))
                        .toList());
    }

    private Query firstOfEach(List<Expr> keys) {
        Binder binder = context.binder(place);
        Expr.Input number = context.statement().newColumn(Type.LONG);
        var use = new WindowUse(
                AggregateUse.of("row_number", List.of(), binder.site()), keys, query.order(), WindowUse.Frame.DEFAULT);
        Block rows = query.block()
                .windows(Map.of(number, use))
                .filter(binder.call("=", number, Expr.Constant.of(Kind.LONG, 1)));
        return new Query(rows, query.names(), query.values(), query.order());
    }
}
