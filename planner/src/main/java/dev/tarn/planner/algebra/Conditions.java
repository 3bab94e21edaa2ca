package dev.tarn.planner.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/** Rewrites conditions, of which it matters only whether they are true. */
public record Conditions(RexFactory factory) {
    public static Conditions of(RelNode rel) {
        return new Conditions(RexFactory.of(rel));
    }

    /** All that must hold, in order and in the forms that Calcite's rules know. */
    public List<RexNode> conjuncts(Iterable<? extends RexNode> conditions) {
        List<RexNode> all = new ArrayList<>();
        conditions.forEach(condition -> RelOptUtil.decomposeConjunction(plain(condition), all));
        return all;
    }

    /** Here null is as good as false. */
    private RexNode plain(RexNode test) {
        if (!(test instanceof RexCall call)) {
            return test;
        }
        if (call.isA(SqlKind.IS_TRUE) || call.isA(SqlKind.CAST)) {
            return plain(call.getOperands().get(0));
        }
        if (call.isA(SqlKind.AND) || call.isA(SqlKind.OR)) {
            List<RexNode> parts = call.getOperands().stream().map(this::plain).toList();
            boolean nullable = parts.stream().anyMatch(part -> part.getType().isNullable());
            return factory.makeCall(
                    factory.bool(nullable), call.getOperator(), RexUtil.flatten(parts, call.getOperator()));
        }
        if (call.isA(SqlKind.NOT) && call.getOperands().get(0) instanceof RexCall negated && hasOpposite(negated)) {
            SqlOperator opposite = RelOptUtil.op(negated.getKind().negateNullSafe(), negated.getOperator());
            return plain(factory.comparison(negated.getParserPosition(), opposite, negated.getOperands()));
        }
        if (!Rexes.isComparison(call)) {
            return call;
        }
        List<RexNode> operands =
                call.getOperands().stream().map(Rexes::plainest).toList();
        boolean nullsCannotMatch = call.isA(SqlKind.IS_NOT_DISTINCT_FROM)
                && !operands.stream().allMatch(operand -> operand.getType().isNullable());
        return factory.comparison(
                call.getParserPosition(), nullsCannotMatch ? SqlStdOperatorTable.EQUALS : call.getOperator(), operands);
    }

    /** Joins and statistics can use the opposite, and not a negation. With a NaN, both comparisons are false. */
    private static boolean hasOpposite(RexCall test) {
        return test.isA(SqlKind.ORDER_COMPARISON)
                && !RelTypes.kindOf(test.getOperands().get(0)).isFloating();
    }

    public RexNode allOf(List<RexNode> conditions) {
        return RexUtil.composeConjunction(factory, conditions);
    }

    public RexNode anyOf(List<RexNode> conditions) {
        return conditions.stream().anyMatch(RexNode::isAlwaysTrue)
                ? factory.makeLiteral(true)
                : RexUtil.composeDisjunction(factory, conditions);
    }

    /**
     * What follows from the condition if, of its ANDed and ORed parts, only what {@code usable} makes of each can be tested.
     * From {@code a = 1 AND b = 2 OR a = 3 AND b = 4} follows {@code a = 1 OR a = 3}.
     */
    public RexNode implied(RexNode condition, Function<RexNode, Optional<RexNode>> usable) {
        if (!condition.isA(SqlKind.AND) && !condition.isA(SqlKind.OR)) {
            return usable.apply(condition).orElseGet(() -> factory.makeLiteral(true));
        }
        List<RexNode> parts = Rexes.operandsOf(condition).stream()
                .map(part -> implied(part, usable))
                .toList();
        return condition.isA(SqlKind.OR) ? anyOf(parts) : allOf(parts);
    }

    /** The harmless conditions on just these columns that follow from some others. */
    public List<RexNode> about(ImmutableBitSet columns, List<RexNode> conditions) {
        RexNode implied = implied(
                allOf(conditions),
                part -> Optional.of(part)
                        .filter(test -> Rexes.isHarmless(test) && columns.contains(Rexes.inputs(test))));
        return RelOptUtil.conjunctions(factored(implied));
    }

    /** {@code a AND x OR b AND x} as {@code x AND (a OR b)}. The condition must be total. */
    public RexNode factored(RexNode condition) {
        return RexUtil.pullFactors(factory, condition);
    }
}
