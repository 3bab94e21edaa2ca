package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.JoinType;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.JoinContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.csharp.Suggestions;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.tree.ParseTree;

/** What a join's pairs must satisfy, and the names that it leaves. */
record JoinCondition(Expr test, List<Scope.Entry> entries) {
    static JoinCondition on(ExpressionContext syntax, Scope both) {
        return new JoinCondition(
                both.pending().allowedIn("a join's condition", false, new Expressions(both).condition(syntax), syntax),
                both.source().entries());
    }

    /** For USING or NATURAL. Each pair of columns becomes one, in the left one's place. */
    static JoinCondition using(JoinContext syntax, Source left, Source right, JoinType type, Context context) {
        List<String> names = syntax.columnNames() != null
                ? SqlText.names(syntax.columnNames().label())
                : commonNames(syntax, left, right);
        List<Scope.Entry> entries = new ArrayList<>(left.entries());
        entries.addAll(right.entries());
        Binder binder = context.binder(syntax);
        List<Expr> tests = new ArrayList<>();
        for (String name : names) {
            Scope.Entry first = columnOf(left, "left", name, syntax, context);
            Scope.Entry second = columnOf(right, "right", name, syntax, context);
            int place = entries.indexOf(first);
            if (place < 0) {
                continue;
            }
            String comparison = syntax.ASOF() != null && tests.size() == names.size() - 1 ? ">=" : "=";
            tests.add(context.at(syntax, unused -> binder.call(comparison, first.value(), second.value())));
            Expr merged = type == JoinType.FULL
                    ? context.at(syntax, unused -> binder.call("coalesce", first.value(), second.value()))
                    : type == JoinType.RIGHT ? second.value() : first.value();
            entries.replaceAll(entry ->
                    entry.equals(first) || entry.equals(second) ? entry.reaching(Scope.Reach.QUALIFIED) : entry);
            entries.add(place, new Scope.Entry("", first.name(), merged, Scope.Reach.EVERYWHERE));
        }
        return new JoinCondition(binder.call("$and", tests.toArray(Expr[]::new)), entries);
    }

    private static List<String> commonNames(JoinContext syntax, Source left, Source right) {
        List<String> common = left.shown().stream()
                .map(Scope.Entry::name)
                .filter(name ->
                        right.shown().stream().anyMatch(entry -> entry.name().equalsIgnoreCase(name)))
                .toList();
        if (common.isEmpty()) {
            throw Context.error(
                    syntax.NATURAL(), "These tables have no column's name in common.", "Use ON, or a CROSS JOIN.");
        }
        return common;
    }

    private static Scope.Entry columnOf(Source side, String which, String name, JoinContext syntax, Context context) {
        var scope = new Scope(context, side);
        ParseTree place = syntax.columnNames() != null ? syntax.columnNames() : syntax.NATURAL();
        return scope.column("", name, place)
                .orElseThrow(() -> Context.error(
                        place,
                        "The " + which + " side has no column '" + name + "'.",
                        Suggestions.instead(name, scope.knownNames())));
    }
}
