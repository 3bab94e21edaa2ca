package dev.tarn.engine.stage;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.algebra.Algebra;
import dev.tarn.engine.algebra.GroupRel;
import dev.tarn.engine.algebra.JoinRel;
import dev.tarn.engine.rules.RowCounts;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Once the first side of a join turns out small, the rows of the other that match none of it are dropped where they
 * enter that side's groupings and joins. This holds the sieves for one place in a plan, and leads to those below it.
 */
final class Sieves {
    /** How many times more rows there must seem to be to sift than to sift by. */
    private static final int LEAST_RATIO = 4;

    private final Stages stages;
    private final RowCounts counts;
    private final List<Wish> wishes = new ArrayList<>();
    private final Map<Integer, Sieves> ofInputs = new HashMap<>();

    /**
     * Keys over some plan's columns, and the stored rows whose keys they must match.
     *
     * @param exact below a grouping, since an expression could fail on the aggregates of a part of a group
     */
    private record Wish(List<Expr> keys, Plan.ShuffleRead by, boolean exact) {
        boolean readsOnly(IntPredicate columns) {
            return keys.stream().allMatch(key -> key.inputs().stream().allMatch(columns));
        }

        Wish with(UnaryOperator<Expr> change) {
            return new Wish(keys.stream().map(change).toList(), by, exact);
        }

        Wish remap(IntUnaryOperator newIndex) {
            return with(key -> key.remap(newIndex));
        }
    }

    Sieves(Stages stages, RowCounts counts) {
        this.stages = stages;
        this.counts = counts;
    }

    Sieves ofInput(int index) {
        return ofInputs.computeIfAbsent(index, unused -> new Sieves(stages, counts));
    }

    Sieves ofSide(boolean left) {
        return ofInput(left ? 0 : 1);
    }

    /** Notes sieves for the side that stands here, and is yet to be planned. Its own rows get one only if they are to be shuffled. */
    void plant(RelNode side, List<Expr> keys, Plan.ShuffleRead by, boolean isShuffled) {
        var wish = new Wish(keys, by, false);
        if (!keys.isEmpty() && !plantBelow(side, wish) && isShuffled) {
            note(side, wish);
        }
    }

    Fragment sifted(Fragment rows) {
        Fragment result = rows;
        for (Wish wish : wishes) {
            result = stages.tryToSieveBy(wish.by(), result.plan()) ? sift(result, wish) : result;
        }
        return result;
    }

    /** Says whether the keys come through a grouping or a join. */
    private boolean plantBelow(RelNode rel, Wish wish) {
        if (rel instanceof LogicalFilter filter) {
            return ofInput(0).plantBelow(filter.getInput(), wish);
        }
        if (rel instanceof LogicalProject project) {
            List<RexNode> values = project.getProjects();
            return wish.readsOnly(column -> values.get(column) instanceof RexInputRef)
                    && ofInput(0)
                            .plantBelow(
                                    project.getInput(),
                                    wish.remap(column -> ((RexInputRef) values.get(column)).getIndex()));
        }
        if (rel instanceof GroupRel group && wish.readsOnly(column -> column < group.getGroupCount())) {
            ofInput(0)
                    .plantAtOrBelow(
                            group.getInput(), new Wish(wish.keys(), wish.by(), true).remap(group.getGroupSet()::nth));
            return true;
        }
        return rel instanceof JoinRel join && plantInJoin(join, wish);
    }

    /** A row must not be dropped if its partners would come out padded instead. */
    private boolean plantInJoin(JoinRel join, Wish wish) {
        int leftWidth = Algebra.width(join.getLeft());
        boolean left = wish.readsOnly(join.leftColumns()::get);
        boolean padded = left
                ? join.getJoinType().generatesNullsOnLeft()
                : join.getJoinType().generatesNullsOnRight();
        if (padded || !(left || wish.readsOnly(join.rightColumns()::get))) {
            return false;
        }
        Wish own = wish.remap(column -> left ? column : column - leftWidth);
        ofSide(left).plantAtOrBelow(left ? join.getLeft() : join.getRight(), own);
        Map<Expr, Expr> equals = new HashMap<>();
        for (JoinRel.Key key : join.keys()) {
            if (key.left().type().equals(key.right().type())) {
                equals.put(left ? key.left() : key.right(), left ? key.right() : key.left());
            }
        }
        if (join.getJoinType() == JoinRelType.INNER && equals.keySet().containsAll(own.keys())) {
            ofSide(!left)
                    .plantAtOrBelow(
                            left ? join.getRight() : join.getLeft(), own.with(key -> requireNonNull(equals.get(key))));
        }
        return true;
    }

    private void plantAtOrBelow(RelNode rel, Wish wish) {
        if (!plantBelow(rel, wish)) {
            note(rel, wish);
        }
    }

    private void note(RelNode rel, Wish wish) {
        if (wish.keys().stream().noneMatch(Expr::isPinned)
                && LEAST_RATIO * stages.output(wish.by()).rows() < counts.rows(rel)) {
            wishes.add(wish);
        }
    }

    private Fragment sift(Fragment rows, Wish wish) {
        var keyed = KeyedFragment.of(rows, wish.keys());
        var sieve = new Plan.Sieve(
                keyed.fragment().plan(),
                Plan.leading(wish.keys().size()),
                wish.by(),
                stages.output(wish.by()).rows(),
                wish.exact());
        return rows.with(sieve).pick(keyed.positions());
    }
}
