package dev.tarn.planner.usql.query;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.parser.Expression;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Source;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.JoinHint;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.csharp.Conjuncts;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.usql.scope.Bindings;
import dev.tarn.planner.usql.scope.Rowset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;

/** Builds joins and semijoins. */
public record JoinBinder(Source.Join syntax, Rowset left, Rowset right, Bindings bindings) {
    /** The parts of a condition that {@code &&} joins, over the left side's columns and then the right's. */
    static List<Expr> conditions(Expression condition, Rowset left, Rowset right, Bindings bindings) {
        int leftWidth = left.names().size();
        List<Expr> columns = Stream.concat(
                        left.columns().stream(),
                        right.columns().stream().map(column -> column.remap(index -> leftWidth + index)))
                .toList();
        return new Conjuncts(
                        ExpressionBinder.over(left.beside(right, left.plan()).scope(columns), bindings))
                .joinCondition(condition)
                .conjuncts();
    }

    public Rowset bind() {
        List<Expr> written = syntax.condition()
                .map(test -> conditions(test, left, right, bindings))
                .orElse(List.of());
        boolean isInner = syntax.operator() == Source.Operator.JOIN && syntax.preserved() == Source.Preserved.NEITHER;
        // An inner join that starts with a key of its own gives .NET only the rows that match.
        ForeignJoinValues values =
                isInner && written.stream().limit(1).noneMatch(test -> test.contains(Expr::isForeign))
                        ? ForeignJoinValues.none(left, right)
                        : ForeignJoinValues.of(left, right, written);
        List<Expr> all = written.stream().map(values::overPlans).toList();
        // A condition that still needs .NET follows the join, with those that it guards.
        List<Expr> conditions =
                all.stream().takeWhile(test -> !test.contains(Expr::isForeign)).toList();
        List<Expr> later = all.subList(conditions.size(), all.size());
        if (!later.isEmpty() && !isInner) {
            throw new ScriptError(
                    syntax.condition().orElseThrow().span(),
                    "Only an inner join can use .NET code that reads both sides, or that follows a condition on one side.",
                    "Work the value out in a SELECT before the join.");
        }
        JoinHint hint = switch (syntax.hint()) {
            case NONE -> JoinHint.NONE;
            case PAIR -> JoinHint.SHUFFLE;
            case BROADCAST_LEFT -> JoinHint.BROADCAST_LEFT;
            case BROADCAST_RIGHT -> JoinHint.BROADCAST_RIGHT;
        };
        if (syntax.operator() != Source.Operator.JOIN) {
            return semijoin(values.leftPlan(), values.rightPlan(), conditions, hint);
        }
        JoinRelType type = switch (syntax.preserved()) {
            case NEITHER -> JoinRelType.INNER;
            case LEFT -> JoinRelType.LEFT;
            case RIGHT -> JoinRelType.RIGHT;
            case BOTH -> JoinRelType.FULL;
        };
        RelNode joined =
                JoinRel.on(values.leftPlan(), values.rightPlan(), conditions, type, hint, Sites.of(syntax.span()));
        return left.beside(
                right,
                values.withoutValues(later.isEmpty() ? joined : Algebra.where(joined, Optional.of(Expr.allOf(later)))));
    }

    /** The algebra's semijoins keep the rows of their left side. */
    private Rowset semijoin(RelNode leftPlan, RelNode rightPlan, List<Expr> conditions, JoinHint hint) {
        JoinRelType type = syntax.operator() == Source.Operator.ANTISEMIJOIN ? JoinRelType.ANTI : JoinRelType.SEMI;
        Site site = Sites.of(syntax.span());
        if (syntax.preserved() == Source.Preserved.LEFT) {
            return ForeignJoinValues.withoutValues(JoinRel.on(leftPlan, rightPlan, conditions, type, hint, site), left);
        }
        int leftWidth = Algebra.width(leftPlan);
        List<Expr> swapped = conditions.stream()
                .map(test -> test.remap(
                        column -> column < leftWidth ? column + Algebra.width(rightPlan) : column - leftWidth))
                .toList();
        return ForeignJoinValues.withoutValues(
                JoinRel.on(rightPlan, leftPlan, swapped, type, hint.swapped(), site), right);
    }
}
