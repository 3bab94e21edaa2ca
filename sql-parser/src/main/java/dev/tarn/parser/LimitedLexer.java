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
    private int openAngles;
    private int strays;
    private boolean ended;

    LimitedLexer(CharStream text) {
        super(text);
    }

    @Override
    public Token nextToken() {
        if (ended) {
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
        if (token.getType() == STRAY) {
            strays++;
        } else if (token.getStartIndex() == token.getStopIndex()) {
            countBracket(token);
        }
        countAngle(token);
        ended = strays == MOST_STRAYS || token.getType() == OPEN_COMMENT;
        return token;
    }

    /** Among names and dots alone, a less-than sign may open type arguments, and the parser must look to their end. */
    private void countAngle(Token token) {
        if (token.getText().equals("<")) {
            if (++openAngles > ScriptLimits.TYPE_LEVELS) {
                throw ScriptLimits.exceeded(
                        Spans.of(token), "This type nests more deeply", ScriptLimits.TYPE_LEVELS, "Use a simpler one.");
            }
        } else if (!(token.getType() == IDENTIFIER
                || token.getType() == RESERVED
                || token.getText().equals("SQL")
                || token.getText().equals("."))) {
            openAngles = 0;
        }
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
