package dev.tarn.engine.bind;

import dev.tarn.engine.algebra.Algebra;
import dev.tarn.engine.algebra.GroupRel;
import dev.tarn.engine.algebra.JoinRel;
import dev.tarn.engine.algebra.Rexes;
import dev.tarn.engine.csharp.ExpressionBinder;
import dev.tarn.engine.csharp.Nulls;
import dev.tarn.engine.csharp.Scope;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Plan;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Source;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.util.ImmutableBitSet;

/** Builds joins. A semijoin is a join with the other side's distinct keys. */
record JoinBinder(Source.Join syntax, Rowset left, Rowset right, Bindings bindings) {
    static JoinRel join(
            Rowset left,
            Rowset right,
            Optional<Expression> condition,
            JoinRelType type,
            Source.Hint hint,
            Bindings bindings) {
        int leftWidth = left.names().size();
        List<Expr> columns = Stream.concat(
                        left.columns().stream(),
                        right.columns().stream().map(column -> column.remap(index -> leftWidth + index)))
                .toList();
        Scope both = left.beside(right, left.plan()).scope(columns);
        List<Expr> conditions = condition
                .map(test ->
                        Rexes.conjuncts(ExpressionBinder.over(both, bindings).condition(test)))
                .orElse(List.of());
        return JoinRel.of(left.plan(), right.plan(), conditions, type, hint);
    }

    Rowset bind() {
        JoinRelType type = syntax.operator() != Source.Operator.JOIN
                ? JoinRelType.INNER
                : switch (syntax.preserved()) {
                    case NEITHER -> JoinRelType.INNER;
                    case LEFT -> JoinRelType.LEFT;
                    case RIGHT -> JoinRelType.RIGHT;
                    case BOTH -> JoinRelType.FULL;
                };
        JoinRel join = join(left, right, syntax.condition(), type, syntax.hint(), bindings);
        return syntax.operator() == Source.Operator.JOIN
                ? left.beside(right, join)
                : semijoin(join, syntax.preserved() == Source.Preserved.LEFT);
    }

    private Rowset semijoin(JoinRel join, boolean keepsLeft) {
        Rowset kept = keepsLeft ? left : right;
        if (join.residuals().isEmpty()) {
            List<Expr> keptKeys = join.keys().stream()
                    .map(key -> keepsLeft ? key.left() : key.right())
                    .toList();
            List<Expr> otherKeys = join.keys().stream()
                    .map(key -> keepsLeft ? key.right() : key.left())
                    .toList();
            return match(kept, keptKeys, Algebra.compute((keepsLeft ? right : left).plan(), otherKeys), keepsLeft);
        }
        // Whether a row has a partner depends only on the columns that the condition reads.
        ImmutableBitSet read =
                Rexes.inputs(join.conditions()).intersect(keepsLeft ? join.leftColumns() : join.rightColumns());
        List<Expr> keptKeys = Plan.select(
                kept.columns(), read.shift(keepsLeft ? 0 : -left.names().size()).asList());
        return match(kept, keptKeys, Algebra.pick(join, read.asList()), keepsLeft);
    }

    private Rowset match(Rowset kept, List<Expr> keptKeys, RelNode partnerKeys, boolean keepsLeft) {
        // The constant is a key too, so that no rows give no group; padded, it marks a row without a partner.
        RelNode marked = Algebra.compute(
                partnerKeys,
                Stream.concat(Algebra.columns(partnerKeys).stream(), Stream.of(Expr.Constant.of(true)))
                        .toList());
        RelNode partners = new GroupRel(marked, ImmutableBitSet.range(Algebra.width(marked)), List.of(), false);
        List<Expr> partnerColumns = Algebra.columns(partners);
        List<JoinRel.Key> keys = IntStream.range(0, keptKeys.size())
                .mapToObj(index -> new JoinRel.Key(keptKeys.get(index), partnerColumns.get(index)))
                .toList();
        boolean anti = syntax.operator() == Source.Operator.ANTISEMIJOIN;
        RelNode join = JoinRel.onKeys(
                kept.plan(),
                partners,
                keys,
                anti ? JoinRelType.LEFT : JoinRelType.INNER,
                keepsLeft ? syntax.hint() : mirrored(syntax.hint()));
        Expr marker = Algebra.columns(join).get(Algebra.width(join) - 1);
        return kept.with(Algebra.pick(
                Algebra.where(join, Optional.of(Nulls.isNull(marker)).filter(unused -> anti)),
                Plan.leading(kept.names().size())));
    }

    private static Source.Hint mirrored(Source.Hint hint) {
        return hint == Source.Hint.BROADCAST_LEFT
                ? Source.Hint.BROADCAST_RIGHT
                : hint == Source.Hint.BROADCAST_RIGHT ? Source.Hint.BROADCAST_LEFT : hint;
    }
}
