package dev.tarn.planner.sql.convert;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.planner.algebra.RelTypes;
import dev.tarn.planner.algebra.ScalarLowering;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;

/** Gives the typed expression for one of Calcite's, over columns that need not be as nullable as Calcite thinks. */
record RexReader(Binder binder, RexBuilder factory, List<Expr> columns, Map<RexOver, Expr> windows) {
    /** What the decorrelator and its rules make. */
    private static final Map<SqlKind, String> FUNCTIONS = Map.ofEntries(
            Map.entry(SqlKind.AND, "$and"),
            Map.entry(SqlKind.OR, "$or"),
            Map.entry(SqlKind.NOT, "$not"),
            Map.entry(SqlKind.CASE, "$case"),
            Map.entry(SqlKind.COALESCE, "coalesce"),
            Map.entry(SqlKind.IS_NULL, "$is_null"),
            Map.entry(SqlKind.IS_NOT_NULL, "$is_not_null"),
            Map.entry(SqlKind.IS_TRUE, "$is_true"),
            Map.entry(SqlKind.IS_FALSE, "$is_false"),
            Map.entry(SqlKind.EQUALS, "="),
            Map.entry(SqlKind.NOT_EQUALS, "<>"),
            Map.entry(SqlKind.LESS_THAN, "<"),
            Map.entry(SqlKind.LESS_THAN_OR_EQUAL, "<="),
            Map.entry(SqlKind.GREATER_THAN, ">"),
            Map.entry(SqlKind.GREATER_THAN_OR_EQUAL, ">="),
            Map.entry(SqlKind.IS_NOT_DISTINCT_FROM, "$is_not_distinct"),
            Map.entry(SqlKind.PLUS, "+"));

    RexReader(Binder binder, RexBuilder factory, List<Expr> columns) {
        this(binder, factory, columns, Map.of());
    }

    List<Expr> read(List<RexNode> nodes) {
        return nodes.stream().map(this::read).toList();
    }

    Expr read(RexNode node) {
        if (node instanceof RexInputRef input) {
            return columns.get(input.getIndex());
        }
        if (node instanceof RexLiteral literal) {
            return literal.getType().getSqlTypeName() == SqlTypeName.NULL
                    ? Expr.Constant.nullOf(Type.UNKNOWN)
                    : ScalarLowering.value(literal);
        }
        if (node instanceof RexOver over) {
            return requireNonNull(windows.get(over));
        }
        if (!(node instanceof RexCall written)) {
            throw unsupported();
        }
        // The decorrelator spells out its joins' keys in a form that could not be hashed.
        RexCall call =
                written.isA(SqlKind.OR) ? RelOptUtil.collapseExpandedIsNotDistinctFromExpr(written, factory) : written;
        if (call.isA(SqlKind.SEARCH)) {
            return read(RexUtil.expandSearch(factory, null, call));
        }
        List<Expr> operands = read(call.getOperands());
        if (call.getOperator() instanceof ExpressionOperator operator) {
            return filled(operator.template(), operands);
        }
        return switch (call.getKind()) {
            case CAST -> binder.cast(operands.get(0), RelTypes.fromRel(call.getType()));
            case IS_NOT_TRUE -> binder.call("$not", binder.call("$is_true", operands.get(0)));
            case IS_NOT_FALSE -> binder.call("$not", binder.call("$is_false", operands.get(0)));
            default ->
                binder.call(
                        Optional.ofNullable(FUNCTIONS.get(call.getKind())).orElseThrow(RexReader::unsupported),
                        operands.toArray(Expr[]::new));
        };
    }

    static JobFailure unsupported() {
        return JobFailure.user(
                "Tarn cannot turn a correlated subquery of this query into a join.", "Write it as a join.");
    }

    /** The template with each input replaced by that operand. */
    static Expr filled(Expr template, List<Expr> operands) {
        return template instanceof Expr.Input only
                ? operands.get(only.index())
                : template.rewrite(part -> part instanceof Expr.Input input
                        ? ScalarLowering.widened(operands.get(input.index()), input.type())
                        : part);
    }
}
