package dev.tarn.planner.usql.query;

import dev.tarn.core.expr.Expr;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.usql.scope.Rowset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/**
 * The foreign expressions of a join's conditions that read only one side, as more columns of that side. .NET is given batches
 * of rows, and cannot be asked about each pair.
 */
final class ForeignJoinValues {
    private final Rowset left;
    private final Rowset right;
    private final List<Expr> ofLeft = new ArrayList<>();
    private final List<Expr> ofRight = new ArrayList<>();

    private ForeignJoinValues(Rowset left, Rowset right) {
        this.left = left;
        this.right = right;
    }

    static ForeignJoinValues none(Rowset left, Rowset right) {
        return new ForeignJoinValues(left, right);
    }

    /** It stops after the first condition on one side alone, which may guard those that follow. */
    static ForeignJoinValues of(Rowset left, Rowset right, List<Expr> conditions) {
        var values = new ForeignJoinValues(left, right);
        for (Expr condition : conditions) {
            values.collect(condition);
            if (!values.readsLeft(condition) || !values.readsRight(condition)) {
                break;
            }
        }
        return values;
    }

    private void collect(Expr part) {
        if (!part.isForeign()) {
            if (part instanceof Expr.Apply apply) {
                apply.operands().forEach(this::collect);
            }
        } else if (!readsRight(part)) {
            ofLeft.add(part);
        } else if (!readsLeft(part)) {
            ofRight.add(part);
        }
    }

    private boolean readsLeft(Expr value) {
        return !value.inputs().get(0, leftWidth()).isEmpty();
    }

    private boolean readsRight(Expr value) {
        return value.inputs().length() > leftWidth();
    }

    private int leftWidth() {
        return left.names().size();
    }

    RelNode leftPlan() {
        return extended(left, ofLeft);
    }

    RelNode rightPlan() {
        return extended(
                right,
                ofRight.stream()
                        .map(value -> value.remap(column -> column - leftWidth()))
                        .toList());
    }

    private static RelNode extended(Rowset side, List<Expr> values) {
        return values.isEmpty()
                ? side.plan()
                : Algebra.compute(
                        side.plan(),
                        Stream.concat(side.columns().stream(), values.stream()).toList());
    }

    /** The condition over the columns of both plans. */
    Expr overPlans(Expr part) {
        int rightStart = leftWidth() + ofLeft.size();
        if (ofLeft.contains(part)) {
            return new Expr.Input(leftWidth() + ofLeft.indexOf(part), part.type());
        }
        if (ofRight.contains(part)) {
            return new Expr.Input(rightStart + right.names().size() + ofRight.indexOf(part), part.type());
        }
        return part instanceof Expr.Apply apply && apply.contains(Expr::isForeign)
                ? apply.withOperands(this::overPlans)
                : part.remap(column -> column < leftWidth() ? column : column + ofLeft.size());
    }

    /** Of the two plans' columns, those that the script has. */
    RelNode withoutValues(RelNode joined) {
        int rightStart = leftWidth() + ofLeft.size();
        return picked(
                joined,
                IntStream.concat(
                        IntStream.range(0, leftWidth()),
                        IntStream.range(rightStart, rightStart + right.names().size())));
    }

    /** The same for a semijoin, which keeps this side. */
    static Rowset withoutValues(RelNode joined, Rowset side) {
        return side.with(picked(joined, IntStream.range(0, side.names().size())));
    }

    private static RelNode picked(RelNode joined, IntStream columns) {
        List<Integer> kept = columns.boxed().toList();
        return kept.size() == Algebra.width(joined) ? joined : Algebra.pick(joined, kept);
    }
}
