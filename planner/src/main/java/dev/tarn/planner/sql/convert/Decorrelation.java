package dev.tarn.planner.sql.convert;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.RexFactory;
import dev.tarn.planner.algebra.Rexes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.rules.SubQueryRemoveRule;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql2rel.TopDownGeneralDecorrelator;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/** Turns subqueries into joins. Calcite's general decorrelator takes all but the plainest, which need no join with the outer values. */
final class Decorrelation {
    private Decorrelation() {}

    private static final class Rules {
        static final RelBuilderFactory BUILDERS = RelBuilder.proto(Conversion.AS_WRITTEN);
        static final List<RelOptRule> EXISTS_TO_MARK = Stream.of(
                        SubQueryRemoveRule.Config.FILTER_ENABLE_MARK_JOIN,
                        SubQueryRemoveRule.Config.PROJECT_ENABLE_MARK_JOIN)
                .map(rule -> rule.withRelBuilderFactory(BUILDERS).toRule())
                .toList();
    }

    static RelNode apply(RelNode query) {
        return withJoins(contains(query, Decorrelation::hasSubquery) ? withoutSubqueries(query) : query);
    }

    private static boolean contains(RelNode rel, Predicate<RelNode> test) {
        return test.test(rel) || rel.getInputs().stream().anyMatch(input -> contains(input, test));
    }

    private static boolean hasSubquery(RelNode rel) {
        return rel instanceof Filter filter
                ? RexUtil.SubQueryFinder.containsSubQuery(filter)
                : rel instanceof Project project && RexUtil.SubQueryFinder.containsSubQuery(project);
    }

    private static RelNode withoutSubqueries(RelNode query) {
        var planner = new HepPlanner(
                HepProgram.builder().addRuleCollection(Rules.EXISTS_TO_MARK).build(),
                null,
                true,
                null,
                RelOptCostImpl.FACTORY);
        planner.setRoot(query);
        return planner.findBestExp();
    }

    /** The decorrelator gets each outermost correlation by itself, since it would mix up the variables of two side by side. */
    private static RelNode withJoins(RelNode rel) {
        RelNode node = Algebra.mapInputs(rel, Decorrelation::withJoins);
        if (!(node instanceof Correlate correlate)) {
            return node;
        }
        return asMarkJoin(correlate).orElseGet(() -> {
            RelNode right = withEqualities(correlate.getRight(), correlate.getCorrelationId(), new HashSet<>());
            RelNode shown = Algebra.withInputs(correlate, List.of(correlate.getLeft(), right));
            if (isCorrelated(shown)) {
                return shown;
            }
            RelBuilder builder = Rules.BUILDERS.create(rel.getCluster(), null);
            RelNode joins = TopDownGeneralDecorrelator.decorrelateQuery(
                    Algebra.mapInputs(shown, Decorrelation::isolated), builder);
            return new Opaque(joins, correlate.getRowType());
        });
    }

    private static boolean isCorrelated(RelNode rel) {
        return !RelOptUtil.getVariablesUsed(rel).isEmpty();
    }

    private static RelNode isolated(RelNode rel) {
        return isCorrelated(rel) ? Algebra.mapInputs(rel, Decorrelation::isolated) : new Opaque(rel, rel.getRowType());
    }

    /** If only the filters at the top of an EXISTS are correlated, they are the join's condition. */
    private static Optional<RelNode> asMarkJoin(Correlate correlate) {
        if (correlate.getJoinType() != JoinRelType.LEFT_MARK) {
            return Optional.empty();
        }
        CorrelationId outer = correlate.getCorrelationId();
        List<RexNode> tests = new ArrayList<>();
        RelNode rows = correlate.getRight();
        while (RelOptUtil.getVariablesUsed(rows).contains(outer)) {
            if (rows instanceof Filter filter) {
                tests.addAll(0, RelOptUtil.conjunctions(filter.getCondition()));
            } else if (rows instanceof Project project
                    && !project.containsOver()
                    && project.getProjects().stream().allMatch(RexUtil::isDeterministic)) {
                tests = new ArrayList<>(RelOptUtil.pushPastProject(tests, project));
            } else {
                return Optional.empty();
            }
            rows = rows.getInput(0);
        }
        RelNode left = correlate.getLeft();
        RexNode condition = RexUtil.composeConjunction(RexFactory.of(left), RexUtil.shift(tests, Algebra.width(left)))
                .accept(new RexShuttle() {
                    @Override
                    public RexNode visitFieldAccess(RexFieldAccess access) {
                        return isFieldOf(outer, access)
                                ? RexInputRef.of(access.getField().getIndex(), left.getRowType())
                                : access;
                    }
                });
        // The mark has the condition's type.
        RexNode neverNull = RexFactory.of(left).makeCall(SqlStdOperatorTable.IS_TRUE, condition);
        return Optional.of(LogicalJoin.create(left, rows, List.of(), neverNull, Set.of(), JoinRelType.LEFT_MARK));
    }

    private static boolean isFieldOf(CorrelationId outer, RexNode value) {
        return value instanceof RexFieldAccess access
                && access.getReferenceExpr() instanceof RexCorrelVariable variable
                && variable.id.equals(outer);
    }

    /**
     * Shows Calcite where a column equals an outer one, so that it can take the outer value from there. It would drop all but the
     * last such test of one outer column, so it is shown only the first.
     */
    private static RelNode withEqualities(RelNode rel, CorrelationId outer, Set<RexNode> shown) {
        RelNode node = Algebra.mapInputs(rel, input -> withEqualities(input, outer, shown));
        if (!(node instanceof Filter filter)) {
            return node;
        }
        List<RexNode> tests = new ArrayList<>(RelOptUtil.conjunctions(filter.getCondition()));
        tests.replaceAll(test -> isEqualityOfOperands(test)
                        && Rexes.operandsOf(test).stream().anyMatch(RexInputRef.class::isInstance)
                        && Rexes.operandsOf(test).stream().anyMatch(side -> isFieldOf(outer, side) && shown.add(side))
                ? RexFactory.of(rel).makeCall(SqlStdOperatorTable.EQUALS, Rexes.operandsOf(test))
                : test);
        return filter.copy(
                filter.getTraitSet(), filter.getInput(), RexUtil.composeConjunction(RexFactory.of(rel), tests));
    }

    /** Of a type whose equal values are the same, since one is to stand for the other. */
    private static boolean isEqualityOfOperands(RexNode test) {
        return test instanceof RexCall call
                && call.getOperands().size() == 2
                && call.getOperator() instanceof ExpressionOperator operator
                && operator.template() instanceof Expr.Apply apply
                && apply.op() == Op.EQUAL
                && apply.type().nullable()
                && apply.operands().stream().allMatch(Expr.Input.class::isInstance)
                && apply.operand(0).type().equals(apply.operand(1).type())
                && !apply.operand(0).type().kind().hasEqualForms();
    }
}
