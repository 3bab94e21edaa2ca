package dev.tarn.planner.physical;

import com.google.common.collect.Lists;
import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.planner.algebra.JoinKey;
import dev.tarn.planner.algebra.ScalarLowering;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/** Lowers a join's equalities to keys, such that no null meets another where {@code =} says that it must not. */
final class JoinKeys {
    private JoinKeys() {}

    /** A join compares only keys of one type, so a key must be nullable on both sides or on neither. */
    static PlanNode.Key of(JoinKey key, int leftWidth) {
        Expr left = ScalarLowering.value(key.left()).asKey();
        Expr right =
                ScalarLowering.value(RexUtil.shift(key.right(), -leftWidth)).asKey();
        Type type = left.type().nullable() ? left.type() : right.type();
        return new PlanNode.Key(as(type, left), as(type, right), key.test().isA(SqlKind.EQUALS) && type.nullable());
    }

    private static Expr as(Type type, Expr value) {
        return value.type().equals(type) ? value : new Expr.Apply(Op.CAST, type, value);
    }

    /**
     * A full join can drop no rows for their null keys. It gets one more key, which is 0 for all other rows, and for these a
     * random number whose sign tells the side. That also spreads them over the partitions.
     */
    static List<PlanNode.Key> ofFullJoin(List<PlanNode.Key> keys) {
        List<PlanNode.Key> rejecting =
                keys.stream().filter(PlanNode.Key::rejectsNull).toList();
        if (rejecting.isEmpty()) {
            return keys;
        }
        var apart = new PlanNode.Key(
                saltOfNulls(Lists.transform(rejecting, PlanNode.Key::left), 1),
                saltOfNulls(Lists.transform(rejecting, PlanNode.Key::right), -1),
                false);
        return Stream.concat(keys.stream(), Stream.of(apart)).toList();
    }

    private static Expr saltOfNulls(List<Expr> keys, int sign) {
        Expr fromOneToTwo =
                new Expr.Apply(Op.ADD, Type.DOUBLE, new Expr.Apply(Op.FRACTION, Type.DOUBLE), Expr.Constant.of(1.0));
        Expr salt = new Expr.Apply(
                Op.MULTIPLY, Type.DOUBLE, fromOneToTwo, Expr.Constant.of((double) sign * Sink.Shuffle.BUCKETS));
        return new Expr.Apply(
                Op.CONDITIONAL,
                Type.INT,
                noneIsNull(keys),
                Expr.Constant.of(Kind.INT, 0),
                new Expr.Apply(Op.CAST, Type.INT, salt));
    }

    /** Of one input of the join, whose keys lead. */
    static Fragment withoutUselessRows(Fragment keyed, PlanNode.Join join, int input) {
        List<Expr> tested = IntStream.range(0, join.keys().size())
                .filter(key -> join.keys().get(key).rejectsNull()
                        && mayBeNull(join.keysOf(input).get(key)))
                .mapToObj(keyed.columns()::get)
                .toList();
        return tested.isEmpty() || join.keepsUnmatched(input)
                ? keyed
                : keyed.then(new Plan.Filter(keyed.plan(), noneIsNull(tested)), Site.NONE);
    }

    /** One side's key may be nullable only because the other's is. */
    private static boolean mayBeNull(Expr key) {
        boolean isWidened = key instanceof Expr.Apply cast
                && cast.op() == Op.CAST
                && cast.operand(0).type().isLike(key.type())
                && !cast.operand(0).type().nullable();
        return !isWidened;
    }

    private static Expr noneIsNull(List<Expr> values) {
        return Expr.allOf(values.stream()
                .<Expr>map(value -> new Expr.Apply(Op.NOT_EQUAL, Type.BOOL, value, Expr.Constant.nullOf(value.type())))
                .toList());
    }
}
