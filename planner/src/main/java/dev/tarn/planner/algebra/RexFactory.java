package dev.tarn.planner.algebra;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.NlsString;

/** Makes Calcite's expressions from the typed ones that a binder gives. It simplifies nothing, and never changes their order. */
public final class RexFactory extends RexBuilder {
    private final RelTypes types;

    RexFactory(RelTypes types) {
        super(types);
        this.types = types;
    }

    public RelTypes types() {
        return types;
    }

    public static RexFactory of(RelNode rel) {
        return (RexFactory) rel.getCluster().getRexBuilder();
    }

    /** Of exactly the expression's type. */
    public RexNode value(Expr expression) {
        return convert(translate(expression), types.toRel(expression.type()));
    }

    public List<RexNode> values(List<Expr> expressions) {
        return expressions.stream().map(this::value).toList();
    }

    /** A cast that cannot fail, if the value has another type. */
    public RexNode convert(RexNode value, RelDataType type) {
        return value.getType().equals(type) ? value : makeCall(type, SqlStdOperatorTable.CAST, List.of(value));
    }

    /** To a numeric kind that covers the value's own. */
    public RexNode widen(RexNode value, Kind kind) {
        return RelTypes.kindOf(value) == kind
                ? value
                : convert(
                        value,
                        types.toRel(Type.of(kind).withNullable(value.getType().isNullable())));
    }

    /** As in SQL, it is null if an operand is, unless the operator is one that tests for that. */
    public RexNode comparison(SqlParserPos position, SqlOperator operator, List<RexNode> operands) {
        boolean nullable = Strong.policy(operator) == Strong.Policy.ANY
                && operands.stream().anyMatch(operand -> operand.getType().isNullable());
        return makeCall(position, bool(nullable), operator, operands);
    }

    RelDataType bool(boolean nullable) {
        return types.toRel(Type.BOOL.withNullable(nullable));
    }

    /** A literal is never nullable unless it is null. Calcite has none for a value with a scale or a kind of its own. */
    public RexNode constant(Expr.Constant constant) {
        Kind kind = constant.type().kind();
        if (constant.absent()) {
            return makeLiteral(null, types.toRel(constant.type()), SqlTypeName.NULL);
        }
        RelDataType type = types.createTypeWithNullability(types.toRel(constant.type()), false);
        if (kind == Kind.BOOL) {
            return makeLiteral(constant.bits() != 0);
        }
        if (kind.isIntegral() && kind != Kind.CHAR && kind != Kind.ULONG) {
            return makeLiteral(BigDecimal.valueOf(constant.bits()), type, SqlTypeName.DECIMAL);
        }
        if (kind == Kind.DOUBLE) {
            return makeLiteral(Double.longBitsToDouble(constant.bits()), type, SqlTypeName.DOUBLE);
        }
        if (kind == Kind.STRING && UTF_8.newEncoder().canEncode(constant.text())) {
            return makeLiteral(new NlsString(constant.text(), null, null), type, SqlTypeName.CHAR);
        }
        return makeCall(type, new ScalarOperator(constant.as(constant.type().withNullable(false))), List.of());
    }

    private RexNode translate(Expr expression) {
        if (expression instanceof Expr.Input input) {
            return new RexInputRef(input.index(), types.toRel(input.type()));
        }
        if (expression instanceof Expr.Constant constant) {
            return constant(constant);
        }
        var apply = (Expr.Apply) expression;
        boolean isPlain = apply.type().fitsColumn()
                && apply.operands().stream().allMatch(operand -> operand.type().fitsColumn());
        return !isPlain
                ? foreign(apply)
                : switch (apply.op()) {
                    case AND -> junction(SqlStdOperatorTable.AND, apply);
                    case OR -> junction(SqlStdOperatorTable.OR, apply);
                    case NOT -> call(SqlStdOperatorTable.NOT, apply);
                    case CONDITIONAL -> call(SqlStdOperatorTable.CASE, apply);
                    case COALESCE -> call(SqlStdOperatorTable.COALESCE, apply);
                    case KEY -> call(TarnOperators.KEY, apply);
                    case CAST -> isWidening(apply) ? call(SqlStdOperatorTable.CAST, apply) : foreign(apply);
                    case EQUAL, NOT_EQUAL -> equality(apply);
                    case LESS -> twoValued(SqlStdOperatorTable.LESS_THAN, apply);
                    case LESS_OR_EQUAL -> twoValued(SqlStdOperatorTable.LESS_THAN_OR_EQUAL, apply);
                    case GREATER -> twoValued(SqlStdOperatorTable.GREATER_THAN, apply);
                    case GREATER_OR_EQUAL -> twoValued(SqlStdOperatorTable.GREATER_THAN_OR_EQUAL, apply);
                    case IN -> twoValued(TarnOperators.IN, apply);
                    default -> foreign(apply);
                };
    }

