package dev.tarn.parser;

import dev.tarn.parser.grammar.UsqlParser;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** Refuses trees that are too deep for the recursion of all that follows, down to the workers. */
final class LimitedParser extends UsqlParser {
    private static final int TOKENS_BETWEEN_CHECKS = 4096;
    private static final int MOST_RULES_PER_LEVEL = 4;

    private record Pending(ParserRuleContext rule, int level) {}

    LimitedParser(CharStream text) {
        super(new CommonTokenStream(new LimitedLexer(text)));
        setTrimParseTree(true);
    }

    /** Bounds the parser's own recursion, which {@link #checkDepth} would come too late for. */
    @Override
    public Token consume() {
        Token token = super.consume();
        if (token.getTokenIndex() % TOKENS_BETWEEN_CHECKS == 0
                && getContext().depth() > MOST_RULES_PER_LEVEL * ScriptLimits.LEVELS) {
            throw tooDeep(token);
        }
        return token;
    }

    /** Drops the rules that only lead from an expression to its one operand. They would be most of a long list's memory. */
    @Override
    public void exitRule() {
        if (getContext() instanceof ConditionalContext expression && expression.getChildCount() == 1) {
            ParserRuleContext inner = expression;
            while (!(inner instanceof PostfixContext)
                    && inner.getChildCount() == 1
                    && inner.getChild(0) instanceof ParserRuleContext only) {
                inner = only;
            }
            if (!inner.equals(expression)) {
                inner.setParent(expression);
                expression.children.set(0, inner);
            }
        }
        super.exitRule();
    }

    static void checkDepth(ParserRuleContext tree) {
        Deque<Pending> pending = new ArrayDeque<>(List.of(new Pending(tree, 0)));
        while (!pending.isEmpty()) {
            Pending next = pending.pop();
            int level = next.level() + levelsOf(next.rule());
            if (level > ScriptLimits.LEVELS) {
                throw tooDeep(next.rule().getStart());
            }
            for (int index = 0; index < next.rule().getChildCount(); index++) {
                if (next.rule().getChild(index) instanceof ParserRuleContext child) {
                    pending.push(new Pending(child, level));
                }
            }
        }
    }

    /** The lists that are counted in full become chains in the syntax tree. */
    private static int levelsOf(ParserRuleContext rule) {
        if (rule instanceof CaseOfContext || rule instanceof PostfixContext || rule instanceof QueryBodyContext) {
            return rule.getChildCount() - 1;
        }
        return rule.getChildCount() < 2 || Junctions.continuesParent(rule) ? 0 : 1;
    }

    private static ScriptError tooDeep(Token token) {
        return ScriptLimits.exceeded(
                Spans.of(token),
                "This statement has more levels",
                ScriptLimits.LEVELS,
                "Each operator, WHEN, UNION or JOIN of a chain adds one. Split the longest over several statements.");
    }
}
