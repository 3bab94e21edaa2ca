package dev.tarn.parser;

import dev.tarn.parser.grammar.UsqlLexer;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.Token;

/** Throws a {@link ScriptError} at the token that passes a limit. */
final class LimitedLexer extends UsqlLexer {
    /** Each is a mistake, and may have cost a search to the script's end for what would close it. */
    private static final int MOST_STRAYS = 100;

    private int tokens;
    private int openBrackets;
    private int strays;

    LimitedLexer(CharStream text) {
        super(text);
    }

    @Override
    public Token nextToken() {
        if (strays == MOST_STRAYS) {
            return emitEOF();
        }
        Token token = super.nextToken();
        if (token.getType() != EOF && ++tokens > ScriptLimits.TOKENS) {
            throw ScriptLimits.exceeded(
                    Spans.of(token),
                    "The script has more tokens",
                    ScriptLimits.TOKENS,
                    "Move its lists of values to files, and join with those.");
        }
        if ((token.getType() == INTEGER || token.getType() == REAL)
                && token.getText().length() > ScriptLimits.NUMBER_CHARACTERS) {
            throw ScriptLimits.exceeded(
                    Spans.of(token),
                    "This number has more digits",
                    ScriptLimits.NUMBER_CHARACTERS,
                    "Put it in quotes.");
        }
        if (token.getType() == STRAY || token.getType() == OPEN_COMMENT) {
            strays++;
        } else if (token.getStartIndex() == token.getStopIndex()) {
            countBracket(token);
        }
        return token;
    }

    private void countBracket(Token token) {
        if (")]}".contains(token.getText())) {
            openBrackets = Math.max(0, openBrackets - 1);
        } else if ("([{".contains(token.getText()) && ++openBrackets > ScriptLimits.BRACKETS) {
            throw ScriptLimits.exceeded(
                    Spans.of(token),
                    "Brackets nest more deeply",
                    ScriptLimits.BRACKETS,
                    "Leave out those that are not needed, or split the statement into several.");
        }
    }
}
