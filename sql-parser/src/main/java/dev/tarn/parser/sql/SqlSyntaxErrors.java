package dev.tarn.parser.sql;

import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlLexer;
import dev.tarn.parser.grammar.SqlParser;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Restates the parser's first complaint about a statement in its author's terms. */
final class SqlSyntaxErrors extends BaseErrorListener {
    private static final int MOST_ALTERNATIVES = 5;

    /** What Tarn lacks, by the words near which the parser stops. */
    private static final Map<String, String> LACKING = Map.ofEntries(
            Map.entry("BUCKET", "samples by bucket"),
            Map.entry("EXPORT_STATE", "EXPORT_STATE"),
            Map.entry("USING KEY", "USING KEY"),
            Map.entry("NEAREST", "NEAREST joins"),
            Map.entry("MATCH_CONDITION", "MATCH_CONDITION"),
            Map.entry("MATCH_RECOGNIZE", "MATCH_RECOGNIZE"),
            Map.entry("UNION (", "the type UNION"),
            Map.entry("PERCENT", "a LIMIT in percent"),
            Map.entry("LIMIT n %", "a LIMIT in percent"),
            Map.entry("TIES", "FETCH … WITH TIES"),
            Map.entry("RETURNING", "RETURNING"),
            Map.entry("CONFLICT", "ON CONFLICT"),
            Map.entry("PRIMARY", "PRIMARY KEY"),
            Map.entry("DEFAULT", "DEFAULT"),
            Map.entry("UNIQUE", "UNIQUE"),
            Map.entry("REFERENCES", "REFERENCES"));

    private final int firstToken;

    SqlSyntaxErrors(int firstToken) {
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
        TokenStream tokens = parser.getTokenStream();
        Token token = blamed((Token) offending, parser);
        OtherStatements.refuse(tokens, firstToken);
        Token previous = tokens.get(Math.max(firstToken, token.getTokenIndex() - 1));
        refuseUnclosed(tokens, token);
        refuseLacking(tokens, token);
        // After a look ahead, what the parser expects is for the token at which that began.
        IntervalSet expected =
                !token.equals(cause instanceof NoViableAltException ahead ? ahead.getStartToken() : offending)
                        ? new IntervalSet()
                        : cause == null ? parser.getExpectedTokens() : cause.getExpectedTokens();
        if (token.getType() == Token.EOF || token.getText().equals(";")) {
            int end = previous.getStopIndex() + 1;
            throw new ScriptError(
                    new Span(end, end), "The statement ends too early.", fix(token, previous, expected, parser));
        }
        throw new ScriptError(
                Spans.of(token), "Unexpected '" + token.getText() + "'.", fix(token, previous, expected, parser));
    }

    /** The parser takes {@code max(end)} for a name and the options of a COPY, and so stops at the bracket. */
    private static Token blamed(Token offending, Parser parser) {
        TokenStream tokens = parser.getTokenStream();
        int at = Math.max(offending.getTokenIndex(), ((Predictor) parser.getInterpreter()).farthest());
        boolean isCall = at > 0
                && tokens.get(at).getText().equals("(")
                && tokens.get(at - 1).getType() == SqlLexer.IDENTIFIER;
        return tokens.get(isCall && isKeyword(tokens.get(at + 1)) ? at + 1 : at);
    }

    private static boolean isKeyword(Token token) {
        return SqlScriptParser.keywords().contains(token.getText().toUpperCase(Locale.ROOT));
    }

    private void refuseLacking(TokenStream tokens, Token token) {
        IntFunction<String> word = offset -> {
            int index = token.getTokenIndex() + offset;
            return index < firstToken || index >= tokens.size()
                    ? ""
                    : tokens.get(index).getText().toUpperCase(Locale.ROOT);
        };
        Optional<String> lacking = Stream.of(
                        word.apply(0),
                        word.apply(-1),
                        word.apply(1),
                        word.apply(0) + " " + word.apply(1),
                        word.apply(-3) + " n " + word.apply(-1))
                .flatMap(words -> Stream.ofNullable(LACKING.get(words)))
                .findFirst();
        if (lacking.isPresent()) {
            throw new ScriptError(
                    Spans.of(token), "Tarn does not have " + lacking.orElseThrow() + ".", "Leave it out.");
        }
    }

    /** The lexer stops at one, so it is the last token. */
    private static void refuseUnclosed(TokenStream tokens, Token token) {
        String text = token.getText();
        if (token.getType() == SqlLexer.OPEN_COMMENT) {
            throw new ScriptError(Spans.of(token), "This comment is never closed.", "Close it with */.");
        }
        if (token.getType() == SqlLexer.STRAY && "'\"`".contains(text) && token.getTokenIndex() == tokens.size() - 2) {
            throw new ScriptError(
                    Spans.of(token),
                    "This quote is never closed, or holds no name.",
                    "Close it with " + text + ". Write one inside it twice.");
        }
    }

    private static String fix(Token token, Token previous, IntervalSet expected, Parser parser) {
        if (token.getType() == SqlLexer.NUMBER_WITH_SUFFIX) {
            return "A number has only digits, a point and an exponent. Use CAST to give it a type.";
        }
        String asName = isKeyword(token) ? " To use this word as a name, write \"" + token.getText() + "\"." : "";
        if (expected.contains(SqlLexer.INTEGER)) {
            return "Expected an expression." + asName;
        }
        if (expected.contains(SqlParser.EXPLAIN)
                && expected.contains(SqlParser.SELECT)
                && !expected.contains(SqlLexer.IDENTIFIER)) {
            return "A statement starts with a word such as SELECT, FROM, WITH, COPY or CREATE.";
        }
        if (expected.contains(SqlLexer.IDENTIFIER)) {
            return (expected.contains(SqlLexer.STRING)
                            ? "Expected a table, or a path in single quotes."
                            : "Expected a name.")
                    + asName;
        }
        if (expected.isNil() || expected.size() > MOST_ALTERNATIVES || expected.contains(Token.EOF)) {
            return "Check what should follow '" + previous.getText() + "', such as a comma, a bracket or an operator."
                    + asName;
        }
        return expected.toList().stream()
                .map(parser.getVocabulary()::getDisplayName)
                .collect(Collectors.joining(" or ", "Expected ", "."));
    }
}
