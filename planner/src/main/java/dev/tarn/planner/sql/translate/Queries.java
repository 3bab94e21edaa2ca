package dev.tarn.planner.sql.translate;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.functions.sql.bind.SortItem;
import dev.tarn.parser.grammar.SqlParser.CommonTableContext;
import dev.tarn.parser.grammar.SqlParser.NestedBodyContext;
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
        return syntax.limits() == null ? rows : new Limits(inner.context, syntax.limits()).of(rows);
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
            return new Pivot(context, new FromClause(context).primary(pivot.tablePrimary(), null))
                    .rows(pivot.pivotKey().stream().map(Pivot::listed).toList(), pivot.aliased(), pivot.name());
        }
        if (syntax instanceof UnpivotBodyContext unpivot) {
            return Unpivot.of(
                    unpivot, new Scope(context, new FromClause(context).primary(unpivot.tablePrimary(), null)));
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
}
