package dev.tarn.planner.usql.query;

import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.WindowFrame;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Order;
import dev.tarn.parser.ScriptError;
import dev.tarn.planner.algebra.LimitRel;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.csharp.Scope;
import dev.tarn.planner.csharp.Sites;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** The constant numbers in a query's clauses. */
public final class Amounts {
    private Amounts() {}

    static long count(Expression syntax, int least, ExpressionBinder expressions) {
        long count = constants(expressions).constant(syntax, Type.LONG).bits();
        if (count < least) {
            throw new ScriptError(syntax.span(), "This number is too small.", "Use " + least + " or more.");
        }
        return Math.min(count, WindowFrame.UNBOUNDED);
    }

    static double fraction(Expression syntax, ExpressionBinder expressions) {
        double fraction = Double.longBitsToDouble(
                constants(expressions).constant(syntax, Type.DOUBLE).bits());
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new ScriptError(syntax.span(), "This is not a fraction.", "Use a number from 0 to 1.");
        }
        return fraction;
    }

    /** The rows that OFFSET and FETCH choose, in the given order. */
    public static RelNode limit(RelNode rows, Order order, List<Plan.SortKey> keys, ExpressionBinder expressions) {
        long start = order.offset().map(offset -> count(offset, 0, expressions)).orElse(0L);
        return new LimitRel(
                rows,
                keys,
                start,
                order.fetch().map(fetch -> start + count(fetch, 0, expressions)).orElse(Long.MAX_VALUE),
                Sites.of(order.span()));
    }

    private static ExpressionBinder constants(ExpressionBinder expressions) {
        return ExpressionBinder.over(Scope.EMPTY, expressions.context());
    }
}
