package dev.tarn.parser.sql;

import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.ATNConfigSet;
import org.antlr.v4.runtime.atn.ParserATNSimulator;

/**
 * Remembers the farthest token that no look ahead got past. The parser itself falls back on a shorter reading, and so would blame
 * the bracket of {@code sum(1 +)}.
 */
final class Predictor extends ParserATNSimulator {
    private int farthest;

    Predictor(Parser parser) {
        super(
                parser,
                parser.getATN(),
                parser.getInterpreter().decisionToDFA,
                parser.getInterpreter().getSharedContextCache());
    }

    int farthest() {
        return farthest;
    }

    /** The parser calls this before it tries a statement again with errors reported. */
    @Override
    public void reset() {
        farthest = 0;
    }

    @Override
    protected NoViableAltException noViableAlt(
            TokenStream input, ParserRuleContext outer, ATNConfigSet configs, int start) {
        farthest = Math.max(farthest, input.index());
        return super.noViableAlt(input, outer, configs, start);
    }
}
