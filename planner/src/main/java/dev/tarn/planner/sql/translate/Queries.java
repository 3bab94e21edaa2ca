package dev.tarn.planner.sql.translate;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.SortItem;
import dev.tarn.parser.grammar.SqlParser.CommonTableContext;
import dev.tarn.parser.grammar.SqlParser.LimitContext;
import dev.tarn.parser.grammar.SqlParser.LimitsContext;
import dev.tarn.parser.grammar.SqlParser.NestedBodyContext;
import dev.tarn.parser.grammar.SqlParser.OperandContext;
import dev.tarn.parser.grammar.SqlParser.OrderByContext;
import dev.tarn.parser.grammar.SqlParser.ParenthesizedContext;
import dev.tarn.parser.grammar.SqlParser.PivotBodyContext;
import dev.tarn.parser.grammar.SqlParser.QueryBodyContext;
import dev.tarn.parser.grammar.SqlParser.QueryContext;
import dev.tarn.parser.grammar.SqlParser.SelectionContext;
import dev.tarn.parser.grammar.SqlParser.SetOperationContext;
import dev.tarn.parser.grammar.SqlParser.TableBodyContext;
import dev.tarn.parser.grammar.SqlParser.UnpivotBodyContext;
import dev.tarn.parser.grammar.SqlParser.ValuesBodyContext;
import dev.tarn.parser.grammar.SqlParser.WithClauseContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.sql.standard.Block;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A query: its WITH, its body, its order and its limit. */
record Queries(Context context) {
    Query translate(QueryContext syntax) {
        var inner = new Queries(withCommonTables(syntax.withClause()));
        Query rows = syntax.queryBody() instanceof SelectionContext selection
                ? new Selection(inner.context, selection, syntax.orderBy()).translate()
                : inner.ordered(inner.body(syntax.queryBody()), syntax.orderBy());
        return syntax.limits() == null ? rows : limited(rows, syntax.limits());
    }

    Context withCommonTables(@Nullable WithClauseContext with) {
        Context inner = context;
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (CommonTableContext table : with == null ? List.<CommonTableContext>of() : with.commonTable()) {
            if (!names.add(SqlText.name(table.name()))) {
                throw Context.error(table.name(), "This WITH has two queries of this name.", "Rename one.");
            }
            inner = inner.with(CommonTable.of(table, inner, requireNonNull(with).RECURSIVE() != null));
        }
        return inner;
    }

    Query body(QueryBodyContext syntax) {
        if (syntax instanceof SelectionContext selection) {
            return new Selection(context, selection, null).translate();
        }
        if (syntax instanceof SetOperationContext operation) {
            return new SetOperation(this, operation).translate();
        }
        if (syntax instanceof ValuesBodyContext values) {
            return new ListedRows(context)
                    .translate(values.values().expression().stream()
                            .map(row -> row.getChild(0).getChild(0) instanceof ParenthesizedContext list
                                            && row.getChildCount() == 1
                                            && row.getChild(0).getChildCount() == 1
                                    ? list.expressions().expression()
                                    : List.of(row))
                            .toList());
        }
        if (syntax instanceof TableBodyContext table) {
            return new FromClause(context).named(table.qualifiedName()).toQuery();
        }
        if (syntax instanceof PivotBodyContext pivot) {
            return new Pivots(context, new FromClause(context).primary(pivot.tablePrimary(), null))
                    .pivot(pivot.pivotColumn(), pivot.aliased(), pivot.name());
        }
        if (syntax instanceof UnpivotBodyContext unpivot) {
            return new Pivots(context, new FromClause(context).primary(unpivot.tablePrimary(), null))
                    .unpivot(
                            unpivot.aliased(),
                            unpivot.key == null ? "name" : SqlText.name(unpivot.key),
                            unpivot.value == null ? "value" : SqlText.name(unpivot.value),
                            false);
        }
        return translate(((NestedBodyContext) syntax).query());
    }

    /** Its keys can use only the query's own columns. */
    private Query ordered(Query query, @Nullable OrderByContext syntax) {
        if (syntax == null) {
            return query;
        }
        Source source = Source.of(query.unordered(), "");
        var scope = new Scope(context, source);
        List<Expr> values = source.toQuery().values();
        List<SortItem> order = new Ordering(new Expressions(scope), query.names(), values).items(syntax);
        Block rows = source.block();
        for (SortItem item : order) {
            rows = scope.pending()
                    .supply(rows, scope.pending().allowedIn("this ORDER BY", false, item.key(), syntax), syntax);
        }
        return new Query(rows, query.names(), values, order);
    }

    private Query limited(Query query, LimitsContext syntax) {
        LimitContext limit = syntax.limit();
        OptionalLong count = limit == null || limit.ALL() != null
                ? OptionalLong.empty()
                : limit.operand() == null ? OptionalLong.of(1) : amount(limit.operand());
        long offset =
                syntax.offset() == null ? 0 : amount(syntax.offset().operand()).orElse(0);
        if (count.isEmpty() && offset == 0) {
            return query;
        }
        Query sorted = context.at(syntax, query::plainlyOrdered).closed();
        return new Query(
                sorted.block().limit(sorted.order(), offset, count), sorted.names(), sorted.values(), sorted.order());
    }

    /** Null is no limit. */
    private OptionalLong amount(OperandContext syntax) {
        Expr given = Translator.constant(context, syntax).value();
        Expr.Constant rows = context.constantOf(context.at(syntax, binder -> binder.cast(given, Type.LONG)), syntax)
                .orElseThrow();
        if (rows.bits() < 0) {
            throw Context.error(syntax, "This number of rows is negative.", "Use 0 or more.");
        }
        return rows.absent() ? OptionalLong.empty() : OptionalLong.of(rows.bits());
    }
}
