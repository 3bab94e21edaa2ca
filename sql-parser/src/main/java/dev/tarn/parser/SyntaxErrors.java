package dev.tarn.parser;

import dev.tarn.parser.grammar.UsqlLexer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Restates the parser's first complaint in a script author's terms. */
final class SyntaxErrors extends BaseErrorListener {
    private static final int MOST_ALTERNATIVES = 8;
    private static final Set<String> COMMON_KEYWORDS = Set.of(
            "SELECT FROM WHERE GROUP ORDER BY HAVING AS ON AND OR NOT IN IS JOIN INNER LEFT RIGHT CROSS UNION DISTINCT EXTRACT OUTPUT TO USING DECLARE CASE LIKE BETWEEN OVER DESC"
                    .split(" ", -1));

    private final int firstToken;

    SyntaxErrors(int firstToken) {
        this.firstToken = firstToken;
    }

    @Override
    public void syntaxError(
            Recognizer<?, ?> recognizer,
            Object offending,
            int line,
            int column,
            String message,
            @Nullable RecognitionException cause) {
        var parser = (Parser) recognizer;
        var token = (Token) offending;
        Optional<ScriptError> habit = SqlHabits.behind(token, parser.getTokenStream(), firstToken);
        if (habit.isPresent()) {
            throw habit.get();
        }
        IntervalSet expected = cause == null ? parser.getExpectedTokens() : cause.getExpectedTokens();
        if (token.getType() == Token.EOF) {
            int end = previous(token, parser).getStopIndex() + 1;
            throw new ScriptError(
                    new Span(end, end), "The script ends in the middle of a statement.", fix(token, expected, parser));
        }
        // A keyword in lower case passes for a name, so the parser may stumble only on the token after it.
        for (Token near : List.of(token, previous(token, parser))) {
            String keyword = near.getText().toUpperCase(Locale.ROOT);
            if (near.getText().matches("[a-z]+") && COMMON_KEYWORDS.contains(keyword)) {
                throw new ScriptError(Spans.of(near), problem(near), "Keywords are upper case: write " + keyword + ".");
            }
        }
        throw new ScriptError(Spans.of(token), problem(token), fix(token, expected, parser));
    }

    private static String problem(Token token) {
        return switch (token.getText()) {
            case "\"", "'" -> "This quote is never closed.";
            case "/*" -> "This comment is never closed.";
            case "=", "<>" -> "'" + token.getText() + "' does not compare in U-SQL.";
            default -> "Unexpected '" + token.getText() + "'.";
        };
    }

    private static String fix(Token token, IntervalSet expected, Parser parser) {
        String text = token.getText();

        if (text.equals("\"") || text.equals("'") || text.equals("/*")) {
            return "Close it with " + (text.equals("/*") ? "*/" : text + " on the same line") + ".";
        }
        if ((text.equals("=") || text.equals("<>")) && token.getTokenIndex() > 1) {
            return "Write " + (text.equals("=") ? "==" : "!=") + " to compare, as in C#.";
        }
        if (text.matches("[A-Z]{3,}")
                && (token.getType() == UsqlLexer.RESERVED || expected.contains(UsqlLexer.IDENTIFIER))) {
            return "Words of three or more capitals are reserved. To use this one as a name, write [" + text + "].";
        }
        return "Expected " + alternatives(expected, parser) + ".";
    }

    private static Token previous(Token token, Parser parser) {
        return parser.getTokenStream().get(Math.max(0, token.getTokenIndex() - 1));
    }

    private static String alternatives(IntervalSet expected, Parser parser) {
        if (expected.contains(UsqlLexer.INTEGER)) {
            return "an expression";
        }
        if (expected.contains(parser.getTokenType("'DECLARE'"))) {
            return "a statement, such as DECLARE, OUTPUT or @name = …";
        }
        if (expected.contains(UsqlLexer.IDENTIFIER) && !expected.contains(UsqlLexer.VARIABLE)) {
            return expected.contains(UsqlLexer.TYPE_KEYWORD) ? "a type" : "a name";
        }
        // A forgotten semicolon is the likeliest of many alternatives.
        return expected.toList().stream()
                .sorted(Comparator.comparing(type -> type != parser.getTokenType("';'")))
                .map(type -> describe(type, parser))
                .distinct()
                .limit(MOST_ALTERNATIVES)
                .collect(Collectors.joining(" or "));
    }

    private static String describe(int tokenType, Parser parser) {
        return switch (tokenType) {
            case UsqlLexer.IDENTIFIER, UsqlLexer.QUOTED_IDENTIFIER -> "a name";
            case UsqlLexer.VARIABLE -> "an @variable";
            case UsqlLexer.TYPE_KEYWORD -> "a type";
            default -> parser.getVocabulary().getDisplayName(tokenType);
        };
    }
}
