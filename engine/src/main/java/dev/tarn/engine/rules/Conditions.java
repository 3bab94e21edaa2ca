package dev.tarn.engine.rules;

import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.JobMoment;
import dev.tarn.executor.plan.Op;
import dev.tarn.executor.plan.Type;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Derives conditions that are weaker than a filter's, and that can be tested before its rows are at hand. */
record Conditions(JobMoment moment) {
    static final Expr ALWAYS = Expr.Constant.of(true);

    /** What the condition implies if only those of its ANDed and ORed parts that {@code usable} gives can be tested. */
    static Expr implied(Expr condition, Function<Expr, Optional<Expr>> usable) {
        if (!(condition instanceof Expr.Apply apply) || (apply.op() != Op.AND && apply.op() != Op.OR)) {
            return usable.apply(condition).orElse(ALWAYS);
        }
        List<Expr> parts =
                apply.operands().stream().map(part -> implied(part, usable)).toList();
        return apply.op() == Op.OR ? factored(parts) : allOf(parts.stream());
    }

    /** {@code a AND x OR b AND x} as {@code x AND (a OR b)}, whose parts can be tested one after another. */
    private static Expr factored(List<Expr> alternatives) {
        List<List<Expr>> lists = alternatives.stream()
                .map(either -> either.conjuncts().stream()
                        .map(test -> test.isPinned() ? test : test.anywhere())
                        .toList())
                .toList();
        Set<Expr> common = new LinkedHashSet<>(lists.get(0));
        common.removeIf(test -> test.isPinned() || test.equals(ALWAYS));
        lists.forEach(tests -> common.retainAll(new HashSet<>(tests)));
        Expr rest = anyOf(lists.stream()
                .map(tests -> allOf(tests.stream().filter(test -> !common.contains(test))))
                .toList());
        return allOf(Stream.concat(common.stream(), Stream.of(rest)));
    }

    private static Expr allOf(Stream<Expr> conditions) {
        return join(Op.AND, conditions.filter(part -> !part.equals(ALWAYS)).toList());
    }

    static Expr anyOf(List<Expr> conditions) {
        return conditions.contains(ALWAYS) ? ALWAYS : join(Op.OR, conditions);
    }

    private static Expr join(Op op, List<Expr> conditions) {
        List<Expr> parts = conditions.stream().distinct().toList();
        return parts.isEmpty() ? ALWAYS : parts.size() == 1 ? parts.get(0) : new Expr.Apply(op, Type.BOOL, parts);
    }

    /** Works out the parts that read no column, such as {@code @day.AddDays(-30)}. One that fails stays as it is. */
    Expr folded(Expr expression) {
        if (!(expression instanceof Expr.Apply apply)) {
            return expression;
        }
        if (!apply.type().fitsColumn() || !apply.isConstant()) {
            return apply.contains(Expr.Local.class::isInstance) ? apply : apply.withOperands(this::folded);
        }
        return ExpressionCompiler.tryEvaluate(apply, moment)
                .map(Expr.class::cast)
                .orElse(apply);
    }
}
