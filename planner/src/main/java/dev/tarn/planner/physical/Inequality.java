package dev.tarn.planner.physical;

import com.google.common.collect.Lists;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.runtime.DateTime;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * What one of a join's conditions says of the order of two values, each over its own input's columns. The values have one
 * type, and may stand for the real ones less exactly.
 */
record Inequality(Expr left, Expr right, boolean leftIsGreater, boolean strict) {
    private static final int MOST_WEIGHED = 16;
    private static final Set<Op> ORDERS = EnumSet.range(Op.LESS, Op.GREATER_OR_EQUAL);

    /** Those that an index should use. Best are two that hold one value between them, and next two that bound from both sides. */
    static List<Inequality> among(List<Expr> conditions, int leftWidth) {
        List<Inequality> all = conditions.stream()
                .flatMap(condition -> withoutVariable(condition).conjuncts().stream())
                .flatMap(test -> of(test, leftWidth).or(() -> openEnded(test, leftWidth)).stream())
                .limit(MOST_WEIGHED)
                .toList();
        return Lists.cartesianProduct(all, all).stream()
                .filter(pair -> all.indexOf(pair.get(0)) < all.indexOf(pair.get(1)))
                .max(Comparator.comparingInt(pair -> pair.get(0).narrowingWith(pair.get(1))))
                .orElse(all.subList(0, Math.min(1, all.size())))
                .stream()
                .map(best -> new Inequality(
                        guarded(best.left, conditions, 0, leftWidth),
                        guarded(best.right, conditions, leftWidth, Integer.MAX_VALUE),
                        best.leftIsGreater,
                        best.strict))
                .toList();
    }

    /** A value that can fail is null, and so has no partners, where a condition on its own input's columns rules its row out. */
    private static Expr guarded(Expr value, List<Expr> conditions, int firstColumn, int endColumn) {
        List<Expr> guards = conditions.stream()
                .filter(test -> !test.mayFailOrVary()
                        && test.inputs().nextSetBit(0) >= firstColumn
                        && test.inputs().length() <= endColumn)
                .map(test -> test.remap(column -> column - firstColumn))
                .toList();
        Type type = value.type().orNull();
        return guards.isEmpty() || !value.mayFailOrVary()
                ? value
                : new Expr.Apply(
                        Op.CONDITIONAL,
                        type,
                        Expr.allOf(guards),
                        value.type().nullable() ? value : new Expr.Apply(Op.CAST, type, value),
                        Expr.Constant.nullOf(type));
    }

    private int narrowingWith(Inequality other) {
        if (leftIsGreater == other.leftIsGreater) {
            return 0;
        }
        return left.inputs().equals(other.left.inputs()) || right.inputs().equals(other.right.inputs()) ? 2 : 1;
    }

    /** Of {@code end == null || time < end}, as histories have it, in which null stands for the furthest value. */
    private static Optional<Inequality> openEnded(Expr test, int leftWidth) {
        if (!(test instanceof Expr.Apply either)
                || either.op() != Op.OR
                || either.operands().size() != 2) {
            return Optional.empty();
        }
        return Stream.of(0, 1)
                .filter(place -> either.operand(1 - place) instanceof Expr.Apply comparison
                        && comparison.operands().stream().anyMatch(side -> testsForNull(either.operand(place), side)))
                .flatMap(place -> of(either.operand(1 - place), leftWidth).stream())
                .findFirst()
                .flatMap(found -> orFurthest(found.left, found.leftIsGreater)
                        .flatMap(left -> orFurthest(found.right, !found.leftIsGreater)
                                .map(right -> new Inequality(left, right, found.leftIsGreater, false))));
    }

    private static boolean testsForNull(Expr test, Expr value) {
        return test instanceof Expr.Apply equality
                && equality.op() == Op.EQUAL
                && equality.operand(1) instanceof Expr.Constant constant
                && constant.absent()
                && equality.operand(0)
                        .asKey()
                        .withoutPositions()
                        .equals(value.asKey().withoutPositions());
    }

    /** Empty for a kind with values, such as NaN, that no comparison would let through. */
    private static Optional<Expr> orFurthest(Expr value, boolean greatest) {
        Type type = value.type().withNullable(false);
        Kind kind = type.kind();
        if (kind != Kind.DATE_TIME && !kind.comparesAsInteger()) {
            return Optional.empty();
        }
        long bits = kind == Kind.DATE_TIME
                ? DateTimes.pack(greatest ? DateTimes.LAST_TICK : 0, DateTime.UNSPECIFIED)
                : kind.isIntegral()
                        ? (greatest ? kind.greatest() : kind.least())
                        : (greatest ? Long.MAX_VALUE : Long.MIN_VALUE) >> (Long.SIZE - Byte.SIZE * kind.width());
        return Optional.of(
                value.type().nullable()
                        ? new Expr.Apply(
                                Op.COALESCE,
                                type,
                                value,
                                Expr.Constant.of(kind, bits).as(type))
                        : value);
    }

    /** BETWEEN keeps a computed subject in a variable. */
    private static Expr withoutVariable(Expr condition) {
        if (!(condition instanceof Expr.Apply let)
                || let.op() != Op.LET
                || !(let.lastOperand() instanceof Expr.Apply body)) {
            return condition;
        }
        return new Expr.Apply(
                Op.AND,
                Type.BOOL,
                body.conjuncts().stream()
                        .map(test -> test instanceof Expr.Apply comparison
                                ? comparison.withOperands(side -> side.applies(Expr.Apply::declaresVariables)
                                        ? side
                                        : side.rewrite(part -> part.equals(let.operand(0)) ? let.operand(1) : part))
                                : test)
                        .filter(test -> !test.contains(let.operand(0)::equals))
                        .toList());
    }

    private static Optional<Inequality> of(Expr test, int leftWidth) {
        if (!(test instanceof Expr.Apply comparison)
                || !ORDERS.contains(comparison.op())
                || !comparison.operand(0).type().fitsColumn()
                || comparison.applies(Expr.Apply::mayVary)) {
            return Optional.empty();
        }
        boolean firstIsGreater = comparison.op() == Op.GREATER || comparison.op() == Op.GREATER_OR_EQUAL;
        // Two values of varying width can have one rank in the index.
        boolean strict = (comparison.op() == Op.LESS || comparison.op() == Op.GREATER)
                && comparison.operand(0).type().kind().width() > 0;
        for (int left = 0; left < 2; left++) {
            BitSet one = comparison.operand(left).inputs();
            BitSet other = comparison.operand(1 - left).inputs();
            if (!one.isEmpty() && one.length() <= leftWidth && other.nextSetBit(0) >= leftWidth) {
                return Optional.of(new Inequality(
                        fixedWidth(comparison.operand(left)),
                        fixedWidth(comparison.operand(1 - left)).remap(column -> column - leftWidth),
                        firstIsGreater == (left == 0),
                        strict));
            }
        }
        return Optional.empty();
    }

    /** Rounding decimals keeps their order, though it may make two equal. */
    private static Expr fixedWidth(Expr value) {
        return value.type().kind() == Kind.DECIMAL
                ? new Expr.Apply(Op.CAST, Type.DOUBLE.withNullable(value.type().nullable()), value)
                : value.asKey();
    }

    /** One input's half, in a join whose table is built from the input {@code build}. */
    JoinSpec.Bound bound(int input, int build, IntUnaryOperator position) {
        return new JoinSpec.Bound((input == 0 ? left : right).remap(position), leftIsGreater == (build == 0), strict);
    }
}
