package dev.tarn.planner.optimizer;

import dev.tarn.core.expr.ConstantEvaluator;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Kind;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.Conditions;
import dev.tarn.planner.algebra.FilterChain;
import dev.tarn.planner.algebra.RexFactory;
import dev.tarn.planner.algebra.Rexes;
import dev.tarn.planner.algebra.ScalarLowering;
import dev.tarn.planner.algebra.ScanRel;
import dev.tarn.planner.algebra.TarnOperators;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Tells each scan what the filters over it want, so that it leaves out files and row groups. The filters stay. */
record ScanPruning(ConstantEvaluator constants) {
    private static final Set<SqlKind> BOUNDS = EnumSet.of(
            SqlKind.EQUALS,
            SqlKind.IS_NOT_DISTINCT_FROM,
            SqlKind.IS_NULL,
            SqlKind.LESS_THAN,
            SqlKind.LESS_THAN_OR_EQUAL,
            SqlKind.GREATER_THAN,
            SqlKind.GREATER_THAN_OR_EQUAL);

    /** A long script's conditions would otherwise all be carried to each of its scans. */
    private static final int MOST_CARRIED = 16;

    RelNode apply(RelNode rel) {
        return apply(rel, List.of());
    }

    /** No row of the node matters unless it meets the conditions {@code above}, though they could not be tested here. */
    private RelNode apply(RelNode rel, List<RexNode> above) {
        FilterChain chain = FilterChain.at(rel);
        RelNode node = chain.input();
        List<RexNode> wanted =
                Stream.concat(chain.conditions().stream(), above.stream()).toList();
        if (node instanceof ScanRel scan) {
            return Algebra.filter(wanted.isEmpty() ? scan : pruned(scan, wanted), chain.conditions());
        }
        List<RelNode> inputs = new ArrayList<>();
        for (RelNode input : node.getInputs()) {
            inputs.add(apply(
                    input,
                    WantedRows.below(node, inputs.size(), wanted.subList(0, Math.min(wanted.size(), MOST_CARRIED)))));
        }
        return Algebra.filter(Algebra.withInputs(node, inputs), chain.conditions());
    }

    private RelNode pruned(ScanRel scan, List<RexNode> tests) {
        Plan.Extract plan = scan.plan();
        Conditions conditions = Conditions.of(scan);
        RexNode wanted = conditions.allOf(Rexes.remap(tests, plan.used()::get));

        Plan.Extract bounded =
                takesBounds(plan) ? plan.within(bounds(wanted, plan.fields().size(), conditions)) : plan;
        return scan.narrowed(bounded, valuesThatMayPass(scan, wanted, conditions));
    }

    /** Which rows are rejected never depends on the query. */
    private static boolean takesBounds(Plan.Extract plan) {
        return !plan.options().survivesBadRows()
                && plan.format() instanceof Format.Named format
                && Connectors.input(format).usesBounds(format);
    }

    private Predicate<List<Expr.Constant>> valuesThatMayPass(ScanRel scan, RexNode wanted, Conditions conditions) {
        int firstVirtual = scan.plan().fields().size();
        RexNode aboutFiles = conditions.implied(
                wanted,
                part -> Optional.of(part)
                        .filter(test -> Rexes.inputs(test).stream().allMatch(column -> column >= firstVirtual)
                                && !ScalarLowering.condition(test).applies(Expr.Apply::isRandom)));
        if (aboutFiles.isAlwaysTrue()) {
            return values -> true;
        }
        Expr test = ScalarLowering.condition(aboutFiles);
        // Files with the same values, such as those of one day, are tested once.
        Map<Expr, Boolean> verdicts = new HashMap<>();
        return values -> verdicts.computeIfAbsent(
                test.rewrite(
                        part -> part instanceof Expr.Input input ? values.get(input.index() - firstVirtual) : part),
                this::mayPass);
    }

    /** If it fails, a condition on other columns may guard it. If none does, the filter fails in the same way. */
    private boolean mayPass(Expr test) {
        return constants.tryEvaluate(test).map(passes -> passes.bits() != 0).orElse(true);
    }

    private Expr bounds(RexNode wanted, int fields, Conditions conditions) {
        RexNode bounds = conditions.implied(wanted, test -> asBound(test, fields, conditions.factory()));
        return onlyComparisons(ScalarLowering.condition(conditions.factored(bounds))
                .rewrite(part -> part instanceof Expr.Apply key && key.op() == Op.KEY ? key.operand(0) : part));
    }

    /** Lowering can make something else of a comparison, such as of one with null, and readers know only comparisons. */
    private static Expr onlyComparisons(Expr bounds) {
        if (!(bounds instanceof Expr.Apply test)) {
            return bounds;
        }
        if (test.op() == Op.AND || test.op() == Op.OR) {
            return test.withOperands(
                    test.operands().stream().map(ScanPruning::onlyComparisons).toList());
        }
        boolean comparesField = test.operands().size() > 1
                && test.operand(0) instanceof Expr.Input
                && test.operands().stream().skip(1).allMatch(Expr.Constant.class::isInstance);
        return comparesField ? test : Expr.Constant.of(Kind.BOOL, 1);
    }

    /** The test as a comparison of a field, on the left, with constants. */
    private Optional<RexNode> asBound(RexNode test, int fields, RexFactory factory) {
        if (!test.isA(BOUNDS) && !TarnOperators.isCall(test, TarnOperators.IN)) {
            return Optional.empty();
        }
        var call = (RexCall) test;
        List<RexNode> operands = new ConstantFolding(constants).fold(call.getOperands(), factory);
        SqlOperator operator = call.getOperator();
        if (test.isA(SqlKind.BINARY_COMPARISON) && Rexes.isConstant(operands.get(0))) {
            Collections.reverse(operands);
            operator = Objects.requireNonNullElse(operator.reverse(), operator);
        }
        Optional<RexInputRef> field = Rexes.columnOf(operands.get(0)).filter(column -> column.getIndex() < fields);
        if (field.isEmpty()
                || !operands.stream()
                        .skip(1)
                        .allMatch(operand -> ScalarLowering.value(operand) instanceof Expr.Constant)) {
            return Optional.empty();
        }
        operands.set(0, field.orElseThrow());
        return Optional.of(factory.comparison(SqlParserPos.ZERO, operator, operands));
    }
}
