package dev.tarn.planner.algebra;

import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.SqlLibrary;
import dev.tarn.core.type.Kind;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Questions about Calcite's expressions. */
public final class Rexes {
    private Rexes() {}

    /** Whether it may be worked out for other rows than the script says: it does not vary, and no C# in it can fail. */
    public static boolean isTotal(RexNode rex) {
        return !contains(
                rex,
                part -> part instanceof RexCall call
                        && call.getOperator() instanceof ScalarOperator operator
                        && (operator.mayFail() || !operator.isDeterministic()));
    }

    /** Whether it can fail at all. One of SQL's functions that can is {@link #isTotal total} all the same. */
    public static boolean mayThrow(RexNode rex) {
        return contains(
                rex,
                part -> part instanceof RexCall call
                        && call.getOperator() instanceof ScalarOperator operator
                        && operator.template().applies(Expr.Apply::mayThrow));
    }

    /** Whether it is total and cannot fail at all, so that it needs no guard. */
    public static boolean isHarmless(RexNode rex) {
        return isTotal(rex) && !mayThrow(rex);
    }

    public static boolean isConstant(RexNode rex) {
        return !contains(
                rex,
                part -> part instanceof RexInputRef
                        || (part instanceof RexCall call && !call.getOperator().isDeterministic()));
    }

    public static boolean contains(RexNode rex, Predicate<RexNode> test) {
        if (test.test(rex)) {
            return true;
        }
        for (RexNode operand : operandsOf(rex)) {
            if (contains(operand, test)) {
                return true;
            }
        }
        return false;
    }

    public static List<RexNode> operandsOf(RexNode rex) {
        return rex instanceof RexCall call ? call.getOperands() : List.of();
    }

    /** Whether it looks only at what its operands' values equal, and not at a decimal's scale or a timestamp's kind. */
    public static boolean isComparison(RexNode rex) {
        return rex.isA(SqlKind.BINARY_COMPARISON)
                || rex.isA(SqlKind.IS_NULL)
                || rex.isA(SqlKind.IS_NOT_NULL)
                || TarnOperators.isCall(rex, TarnOperators.IN);
    }

    /** The simplest expression of the same kind that always equals this one. */
    public static RexNode plainest(RexNode value) {
        boolean equalsOperand = TarnOperators.isCall(value, TarnOperators.KEY)
                || TarnOperators.isCall(value, TarnOperators.REPRESENTATIVE)
                || (value.isA(SqlKind.CAST)
                        && RelTypes.kindOf(value)
                                == RelTypes.kindOf(operandsOf(value).get(0)));
        if (equalsOperand) {
            return plainest(operandsOf(value).get(0));
        }
        if (!isProperty(value)) {
            return value;
        }
        RexNode owner = operandsOf(value).get(0);
        return plainest(owner).getType().equals(owner.getType())
                ? ((RexCall) value).clone(value.getType(), List.of(plainest(owner)))
                : value;
    }

    /** Whether it is a part of its one operand that is equal for equal operands, as a date's month is. */
    private static boolean isProperty(RexNode value) {
        return value instanceof RexCall call
                && call.getOperands().size() == 1
                && call.getOperator() instanceof ScalarOperator operator
                && operator.keepsEquality();
    }

    public static boolean isPropertyOfColumn(RexNode value) {
        return isProperty(value)
                && (operandsOf(value).get(0) instanceof RexInputRef
                        || isPropertyOfColumn(operandsOf(value).get(0)));
    }

    /** Whether no two numbers of the second kind become one in the first. */
    public static boolean holdsExactly(Kind wider, Kind kind) {
        return wider.covers(kind) && (!wider.isFloating() || (wider == Kind.DOUBLE && kind.width() == Integer.BYTES));
    }

    /** The column whose values the expression always equals, if need be in a wider type. */
    public static Optional<RexInputRef> columnOf(RexNode value) {
        RexNode plain = plainest(value);
        if (!plain.isA(SqlKind.CAST)) {
            return plain instanceof RexInputRef column ? Optional.of(column) : Optional.empty();
        }
        RexNode operand = operandsOf(plain).get(0);
        return holdsExactly(RelTypes.kindOf(plain), RelTypes.kindOf(operand)) ? columnOf(operand) : Optional.empty();
    }

    /** The place, from 0, of the field that it takes from its one operand, if that is a struct. */
    public static OptionalInt fieldTakenBy(RexNode rex) {
        return rex instanceof RexCall call
                        && call.getOperands().size() == 1
                        && call.getOperator() instanceof ScalarOperator operator
                        && operator.template() instanceof Expr.Apply apply
                        && apply.detail() instanceof Detail.Function kernel
                        && SqlLibrary.find(kernel).traits().takesPart()
                        && apply.operand(0) instanceof Expr.Input struct
                        && struct.type().kind() == Kind.RECORD
                        && apply.operand(1) instanceof Expr.Constant place
                ? OptionalInt.of((int) place.bits() - 1)
                : OptionalInt.empty();
    }

    public static ImmutableBitSet inputs(RexNode rex) {
        return RelOptUtil.InputFinder.bits(rex);
    }

    public static ImmutableBitSet inputs(List<? extends RexNode> rexes) {
        return RelOptUtil.InputFinder.bits(List.<RexNode>copyOf(rexes), null);
    }

    /** The same expression over columns that have moved. */
    public static RexNode remap(RexNode rex, IntUnaryOperator newIndex) {
        return substitute(rex, input -> new RexInputRef(newIndex.applyAsInt(input.getIndex()), input.getType()));
    }

    public static List<RexNode> remap(List<RexNode> rexes, IntUnaryOperator newIndex) {
        return rexes.stream().map(rex -> remap(rex, newIndex)).toList();
    }

    public static RexNode substitute(RexNode rex, Function<RexInputRef, RexNode> valueOf) {
        return rex.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef input) {
                return valueOf.apply(input);
            }
        });
    }
}
