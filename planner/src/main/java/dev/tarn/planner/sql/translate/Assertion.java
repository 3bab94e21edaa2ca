package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.parser.grammar.SqlParser.ExistsContext;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.JunctionContext;
import dev.tarn.parser.grammar.SqlParser.NotContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.source.Violations;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.rel.RelNode;
import org.apache.commons.lang3.StringUtils;

/** An ASSERT. Its failure shows a row that a NOT EXISTS found, or else the values of its subqueries. */
record Assertion(Context context, String message) {
    private static final int LONGEST_SUBQUERY_SHOWN = 80;

    List<BoundScript.Output> outputsOf(ExpressionContext syntax) {
        ParseTree bare = Expressions.bare(syntax);
        if (bare instanceof JunctionContext both && both.AND() != null) {
            return both.expression().stream()
                    .flatMap(part -> outputsOf(part).stream())
                    .toList();
        }
        BoundScript.Output output = context.at(syntax, binder -> {
            var violations = new Violations(binder);
            if (bare instanceof NotContext not && Expressions.bare(not.expression()) instanceof ExistsContext exists) {
                Query query = new Queries(context).translate(exists.query()).unordered();
                return violations.assertingNone(query.toRelation(binder).plan(), query.names(), message);
            }
            return ofValues(syntax, violations);
        });
        return List.of(output);
    }

    private BoundScript.Output ofValues(ExpressionContext syntax, Violations violations) {
        var scope = new Scope(context, Source.unit(context));
        Expr condition =
                scope.pending().allowedIn("an ASSERT", false, new Expressions(scope).condition(syntax), syntax);
        List<Expr> values = new ArrayList<>(List.of(condition));
        values.addAll(scope.scalarSubqueries().values());
        RelNode row = context.statement()
                .plan(scope.pending().supply(scope.source().block(), values, syntax), values, violations.binder());
        Iterator<Expr> columns = Algebra.columns(row).iterator();
        Expr holds = violations.binder().call("$is_true", columns.next());
        List<Object> evidence = new ArrayList<>(List.of(""));
        for (ParserRuleContext subquery : scope.scalarSubqueries().keySet()) {
            String text = StringUtils.abbreviate(
                    StringUtils.normalizeSpace(SqlText.source(subquery)), "…", LONGEST_SUBQUERY_SHOWN);
            evidence.addAll(List.of(" " + text + " is ", violations.textOf(columns.next()), "."));
        }
        return violations.asserting(row, holds, message, Violations.joined(evidence.toArray()));
    }
}
