package dev.tarn.planner.algebra;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Turns Calcite's expressions into the scalar IR, which the executor runs. */
public final class ScalarLowering {
    private static final Map<SqlKind, Op> COMPARISONS = Map.of(
            SqlKind.EQUALS, Op.EQUAL,
            SqlKind.NOT_EQUALS, Op.NOT_EQUAL,
            SqlKind.LESS_THAN, Op.LESS,
            SqlKind.LESS_THAN_OR_EQUAL, Op.LESS_OR_EQUAL,
            SqlKind.GREATER_THAN, Op.GREATER,
            SqlKind.GREATER_THAN_OR_EQUAL, Op.GREATER_OR_EQUAL);

    private ScalarLowering() {}

    /** Whether the expression is true, and not false or null. */
    public static Expr condition(RexNode test) {
        if (test.isA(SqlKind.AND) || test.isA(SqlKind.OR)) {
            List<Expr> parts = ((RexCall) test)
                    .getOperands().stream().map(ScalarLowering::condition).toList();
            return new Expr.Apply(test.isA(SqlKind.AND) ? Op.AND : Op.OR, Type.BOOL, parts);
        }
        if (COMPARISONS.containsKey(test.getKind())) {
            return comparison((RexCall) test);
        }
        if (TarnOperators.isCall(test, TarnOperators.IN)) {
            return in((RexCall) test, Type.BOOL);
        }
        Expr value = value(test);
        return value.type().nullable() ? new Expr.Apply(Op.COALESCE, Type.BOOL, value, Expr.Constant.of(false)) : value;
    }

    private static Expr in(RexCall call, Type type) {
        List<Expr> operands = operandsOf(call);
        Expr value = operands.get(0);
        operands.replaceAll(operand -> widened(operand, value.type()));
        operands.set(0, value instanceof Expr.Apply key && key.op() == Op.KEY ? value : value.asKey());
        return apply(Op.IN, call, type, operands);
    }

    /** The IR's order comparisons are false for null, but its null equals null, and differs from all else. */
    private static Expr comparison(RexCall call) {
        Op op = requireNonNull(COMPARISONS.get(call.getKind()));
        List<Expr> operands = operandsOf(call);
        List<Expr> nullable = IntStream.range(0, 2)
                .filter(side -> call.getOperands().get(side).getType().isNullable())
                .mapToObj(operands::get)
                .toList();
        List<Expr> tests = new ArrayList<>(List.of(apply(op, call, Type.BOOL, operands)));
        if (op == Op.NOT_EQUAL || (op == Op.EQUAL && nullable.size() == 2)) {
            nullable.forEach(operand -> tests.add(nullTest(Op.NOT_EQUAL, call, operand)));
        }
        return tests.size() == 1 ? tests.get(0) : new Expr.Apply(Op.AND, Type.BOOL, tests);
    }

    public static List<Expr> values(List<? extends RexNode> nodes) {
        return nodes.stream().map(ScalarLowering::value).toList();
    }

    public static Expr value(RexNode node) {
        Type type = RelTypes.fromRel(node.getType());
        if (node instanceof RexInputRef input) {
            return new Expr.Input(input.getIndex(), type);
        }
        if (node instanceof RexLiteral literal) {
            return constant(literal, type);
        }
        var call = (RexCall) node;
        if (call.getOperator() instanceof ScalarOperator operator) {
            List<Expr> operands = operandsOf(call);
            return operator.template()
                    .rewrite(part -> part instanceof Expr.Input input
                            ? widened(operands.get(input.index()), input.type())
                            : part);
        }
        if (call.isA(SqlKind.IS_TRUE)) {
            return condition(call.getOperands().get(0));
        }
        boolean isTest = COMPARISONS.containsKey(call.getKind())
                || call.isA(SqlKind.AND)
                || call.isA(SqlKind.OR)
                || TarnOperators.isCall(call, TarnOperators.IN);
        if (isTest && !type.nullable()) {
            return condition(call);
        }
        return TarnOperators.isCall(call, TarnOperators.IN) ? in(call, type) : operation(call, type, operandsOf(call));
    }

