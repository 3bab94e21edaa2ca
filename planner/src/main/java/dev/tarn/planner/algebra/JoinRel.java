package dev.tarn.planner.algebra;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A join. Calcite sees its total conditions. Those that can fail or vary are kept apart, where no rule moves them to an
 * input, and are tested in order on the pairs that pass all the others.
 */
public final class JoinRel extends Join implements Located {
    private final List<RexNode> guarded;
    private final JoinHint hint;
    private final Site site;

    private JoinRel(
            RelNode left,
            RelNode right,
            RexNode condition,
            List<RexNode> guarded,
            JoinRelType type,
            JoinHint hint,
            Site site) {
        super(left.getCluster(), left.getCluster().traitSet(), List.of(), left, right, condition, Set.of(), type);
        this.guarded = List.copyOf(guarded);
        this.hint = hint;
        this.site = site;
    }

    /** The guarded conditions of an inner join are filters after it, so that it can be reordered with others. */
    public static RelNode of(
            RelNode left, RelNode right, List<RexNode> tests, JoinRelType type, JoinHint hint, Site site) {
        Conditions conditions = Conditions.of(left);
        List<RexNode> total = new ArrayList<>();
        List<RexNode> guarded = new ArrayList<>();
        conditions.conjuncts(tests).forEach(test -> (Rexes.isTotal(test) ? total : guarded).add(test));
        boolean inner = type == JoinRelType.INNER;
        var join = new JoinRel(left, right, conditions.allOf(total), inner ? List.of() : guarded, type, hint, site);
        return inner ? Algebra.filter(join, guarded) : join;
    }

    /**
     * A join as a script states it. An equality that nothing but other equalities precedes is a key even if it can fail,
     * and its sides are then worked out for every row.
     */
    public static RelNode on(
            RelNode left, RelNode right, List<Expr> tests, JoinRelType type, JoinHint hint, Site site) {
        int leftWidth = Algebra.width(left);
        int rightWidth = Algebra.width(right);
        List<RexNode> all = Conditions.of(left).conjuncts(RexFactory.of(left).values(tests));
        // One that is always true is in no list of conjuncts, but is no equality either.
        List<RexNode> stated = tests.stream()
                .flatMap(test -> test.conjuncts().stream())
                .map(test -> Conditions.of(left)
                        .allOf(Conditions.of(left)
                                .conjuncts(List.of(RexFactory.of(left).value(test)))))
                .toList();
        List<JoinKey> computed = leadingKeys(left, right, stated).stream()
                .filter(key -> !Rexes.isTotal(key.test()))
                .toList();
        if (computed.isEmpty()) {
            return of(left, right, all, type, hint, site);
        }
        List<RexNode> leftValues = new ArrayList<>(Algebra.fields(left));
        List<RexNode> rightValues = new ArrayList<>(Algebra.fields(right));
        int rightStart = leftWidth + computed.size();
        List<RexNode> conditions = new ArrayList<>();
        for (JoinKey key : computed) {
            all.remove(key.test());
            RexNode leftKey = new RexInputRef(leftValues.size(), key.left().getType());
            RexNode rightKey =
                    new RexInputRef(rightStart + rightValues.size(), key.right().getType());
            conditions.add(((RexCall) key.test()).clone(key.test().getType(), List.of(leftKey, rightKey)));
            leftValues.add(key.left());
            rightValues.add(RexUtil.shift(key.right(), -leftWidth));
        }
        conditions.addAll(Rexes.remap(all, column -> column < leftWidth ? column : column + computed.size()));
        RelNode join = of(
                Algebra.project(left, leftValues), Algebra.project(right, rightValues), conditions, type, hint, site);
        IntStream rest = IntStream.range(rightStart, Math.min(Algebra.width(join), rightStart + rightWidth));
        return Algebra.pick(
                join,
                IntStream.concat(IntStream.range(0, leftWidth), rest).boxed().toList());
    }

    /** The keys among the conditions, up to the first condition that is not one. */
    public static List<JoinKey> leadingKeys(RelNode left, RelNode right, List<RexNode> conditions) {
        return conditions.stream()
                .map(test -> JoinKey.of(test, leftColumns(left), rightColumns(left, right)))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
    }

    /** Pairs the rows whose values in these columns would fall in one group. The right side's are its first. */
    public static RelNode onGroups(RelNode left, List<Integer> leftKeys, RelNode right, JoinRelType type, Site site) {
        List<RexNode> tests = new ArrayList<>();
        for (int column : leftKeys) {
            RexNode key = RexInputRef.of(column, left.getRowType());
            RexNode other = RexUtil.shift(RexInputRef.of(tests.size(), right.getRowType()), Algebra.width(left));
            SqlOperator equality = RelTypes.kindOf(key).isFloating()
                    ? TarnOperators.SAME_GROUP
                    : SqlStdOperatorTable.IS_NOT_DISTINCT_FROM;
            tests.add(RexFactory.of(left).comparison(SqlParserPos.ZERO, equality, List.of(key, other)));
        }
        return of(left, right, tests, type, JoinHint.NONE, site);
    }

    /** The same kind of join. {@code conditions} are all that it has. */
    public RelNode with(RelNode newLeft, RelNode newRight, List<RexNode> conditions) {
        return of(newLeft, newRight, conditions, joinType, hint, site);
    }

    /** A mark is never null: what is unknown does not count as a partner. */
    @Override
    protected RelDataType deriveRowType() {
        return joinType == JoinRelType.LEFT_MARK
                ? RelTypes.of(getCluster())
                        .rowOf(Stream.concat(RelTypes.schemaOf(left).stream(), Stream.of(Type.BOOL))
                                .toList())
                : super.deriveRowType();
    }

    public JoinHint hint() {
        return hint;
    }

    @Override
    public Site site() {
        return site;
    }

    private static ImmutableBitSet leftColumns(RelNode left) {
        return ImmutableBitSet.range(Algebra.width(left));
    }

    /** As its conditions number them. */
    public ImmutableBitSet leftColumns() {
        return leftColumns(left);
    }

    private static ImmutableBitSet rightColumns(RelNode left, RelNode right) {
        return ImmutableBitSet.range(Algebra.width(left), Algebra.width(left) + Algebra.width(right));
    }

    public ImmutableBitSet rightColumns() {
        return rightColumns(left, right);
    }

    public List<RexNode> totalConditions() {
        return RelOptUtil.conjunctions(condition);
    }

    public List<RexNode> guardedConditions() {
        return guarded;
    }

    /** In the order in which they are tested. */
    public List<RexNode> conditions() {
        return Stream.concat(totalConditions().stream(), guarded.stream()).toList();
    }

    /** For one of its total conditions. */
    public Optional<JoinKey> asKey(RexNode test) {
        return JoinKey.of(test, leftColumns(), rightColumns());
    }

    public List<JoinKey> keys() {
        return totalConditions().stream().flatMap(test -> asKey(test).stream()).toList();
    }

    /** Whether a row of that input can come out though it has no partner. */
    public boolean keepsUnmatched(int input) {
        return input == 0
                ? joinType != JoinRelType.INNER && joinType != JoinRelType.RIGHT && joinType != JoinRelType.SEMI
                : joinType.generatesNullsOnLeft();
    }

    @Override
    public Join copy(
            RelTraitSet traits,
            RexNode newCondition,
            RelNode newLeft,
            RelNode newRight,
            JoinRelType type,
            boolean semiJoinDone) {
        return new JoinRel(newLeft, newRight, newCondition, guarded, type, hint, site);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("guarded", guarded).item("hint", hint);
    }
}
