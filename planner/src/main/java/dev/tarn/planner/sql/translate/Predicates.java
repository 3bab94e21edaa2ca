package dev.tarn.planner.sql.translate;

import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.grammar.SqlBaseVisitor;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.parser.grammar.SqlParser.BetweenContext;
import dev.tarn.parser.grammar.SqlParser.ComparisonContext;
import dev.tarn.parser.grammar.SqlParser.DistinctionContext;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.InListContext;
import dev.tarn.parser.grammar.SqlParser.InQueryContext;
import dev.tarn.parser.grammar.SqlParser.JunctionContext;
import dev.tarn.parser.grammar.SqlParser.LikeContext;
import dev.tarn.parser.grammar.SqlParser.LikeSeveralContext;
import dev.tarn.parser.grammar.SqlParser.NotContext;
import dev.tarn.parser.grammar.SqlParser.ParenthesizedContext;
import dev.tarn.parser.grammar.SqlParser.QuantifiedContext;
import dev.tarn.parser.grammar.SqlParser.SimpleContext;
import dev.tarn.parser.grammar.SqlParser.TestContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Types the comparisons, the tests and the connectives. */
final class Predicates extends SqlBaseVisitor<Argument> {
    private final Expressions expressions;

    Predicates(Expressions expressions) {
        this.expressions = expressions;
    }

    private Argument negated(@Nullable TerminalNode not, ParseTree place, Argument test) {
        return not == null ? test : expressions.call(place, "$not", test);
    }

    @Override
    public Argument visitBetween(BetweenContext syntax) {
        return negated(
                syntax.NOT(),
                syntax,
                expressions.call(
                        syntax,
                        "$between",
                        expressions.visit(syntax.expression()),
                        expressions.visit(syntax.operand(0)),
                        expressions.visit(syntax.operand(1))));
    }

    @Override
    public Argument visitInQuery(InQueryContext syntax) {
        return negated(
                syntax.NOT(),
                syntax,
                new Subqueries(expressions).any(syntax.expression(), "=", false, syntax.query(), syntax));
    }

    @Override
    public Argument visitInList(InListContext syntax) {
        Argument value = expressions.visit(syntax.expression());
        if (!(syntax.operand().getChild(0) instanceof ParenthesizedContext list)
                || !(syntax.operand() instanceof SimpleContext)) {
            return negated(
                    syntax.NOT(),
                    syntax,
                    expressions.call(syntax, "contains", expressions.visit(syntax.operand()), value));
        }
        List<Argument> operands = new ArrayList<>(List.of(value));
        operands.addAll(expressions.all(list.expressions().expression()));
        return negated(syntax.NOT(), syntax, expressions.call(syntax, "$in", operands));
    }

    @Override
    public Argument visitLike(LikeContext syntax) {
        List<Argument> operands = new ArrayList<>(List.of(expressions.visit(syntax.expression())));
        operands.addAll(expressions.all(syntax.operand()));
        return negated(
                syntax.NOT(),
                syntax,
                expressions.call(syntax, Operators.functionOf(syntax.operator.getText()), operands));
    }

    @Override
    public Argument visitQuantified(QuantifiedContext syntax) {
        // All rows pass a test if none fails it.
        boolean isAll = syntax.ALL() != null;
        ParseTree rows = syntax.query() != null ? syntax.query() : syntax.expression(1);
        return negated(
                syntax.ALL(),
                syntax,
                new Subqueries(expressions)
                        .any(
                                syntax.expression(0),
                                Operators.functionOf(syntax.comparator().getText()),
                                isAll,
                                rows,
                                syntax));
    }

    @Override
    public Argument visitComparison(ComparisonContext syntax) {
        return expressions.call(
                syntax, Operators.functionOf(syntax.comparator().getText()), expressions.all(syntax.expression()));
    }

    @Override
    public Argument visitDistinction(DistinctionContext syntax) {
        return expressions.call(
                syntax,
                syntax.NOT() == null ? "$is_distinct" : "$is_not_distinct",
                expressions.all(syntax.expression()));
    }

    @Override
    public Argument visitLikeSeveral(LikeSeveralContext syntax) {
        Argument text = expressions.visit(syntax.expression());
        String function = Operators.functionOf(syntax.operator.getText());
        return expressions.call(
                syntax,
                syntax.ALL() != null ? "$and" : "$or",
                expressions.all(syntax.expressions().expression()).stream()
                        .map(pattern ->
                                negated(syntax.NOT(), syntax, expressions.call(syntax, function, text, pattern)))
                        .toList());
    }

    @Override
    public Argument visitTest(TestContext syntax) {
        Argument value = expressions.visit(syntax.expression());
        return switch (syntax.value.getType()) {
            case SqlParser.TRUE -> negated(syntax.NOT(), syntax, expressions.call(syntax, "$is_true", value));
            case SqlParser.FALSE -> negated(syntax.NOT(), syntax, expressions.call(syntax, "$is_false", value));
            default ->
                expressions.call(
                        syntax, syntax.NOT() != null || syntax.NOTNULL() != null ? "$is_not_null" : "$is_null", value);
        };
    }

    @Override
    public Argument visitNot(NotContext syntax) {
        return expressions.call(syntax, "$not", Argument.of(expressions.condition(syntax.expression())));
    }

    @Override
    public Argument visitJunction(JunctionContext syntax) {
        return expressions.call(
                syntax,
                syntax.AND() != null ? "$and" : "$or",
                partsOf(syntax).stream()
                        .map(part -> Argument.of(expressions.condition(part)))
                        .toList());
    }

    /** A long chain is taken whole, which spares the stack. */
    static List<ExpressionContext> partsOf(JunctionContext syntax) {
        var parts = new ArrayDeque<ExpressionContext>();
        ExpressionContext rest = syntax;
        while (rest instanceof JunctionContext link && link.operator.getType() == syntax.operator.getType()) {
            parts.addFirst(link.expression(1));
            rest = link.expression(0);
        }
        parts.addFirst(rest);
        return List.copyOf(parts);
    }
}