    private static Expr operation(RexCall call, Type type, List<Expr> operands) {
        Expr first = operands.get(0);
        if (TarnOperators.isCall(call, TarnOperators.KEY)) {
            return apply(Op.KEY, call, type, operands);
        }
        if (TarnOperators.isCall(call, TarnOperators.REPRESENTATIVE)) {
            Expr written = operands.get(1);
            return written.type().equals(type) ? written : apply(Op.COALESCE, call, type, List.of(written, first));
        }
        if (TarnOperators.isCall(call, TarnOperators.SAME_GROUP)) {
            Expr second = operands.get(1);
            Expr bothNaN = new Expr.Apply(Op.AND, Type.BOOL, isNaN(first), isNaN(second));
            return new Expr.Apply(Op.OR, Type.BOOL, new Expr.Apply(Op.EQUAL, Type.BOOL, first, second), bothNaN);
        }
        return switch (call.getKind()) {
            case IS_NOT_DISTINCT_FROM -> apply(Op.EQUAL, call, type, operands);
            case IS_DISTINCT_FROM -> apply(Op.NOT_EQUAL, call, type, operands);
            case IS_NULL -> nullTest(Op.EQUAL, call, first);
            case IS_NOT_NULL -> nullTest(Op.NOT_EQUAL, call, first);
            case NOT -> apply(Op.NOT, call, type, operands);
            case AND -> apply(Op.AND, call, type, operands);
            case OR -> apply(Op.OR, call, type, operands);
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                apply(requireNonNull(COMPARISONS.get(call.getKind())), call, type, operands);
            case CAST ->
                first.type().kind() == type.kind() ? widened(first, type) : apply(Op.CAST, call, type, operands);
            case CASE ->
                apply(
                        Op.CONDITIONAL,
                        call,
                        type,
                        List.of(first, widened(operands.get(1), type), widened(operands.get(2), type)));
            case COALESCE ->
                apply(
                        Op.COALESCE,
                        call,
                        type,
                        operands.stream().map(operand -> widened(operand, type)).toList());
            default -> throw new IllegalArgumentException("the scalar IR has nothing for " + call);
        };
    }

    private static List<Expr> operandsOf(RexCall call) {
        List<Expr> operands = new ArrayList<>();
        // A stream would take ten stack frames for each level of a long chain.
        for (RexNode operand : call.getOperands()) {
            operands.add(value(operand));
        }
        return operands;
    }

    private static Expr apply(Op op, RexCall call, Type type, List<Expr> operands) {
        return new Expr.Apply(op, operands, type, false, ScriptPosition.siteOf(call.getParserPosition()));
    }

    private static Expr nullTest(Op op, RexCall call, Expr value) {
        return apply(op, call, Type.BOOL, List.of(value, Expr.Constant.nullOf(value.type())));
    }

    private static Expr isNaN(Expr value) {
        return new Expr.Apply(Op.NOT_EQUAL, Type.BOOL, value, value);
    }

    /** A literal, or a column of a join that is no longer outer, is not nullable where its user expects that. */
    public static Expr widened(Expr value, Type wanted) {
        if (value.type().nullable() || !value.type().orNull().equals(wanted)) {
            return value;
        }
        return value instanceof Expr.Constant constant ? constant.as(wanted) : new Expr.Apply(Op.CAST, wanted, value);
    }

    private static Expr constant(RexLiteral literal, Type type) {
        if (literal.isNull()) {
            return Expr.Constant.nullOf(type);
        }
        return switch (type.kind()) {
            case BOOL -> Expr.Constant.of(literal.isAlwaysTrue());
            case STRING -> Expr.Constant.of(requireNonNull(literal.getValueAs(String.class)));
            case DOUBLE -> Expr.Constant.of(requireNonNull(literal.getValueAs(Double.class)));
            default -> Expr.Constant.of(type.kind(), requireNonNull(literal.getValueAs(Long.class)));
        };
    }
}
