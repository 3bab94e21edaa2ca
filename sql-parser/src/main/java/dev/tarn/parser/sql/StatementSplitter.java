package dev.tarn.parser.sql;

import dev.tarn.parser.grammar.SqlLexer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;

/** Cuts what someone is typing at its semicolons, whether or not the statements are right. */
public final class StatementSplitter {
    private StatementSplitter() {}

    /**
     * The statements that a semicolon ends, each with that, and what follows them.
     *
     * @param rest empty if it is only spaces and comments
     * @param openString what a string holds so far, if the text ends inside one
     */
    public record Split(List<String> statements, String rest, Optional<String> openString) {}

    public static Split split(String text) {
        CharStream characters = CharStreams.fromString(text);
        var lexer = new SqlLexer(characters);
        lexer.removeErrorListeners();
        List<String> statements = new ArrayList<>();
        int start = -1;
        int last = characters.size() - 1;
        Optional<String> openString = Optional.empty();
        for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
            if (token.getText().equals(";")) {
                if (start >= 0) {
                    statements.add(characters.getText(Interval.of(start, token.getStopIndex())));
                }
                start = -1;
                continue;
            }
            start = start < 0 ? token.getStartIndex() : start;
            if (isNeverClosed(token, characters)) {
                if (token.getText().equals("'")) {
                    openString = Optional.of(characters
                            .getText(Interval.of(token.getStartIndex(), last))
                            .substring(1));
                }
                break;
            }
        }
        return new Split(statements, start < 0 ? "" : characters.getText(Interval.of(start, last)), openString);
    }

    private static boolean isNeverClosed(Token token, CharStream characters) {
        if (token.getType() != SqlLexer.STRAY) {
            return token.getType() == SqlLexer.OPEN_COMMENT;
        }
        return token.getText().equals("$") ? characters.LA(1) == '$' : "'\"`".contains(token.getText());
    }
}
