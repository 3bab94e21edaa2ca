package dev.tarn.planner.sql.translate;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.JoinType;
import dev.tarn.core.type.Kind;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.SortItem;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.grammar.SqlParser.JoinContext;
import dev.tarn.planner.sql.aggregate.AggregateUse;
import dev.tarn.planner.sql.aggregate.WindowUse;
import dev.tarn.planner.sql.standard.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Gives each right row the range of times up to the next one with its keys, and joins on those ranges. */
record AsOfJoin(Context context, Block left, Block right, JoinContext syntax) {
    private static final Map<Op, Op> MIRRORED = Map.of(
            Op.EQUAL, Op.EQUAL,
            Op.LESS, Op.GREATER,
            Op.LESS_OR_EQUAL, Op.GREATER_OR_EQUAL,
            Op.GREATER, Op.LESS,
            Op.GREATER_OR_EQUAL, Op.LESS_OR_EQUAL);

    /** For each comparison of the left time with a right one, that which fails with the next. */
    private static final Map<Op, String> WITH_NEXT =
            Map.of(Op.GREATER_OR_EQUAL, "<", Op.GREATER, "<=", Op.LESS_OR_EQUAL, ">", Op.LESS, ">=");

    private record Comparison(Op op, Expr ofLeft, Expr ofRight) {}

    Block rows(Expr condition, JoinType type) {
        List<Expr> tests = new ArrayList<>(Truth.conjuncts(condition));
        Map<Boolean, List<Comparison>> byKind = tests.stream()
                .filter(test -> !left.has(test))
                .map(this::comparisonOf)
                .collect(Collectors.partitioningBy(comparison -> comparison.op() == Op.EQUAL));
        List<Comparison> inequalities = requireNonNull(byKind.get(false));
        if (inequalities.size() != 1) {
            throw wrongCondition();
        }
        Comparison time = inequalities.get(0);
        boolean looksBack = time.op() == Op.GREATER || time.op() == Op.GREATER_OR_EQUAL;
        Binder binder = context.binder(syntax);
        Expr.Input next = context.statement().newColumn(time.ofRight().type());
        var lead = new WindowUse(
                AggregateUse.of("lead", List.of(time.ofRight()), binder.site()),
                requireNonNull(byKind.get(true)).stream()
                        .map(Comparison::ofRight)
                        .toList(),
                List.of(new SortItem(time.ofRight(), !looksBack, false)),
                WindowUse.Frame.DEFAULT);
        Block ranges = right.windows(Map.of(next, lead));
        tests.add(binder.call(
                "$or",
                binder.call("$is_null", next),
                binder.call(requireNonNull(WITH_NEXT.get(time.op())), time.ofLeft(), next)));
        Kind kind = next.type().kind();
        if (kind.comparesAsInteger()) {
            // This follows from the last test, and lets an index find the range.
            long least =
                    kind.isIntegral() ? kind.least() : kind.width() == Long.BYTES ? Long.MIN_VALUE : Integer.MIN_VALUE;
            long greatest = kind == Kind.ULONG ? -1 : kind.isIntegral() ? kind.greatest() : ~least;
            Expr.Input end = context.statement().newColumn(next.type());
            var farthest = new Expr.Constant(next.type(), false, looksBack ? greatest : least, "");
            ranges = ranges.compute(Map.of(end, new Expr.Apply(Op.COALESCE, next.type(), next, farthest)));
            tests.add(binder.call(looksBack ? "<=" : ">=", time.ofLeft(), end));
        }
        return left.join(ranges, type, tests);
    }

    private Comparison comparisonOf(Expr test) {
        if (test instanceof Expr.Apply apply && MIRRORED.containsKey(apply.op())) {
            if (left.has(apply.operand(0)) && right.has(apply.operand(1))) {
                return new Comparison(apply.op(), apply.operand(0), apply.operand(1));
            }
            if (left.has(apply.operand(1)) && right.has(apply.operand(0))) {
                return new Comparison(requireNonNull(MIRRORED.get(apply.op())), apply.operand(1), apply.operand(0));
            }
        }
        throw wrongCondition();
    }

    private ScriptError wrongCondition() {
        return Context.error(
                syntax.ASOF(),
                "An ASOF join compares its two sides by one inequality, and any equalities.",
                "Write it as in a.id = b.id AND a.t >= b.t.");
    }
}
