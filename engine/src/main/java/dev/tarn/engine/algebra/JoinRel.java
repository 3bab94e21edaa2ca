package dev.tarn.engine.algebra;

import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Op;
import dev.tarn.parser.Source;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** A join whose condition lists its hash keys, and the rest in the order in which it must be tested. */
public final class JoinRel extends Join {
    private final Source.Hint hint;

    /** Expressions that are equal in a matching pair, each over the columns of its own side. */
    public record Key(Expr left, Expr right) {}

    private JoinRel(RelNode left, RelNode right, RexNode condition, JoinRelType type, Source.Hint hint) {
        super(left.getCluster(), left.getCluster().traitSet(), List.of(), left, right, condition, Set.of(), type);
        this.hint = hint;
    }

    public static JoinRel of(RelNode left, RelNode right, List<Expr> conditions, JoinRelType type, Source.Hint hint) {
        var unconditional =
                new JoinRel(left, right, left.getCluster().getRexBuilder().makeLiteral(true), type, hint);
        return unconditional.and(conditions, true);
    }

    /** Keys match if their bytes do. */
    public static JoinRel onKeys(RelNode left, RelNode right, List<Key> keys, JoinRelType type, Source.Hint hint) {
        int leftWidth = Algebra.width(left);
        List<RexNode> conditions = keys.stream()
                .map(key -> Rexes.keyEquality(
                        key.left(), key.right().remap(column -> leftWidth + column), left.getCluster()))
                .toList();
        return of(left, right, List.of(), type, hint).with(left, right, conditions);
    }

    /** Adds conditions that were written after the join, and so apply only to the pairs that it gives. */
    public JoinRel and(List<Expr> conditions) {
        return and(conditions, false);
    }

    /** A key is worked out for every row, so it may be one that can fail only if nothing but other keys comes before it. */
    private JoinRel and(List<Expr> conditions, boolean unguarded) {
        List<RexNode> all = new ArrayList<>(conditions());
        for (Expr test : conditions) {
            Optional<RexNode> key =
                    !test.isPinned() || (unguarded && all.stream().allMatch(JoinRel::isKey))
                            ? asKey(test)
                            : Optional.empty();
            key.ifPresent(all::add);
            // Equal bits make a key match, but NaN equals nothing.
            if (key.isEmpty() || ((Expr.Apply) test).operand(0).type().kind().isFloating()) {
                all.add(Rexes.toRex(test, getCluster()));
            }
        }
        return with(left, right, all);
    }

    private Optional<RexNode> asKey(Expr test) {
        if (test instanceof Expr.Apply equality
                && equality.op() == Op.EQUAL
                && equality.operand(0).type().fitsColumn()) {
            for (int first = 0; first < 2; first++) {
                Expr one = equality.operand(first);
                Expr other = equality.operand(1 - first);
                if (isOn(leftColumns(), one.inputs()) && isOn(rightColumns(), other.inputs())) {
                    return Optional.of(Rexes.keyEquality(one.asKey(), other.asKey(), getCluster()));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean isOn(ImmutableBitSet side, BitSet inputs) {
        return !inputs.isEmpty() && side.contains(ImmutableBitSet.fromBitSet(inputs));
    }

    public JoinRel with(RelNode newLeft, RelNode newRight, List<RexNode> conditions) {
        return new JoinRel(
                newLeft,
                newRight,
                RexUtil.composeConjunction(getCluster().getRexBuilder(), conditions),
                joinType,
                hint);
    }

    public Source.Hint hint() {
        return hint;
    }

    public ImmutableBitSet leftColumns() {
        return ImmutableBitSet.range(Algebra.width(left));
    }

    public ImmutableBitSet rightColumns() {
        return ImmutableBitSet.range(Algebra.width(left), Algebra.width(this));
    }

    public List<RexNode> conditions() {
        return RelOptUtil.conjunctions(condition);
    }

    public List<Key> keys() {
        int leftWidth = Algebra.width(left);
        return conditions().stream()
                .filter(JoinRel::isKey)
                .map(test -> (Expr.Apply) Rexes.toExpr(test))
                .map(equality ->
                        new Key(equality.operand(0), equality.operand(1).remap(index -> index - leftWidth)))
                .toList();
    }

    /** What pairs with equal keys must also satisfy. */
    public List<Expr> residuals() {
        return conditions().stream()
                .filter(test -> !isKey(test))
                .map(Rexes::toExpr)
                .toList();
    }

    public static boolean isKey(RexNode test) {
        return test.isA(SqlKind.IS_NOT_DISTINCT_FROM);
    }

    @Override
    public Join copy(
            RelTraitSet traits,
            RexNode newCondition,
            RelNode newLeft,
            RelNode newRight,
            JoinRelType type,
            boolean semiJoinDone) {
        return new JoinRel(newLeft, newRight, newCondition, type, hint);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("hint", hint);
    }
}
