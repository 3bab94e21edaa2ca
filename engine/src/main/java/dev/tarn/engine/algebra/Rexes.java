package dev.tarn.engine.algebra;

import static java.util.Objects.requireNonNull;

import dev.tarn.executor.error.Site;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Op;
import dev.tarn.executor.plan.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Carries expressions into Calcite and back. */
public final class Rexes {
    private Rexes() {}

    /** An expression in which input n stands for the call's operand n. */
    private static final class Opaque extends SqlSpecialOperator {
        private final Expr template;

        Opaque(Expr template) {
            super("CSHARP", SqlKind.OTHER_FUNCTION);
            this.template = template;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Opaque opaque && template.equals(opaque.template);
        }

        @Override
        public int hashCode() {
            return template.hashCode();
        }
    }

    public static RexNode toRex(Expr expression, RelOptCluster cluster) {
        RelDataType type = RelTypes.toRel(expression.type(), cluster.getTypeFactory());
        if (expression instanceof Expr.Input input) {
            return new RexInputRef(input.index(), type);
        }
        List<Expr> inputs = new ArrayList<>();
        Map<Expr, Integer> positions = new HashMap<>();
        Expr template = expression.rewrite(part -> {
            if (!(part instanceof Expr.Input)) {
                return part;
            }
            if (positions.putIfAbsent(part, inputs.size()) == null) {
                inputs.add(part);
            }
            return new Expr.Input(requireNonNull(positions.get(part)), part.type());
        });
        return cluster.getRexBuilder().makeCall(type, new Opaque(template), toRexes(inputs, cluster));
    }

    public static List<RexNode> toRexes(List<Expr> expressions, RelOptCluster cluster) {
        return expressions.stream()
                .map(expression -> toRex(expression, cluster))
                .toList();
    }

    /** The operands of the condition's outermost {@code &&} operators, in the order in which they are tested. */
    public static List<Expr> conjuncts(Expr condition) {
        return condition instanceof Expr.Apply apply && apply.op() == Op.AND
                ? apply.operands().stream()
                        .flatMap(operand -> conjuncts(operand).stream())
                        .toList()
                : List.of(condition);
    }

    static RexNode keyEquality(Expr left, Expr right, RelOptCluster cluster) {
        RelDataType bool = RelTypes.toRel(Type.BOOL, cluster.getTypeFactory());
        return cluster.getRexBuilder()
                .makeCall(bool, SqlStdOperatorTable.IS_NOT_DISTINCT_FROM, toRexes(List.of(left, right), cluster));
    }

    public static Expr toExpr(RexNode rex) {
        if (rex instanceof RexInputRef input) {
            return new Expr.Input(input.getIndex(), RelTypes.fromRel(input.getType()));
        }
        var call = (RexCall) rex;
        List<Expr> operands = call.getOperands().stream().map(Rexes::toExpr).toList();
        if (call.getOperator() instanceof Opaque opaque) {
            return opaque.template.rewrite(
                    part -> part instanceof Expr.Input input ? operands.get(input.index()) : part);
        }
        Op op = switch (call.getKind()) {
            case AND -> Op.AND;
            case IS_NOT_DISTINCT_FROM -> Op.EQUAL;
            default -> throw new IllegalArgumentException("not one of Tarn's expressions: " + rex);
        };
        return new Expr.Apply(op, operands, Type.BOOL, false, Site.NONE);
    }

    public static boolean isPinned(RexNode rex) {
        return toExpr(rex).isPinned();
    }

    public static ImmutableBitSet inputs(List<? extends RexNode> rexes) {
        return RelOptUtil.InputFinder.bits(List.<RexNode>copyOf(rexes), null);
    }

    /** Where each column first stands among these. Their own {@code indexOf} would search anew for each. */
    public static IntUnaryOperator placesIn(Iterable<Integer> columns) {
        Map<Integer, Integer> places = new HashMap<>();
        int place = 0;
        for (int column : columns) {
            places.putIfAbsent(column, place++);
        }
        return column -> requireNonNull(places.get(column));
    }

    /** The same expression over columns that have moved. */
    public static RexNode remap(RexNode rex, IntUnaryOperator newIndex) {
        return rex.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef input) {
                return new RexInputRef(newIndex.applyAsInt(input.getIndex()), input.getType());
            }
        });
    }
}
