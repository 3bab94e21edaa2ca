package dev.tarn.engine.bind;

import dev.tarn.engine.csharp.ExpressionBinder;
import dev.tarn.executor.plan.Expr;
import dev.tarn.parser.Expression;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import java.util.Iterator;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/**
 * Binds the select list and HAVING of a query that may be grouped. While they are bound, column n of the grouped rows
 * stands n places past the input's last; {@link #overGroups} then puts them in terms of the grouped rows alone.
 */
final class GroupBinder {
    private final ExpressionBinder rows;
    private final int width;
    private final List<Expr> keysAnywhere;
    private final Grouper grouper;

    GroupBinder(ExpressionBinder rows, List<Expression> groupBy) {
        this.rows = rows;
        width = rows.scope().columns().size();
        List<Expr> keys = groupBy.stream().map(rows::comparable).toList();
        keysAnywhere = keys.stream().map(Expr::anywhere).toList();
        grouper = new Grouper(keys);
    }

    Expr aggregate(Expression.Aggregate syntax) {
        if (syntax.function().equals("AGG")) {
            return grouper.add(UserAggregate.of(syntax, rows)).remap(column -> width + column);
        }
        var bound = BoundAggregate.of(syntax, rows);
        return bound.finish().apply(bound.addTo(grouper, syntax).remap(column -> width + column));
    }

    boolean isGrouped() {
        return !grouper.isEmpty();
    }

    RelNode build(RelNode input) {
        return grouper.build(input);
    }

    Expr overGroups(Expr value, Span span) {
        return overGroups(value, value.anywhere(), span);
    }

    private Expr overGroups(Expr value, Expr anywhere, Span span) {
        int key = keysAnywhere.indexOf(anywhere);
        if (key >= 0) {
            return grouper.key(key);
        }
        if (value instanceof Expr.Input input && input.index() < width) {
            String name = rows.scope().columns().get(input.index()).name();
            throw new ScriptError(
                    span,
                    "The column '" + name + "' is neither grouped nor aggregated.",
                    "Add it to GROUP BY, or put it in an aggregate such as MAX(" + name + ").");
        }
        if (!(value instanceof Expr.Apply apply)) {
            return value.remap(column -> column - width);
        }
        Iterator<Expr> operandsAnywhere = ((Expr.Apply) anywhere).operands().iterator();
        return apply.withOperands(operand -> overGroups(operand, operandsAnywhere.next(), span));
    }
}