    private static boolean isWidening(Expr.Apply cast) {
        Type from = cast.operand(0).type();
        Kind to = cast.type().kind();
        return !cast.mayThrow()
                && (from.orNull().equals(cast.type().orNull())
                        || (to.isNumeric() && from.kind().isNumeric() && to.covers(from.kind())));
    }

    private List<RexNode> operandsOf(Expr.Apply apply) {
        List<RexNode> operands = new ArrayList<>();
        // A stream would take ten stack frames for each level of a long chain.
        for (Expr operand : apply.operands()) {
            operands.add(translate(operand));
        }
        return operands;
    }

    private RexNode call(SqlOperator operator, Expr.Apply apply) {
        return makeCall(new ScriptPosition(apply.site()), types.toRel(apply.type()), operator, operandsOf(apply));
    }

    private RexNode junction(SqlOperator operator, Expr.Apply apply) {
        return apply.operands().size() == 1
                ? translate(apply.operand(0))
                : makeCall(bool(apply.type().nullable()), operator, RexUtil.flatten(operandsOf(apply), operator));
    }

    /** In a comparison that cannot be null, null equals null and nothing else. */
    private RexNode equality(Expr.Apply apply) {
        boolean equal = apply.op() == Op.EQUAL;
        var position = new ScriptPosition(apply.site());
        List<RexNode> operands = operandsOf(apply);
        boolean nullsMatch = !apply.type().nullable();
        if (nullsMatch
                && RexUtil.isNull(operands.get(1))
                && operands.get(0).getType().isNullable()) {
            return comparison(
                    position,
                    equal ? SqlStdOperatorTable.IS_NULL : SqlStdOperatorTable.IS_NOT_NULL,
                    operands.subList(0, 1));
        }
        if (nullsMatch
                && operands.stream().anyMatch(operand -> operand.getType().isNullable())) {
            return comparison(
                    position,
                    equal ? SqlStdOperatorTable.IS_NOT_DISTINCT_FROM : SqlStdOperatorTable.IS_DISTINCT_FROM,
                    operands);
        }
        return comparison(position, equal ? SqlStdOperatorTable.EQUALS : SqlStdOperatorTable.NOT_EQUALS, operands);
    }

    /** One that cannot be null is false for a null. */
    private RexNode twoValued(SqlOperator operator, Expr.Apply apply) {
        RexNode test = comparison(new ScriptPosition(apply.site()), operator, operandsOf(apply));
        return test.getType().isNullable() && !apply.type().nullable()
                ? makeCall(bool(false), SqlStdOperatorTable.IS_TRUE, List.of(test))
                : test;
    }

    /** Constants stay in the operator, since they may decide whether it can fail. So does all that has variables. */
    private RexNode foreign(Expr.Apply apply) {
        List<RexNode> operands = new ArrayList<>();
        UnaryOperator<Expr> toOperand = part -> {
            operands.add(translate(part));
            return new Expr.Input(operands.size() - 1, part.type());
        };
        Expr template = apply.declaresVariables()
                ? apply.rewrite(part -> part instanceof Expr.Input ? toOperand.apply(part) : part)
                : apply.withOperands(part -> part instanceof Expr.Constant ? part : toOperand.apply(part));
        return makeCall(types.toRel(apply.type()), new ScalarOperator(template), operands);
    }
}
