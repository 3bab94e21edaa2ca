package dev.tarn.parser;

import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;

public final class Spans {
    private Spans() {}

    public static Span of(Token token) {
        return new Span(token.getStartIndex(), token.getStopIndex() + 1);
    }

    public static Span of(ParseTree tree) {
        return tree instanceof TerminalNode terminal ? of(terminal.getSymbol()) : of((ParserRuleContext) tree);
    }

    public static Span of(ParserRuleContext rule) {
        return of(rule.getStart()).to(of(rule.getStop()));
    }
}
