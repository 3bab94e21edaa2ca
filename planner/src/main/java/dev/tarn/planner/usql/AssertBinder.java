package dev.tarn.planner.usql;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.parser.Query;
import dev.tarn.parser.Span;
import dev.tarn.parser.Statement;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.ValuesRel;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.source.Violations;
import dev.tarn.planner.usql.scope.Bindings;
import dev.tarn.planner.usql.scope.Rowset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** Binds an ASSERT, whose condition must hold for each row of a rowset. */
record AssertBinder(Statement.Assert syntax, Bindings bindings) {
    BoundScript.Output bind() {
        Span span = syntax.condition().span();
        var violations = new Violations(Binder.inUtc(Sites.of(span)));
        String message = syntax.message()
                .map(text -> bindings.constants().constant(text, Type.STRING).text())
                .orElse("");
        if (syntax.rows().isEmpty()) {
            RelNode row = new ValuesRel(
                    bindings.cluster(), List.of(Type.BOOL), List.of(List.of(Expr.Constant.of(true))), Sites.of(span));
            return violations.asserting(
                    row, bindings.constants().condition(syntax.condition()), message, Expr.Constant.of(""));
        }
        Query query = syntax.rows().orElseThrow();
        Rowset rows = new QueryBinder(bindings).bind(query);
        Expr holds = ExpressionBinder.over(rows.scope(), bindings).condition(syntax.condition());
        RelNode breaking = Algebra.where(rows.plan(), Optional.of(new Expr.Apply(Op.NOT, Type.BOOL, holds)));
        // The columns that the condition reads come first, since a message has room for few.
        List<Integer> shown = Stream.concat(
                        holds.inputs().stream().boxed(),
                        Plan.leading(rows.names().size()).stream())
                .distinct()
                .toList();
        return violations.assertingNone(Algebra.pick(breaking, shown), Plan.select(rows.names(), shown), message);
    }
}
