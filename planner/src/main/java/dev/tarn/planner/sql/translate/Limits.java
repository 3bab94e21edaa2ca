package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.parser.grammar.SqlParser.LimitContext;
import dev.tarn.parser.grammar.SqlParser.LimitsContext;
import dev.tarn.parser.grammar.SqlParser.OperandContext;
import dev.tarn.planner.sql.aggregate.AggregateUse;
import dev.tarn.planner.sql.aggregate.WindowUse;
import dev.tarn.planner.sql.standard.Block;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** LIMIT and OFFSET. A null is the same as none. */
record Limits(Context context, LimitsContext syntax) {
    private static final Expr NONE = Expr.Constant.nullOf(Type.LONG);
    private static final Expr ZERO = Expr.Constant.of(Kind.LONG, 0);

    Query of(Query query) {
        var scope = new Scope(context, Source.unit(context));
        LimitContext limit = syntax.limit();
        Expr count = limit == null || limit.ALL() != null
                ? NONE
                : limit.operand() == null ? Expr.Constant.of(Kind.LONG, 1) : amount(limit.operand(), scope);
        Expr offset = syntax.offset() == null ? ZERO : amount(syntax.offset().operand(), scope);
        if (!(count instanceof Expr.Constant rows && offset instanceof Expr.Constant skipped)) {
            return context.at(
                    syntax,
                    binder -> numbered(query, count, binder.call("coalesce", offset, ZERO), scope.pending(), binder));
        }
        if (rows.absent() && skipped.bits() == 0) {
            return query;
        }
        Query sorted = context.at(syntax, query::plainlyOrdered).closed();
        Block kept = sorted.block()
                .limit(
                        sorted.order(),
                        skipped.bits(),
                        rows.absent() ? OptionalLong.empty() : OptionalLong.of(rows.bits()));
        return new Query(kept, sorted.names(), sorted.values(), sorted.order());
    }

    private Expr amount(OperandContext operand, Scope scope) {
        Expr given =
                scope.pending().allowedIn("LIMIT or OFFSET", false, new Expressions(scope).value(operand), operand);
        Expr rows = context.at(operand, binder -> binder.cast(given, Type.LONG));
        if (rows.applies(Expr.Apply::mayVary)) {
            throw Context.error(operand, "This number of rows is not the same each time.", "Put it in a subquery.");
        }
        Optional<Expr.Constant> constant = context.constantOf(rows, operand);
        if (constant.filter(number -> number.bits() < 0).isPresent()) {
            throw Context.error(operand, "This number of rows is negative.", "Use 0 or more.");
        }
        return constant.isPresent()
                ? constant.orElseThrow()
                : context.binder(operand).call("$number_of_rows", rows);
    }

    /** For amounts that are known only when the query runs. */
    private Query numbered(Query query, Expr count, Expr offset, Pending subqueries, Binder binder) {
        Query closed = query.closed();
        Expr.Input number = context.statement().newColumn(Type.LONG);
        var use = new WindowUse(
                AggregateUse.of("row_number", List.of(), binder.site()),
                List.of(),
                closed.order(),
                WindowUse.Frame.DEFAULT);
        Expr isKept = binder.call(
                "$between",
                binder.call("-", number, offset),
                Expr.Constant.of(Kind.LONG, 1),
                binder.call("coalesce", count, number));
        return new Query(
                subqueries.filter(closed.block().windows(Map.of(number, use)), isKept, syntax),
                closed.names(),
                closed.values(),
                closed.order());
    }
}
