package dev.tarn.parser;

import dev.tarn.parser.grammar.UsqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.ANTLRErrorListener;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

public final class ScriptParser {
    /** After a mistake inside a block, parsing resumes within it and meets these. */
    private static final Set<String> BLOCK_ENDS = Set.of("END", "ELSE", "ELSEIF");

    private static final int MOST_ERRORS = 100;

    private ScriptParser() {}

    /** The statements that could be parsed, and a mistake for each that could not. */
    public record Result(List<Statement> statements, List<ScriptError> errors) {}

    public static Result parse(Script script) {
        return parse(script, 0);
    }

    /** The text must be a type, such as {@code SQL.ARRAY<int?>}. */
    public static TypeName parseType(String text) {
        return Names.type(parse(new LimitedParser(CharStreams.fromString(text)), UsqlParser::type));
    }

    /** Its spans count from the origin. */
    static Result parse(Script script, int origin) {
        try {
            return statementsOf(tokenized(script, origin));
        } catch (ScriptError tooLarge) {
            return new Result(List.of(), List.of(tooLarge));
        }
    }

    /** They start at the origin. Throws a {@link ScriptError} if they are too many. */
    public static CharStream charactersOf(Script script, int origin) {
        if (script.text().length() > ScriptLimits.BYTES) {
            throw new ScriptError(
                    new Span(origin, origin),
                    "The script is larger than the limit of " + (ScriptLimits.BYTES >> 20) + " MB.",
                    "Move its data to files.");
        }
        CharStream text = CharStreams.fromString(" ".repeat(origin) + script.text());
        text.seek(origin);
        return text;
    }

    private static UsqlParser tokenized(Script script, int origin) {
        var parser = new LimitedParser(charactersOf(script, origin));
        ((BufferedTokenStream) parser.getTokenStream()).fill();
        return parser;
    }

    private static Result statementsOf(UsqlParser parser) {
        TokenStream tokens = parser.getTokenStream();
        var result = new Result(new ArrayList<>(), new ArrayList<>());
        while (tokens.LA(1) != Token.EOF && result.errors().size() < MOST_ERRORS) {
            int start = tokens.index();
            boolean leftOver = !result.errors().isEmpty()
                    && BLOCK_ENDS.contains(tokens.LT(1).getText());
            try {
                result.statements().addAll(Statements.of(List.of(parse(parser, UsqlParser::terminated))));
            } catch (ScriptError error) {
                if (!leftOver) {
                    result.errors().add(error);
                }
                skipStatement(tokens, start, error.span());
            }
        }
        return result;
    }

    static <T extends ParserRuleContext> T parse(UsqlParser parser, Function<UsqlParser, T> rule) {
        T tree = treeOf(parser, rule, new SyntaxErrors(parser.getCurrentToken().getTokenIndex()));
        LimitedParser.checkDepth(tree);
        return tree;
    }

    /** SLL prediction is much faster, but only full LL can tell that a script is really wrong. */
    public static <P extends Parser, T> T treeOf(P parser, Function<P, T> rule, ANTLRErrorListener errors) {
        int start = parser.getCurrentToken().getTokenIndex();
        try {
            parser.removeErrorListeners();
            parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
            parser.setErrorHandler(new BailErrorStrategy());
            return rule.apply(parser);
        } catch (ParseCancellationException e) {
            parser.reset();
            parser.getTokenStream().seek(start);
            parser.getInterpreter().setPredictionMode(PredictionMode.LL);
            parser.setErrorHandler(new DefaultErrorStrategy());
            parser.addErrorListener(errors);
            return rule.apply(parser);
        }
    }

    /** Goes past the first semicolon that follows the mistake and is outside any lambda's body. */
    private static void skipStatement(TokenStream tokens, int start, Span mistake) {
        tokens.seek(start);
        int depth = 0;
        while (tokens.LA(1) != Token.EOF) {
            Token token = tokens.LT(1);
            tokens.consume();
            depth += token.getText().equals("{") ? 1 : token.getText().equals("}") ? -1 : 0;
            if (token.getText().equals(";") && depth <= 0 && token.getStartIndex() >= mistake.start()) {
                return;
            }
        }
    }
}
