package dev.tarn.planner.physical;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns some conditions and the values that follow them into operators, in which an expression that stands several times is
 * worked out once. It becomes a column just before the first place where every row would reach it, so nothing is worked out,
 * or fails, that would not have been.
 */
final class CommonSubexpressions {
    /** Each may take an operator of its own. */
    private static final int MOST_KEPT = 64;

    /** Operations that cost less than keeping their result. */
    private static final Set<Op> CHEAP = EnumSet.range(Op.ADD, Op.CONDITIONAL);

    /** Equal expressions have one, wherever they stand. It is told by its operands' shapes, and so in constant time. */
    private static final class Shape {
        boolean varies;
        boolean costly;
        boolean readsColumn;
        int places;

        @Nullable
        Expr kept;
    }

    private final Map<List<Object>, Shape> shapes = new HashMap<>();
    private final IdentityHashMap<Expr, Shape> shapeOfPart = new IdentityHashMap<>();
    private final List<PlanNode.Operation> operations = new ArrayList<>();
    private final List<Type> schema;
    private final int width;

    /** Values for further columns, which no operator works out yet. */
    private final List<Expr> pending = new ArrayList<>();

    private CommonSubexpressions(List<Type> input) {
        schema = new ArrayList<>(input);
        width = input.size();
    }

    /** Filters and projections. The last gives the values. */
    static List<PlanNode.Operation> operationsFor(List<Type> input, List<Expr> conditions, List<Expr> values) {
        var common = new CommonSubexpressions(input);
        List<Expr> all = Stream.concat(conditions.stream(), values.stream()).toList();
        all.forEach(common::classify);
        all.forEach(common::count);
        for (Expr condition : conditions) {
            common.keepAlwaysReached(condition);
            common.flush();
            common.operations.add(new PlanNode.Filter(common.replaced(condition)));
        }
        values.forEach(common::keepAlwaysReached);
        common.flush();
        common.operations.add(
                new PlanNode.Project(values.stream().map(common::replaced).toList()));
        return common.operations;
    }

    /** Those that are looked into. What has variables is taken whole. */
    private static List<Expr> operandsOf(Expr part) {
        return part instanceof Expr.Apply apply && !apply.declaresVariables() ? apply.operands() : List.of();
    }

    private Shape shapeOf(Expr part) {
        return requireNonNull(shapeOfPart.get(part));
    }

    private Shape classify(Expr part) {
        var shape = new Shape();
        List<Object> key = new ArrayList<>();
        if (part instanceof Expr.Apply apply && !apply.declaresVariables()) {
            key.addAll(List.of(apply.op(), apply.type(), apply.checked(), apply.detail()));
            shape.varies = apply.mayVary();
            shape.costly = isCostly(apply);
            for (Expr operand : apply.operands()) {
                Shape below = classify(operand);
                key.add(below);
                shape.varies |= below.varies;
                shape.costly |= below.costly && below.readsColumn;
                shape.readsColumn |= below.readsColumn;
            }
        } else {
            key.add(part.withoutPositions());
            shape.varies = part.applies(Expr.Apply::mayVary);
            shape.costly = part.applies(CommonSubexpressions::isCostly);
            shape.readsColumn = part.contains(Expr.Input.class::isInstance);
        }
        Shape shared = shapes.computeIfAbsent(key, unused -> shape);
        shapeOfPart.put(part, shared);
        return shared;
    }

    private static boolean isCostly(Expr.Apply apply) {
        return !CHEAP.contains(apply.op()) && apply.op() != Op.KEY && apply.op() != Op.LET;
    }

    /** The compiler of expressions works out one that reads no column once by itself. */
    private boolean canBeKept(Expr part) {
        Shape shape = shapeOf(part);
        return shape.costly && shape.readsColumn && !shape.varies && part.type().fitsColumn();
    }

    /** What stands inside a repeated expression is counted in only one of its places. */
    private void count(Expr part) {
        if (shapeOf(part).places++ == 0 || !canBeKept(part)) {
            for (Expr operand : operandsOf(part)) {
                count(operand);
            }
        }
    }

    private void keepAlwaysReached(Expr part) {
        Shape shape = shapeOf(part);
        if (shape.kept != null || !(part instanceof Expr.Apply apply)) {
            return;
        }
        List<Expr> operands = operandsOf(part);
        for (Expr operand : apply.op().mayStopEarly() ? operands.subList(0, Math.min(1, operands.size())) : operands) {
            keepAlwaysReached(operand);
            if (apply.op() == Op.CONDITIONAL
                    && isTestOfOneText(operand)
                    && !operand.inputs().equals(part.inputs())) {
                keepOnce(operand);
            }
        }
        if (shape.places > 1 && canBeKept(part)) {
            keepOnce(part);
        }
    }

    /** As a column of its own, it is worked out only once for each value in a dictionary. */
    private boolean isTestOfOneText(Expr test) {
        return test instanceof Expr.Apply
                && !shapeOf(test).varies
                && test.inputs().cardinality() == 1
                && test.contains(
                        part -> part instanceof Expr.Input && part.type().kind() == Kind.STRING);
    }

    private void keepOnce(Expr part) {
        Shape shape = shapeOf(part);
        if (shape.kept == null && schema.size() + pending.size() < width + MOST_KEPT) {
            shape.kept = keep(replaced(part));
        }
    }

    /** Returns what reads the value back. */
    private Expr keep(Expr value) {
        if (value.inputs().length() > schema.size()) {
            flush();
        }
        Type type = value.type();
        Expr column = new Expr.Input(schema.size() + pending.size(), type);
        boolean needsStash = type.kind() == Kind.STRING || type.kind().isFloating();
        pending.add(needsStash ? new Expr.Apply(Op.STASH, type, value) : value);
        return needsStash ? new Expr.Apply(Op.UNSTASH, type, column) : column;
    }

    private void flush() {
        if (!pending.isEmpty()) {
            operations.add(new PlanNode.Project(Stream.concat(Plan.columnsOf(schema).stream(), pending.stream())
                    .toList()));
            pending.forEach(value -> schema.add(value.type()));
            pending.clear();
        }
    }

    private Expr replaced(Expr part) {
        Expr kept = shapeOf(part).kept;
        if (kept != null) {
            return kept;
        }
        return operandsOf(part).isEmpty() ? part : ((Expr.Apply) part).withOperands(this::replaced);
    }
}
