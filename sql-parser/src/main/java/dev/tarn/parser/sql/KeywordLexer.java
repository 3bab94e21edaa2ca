package dev.tarn.parser.sql;

import dev.tarn.parser.ScriptError;
import dev.tarn.parser.ScriptLimits;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlLexer;
import dev.tarn.parser.grammar.SqlParser;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/** Tells keywords from names, and a lambda's arrow from JSON's. It throws a {@link ScriptError} at the token that passes a limit. */
final class KeywordLexer extends SqlLexer {
    private static final int MOST_BRACKETS = 500;
    private static final Pattern TAKES_LAMBDA =
            Pattern.compile("(?i)(list_|array_)?(transform|apply|filter|reduce)|aggregate|forall|(any|all)_match");
    private static final Map<String, Integer> KEYWORDS = keywords();

    private final Deque<Bracket> open = new ArrayDeque<>();
    private String previous = "";
    private String beforePrevious = "";
    private int tokens;
    private boolean ended;

    /** One that is open. */
    private static final class Bracket {
        boolean takesLambda;

        /** Whether the argument so far could be a lambda's parameters. */
        boolean atParameters;
    }

    KeywordLexer(CharStream text) {
        super(text);
        removeErrorListeners();
    }

    private static Map<String, Integer> keywords() {
        Map<String, Integer> keywords = new HashMap<>();
        for (int type = SqlParser.ADD; type < SqlParser.UNIT; type++) {
            keywords.put(SqlParser.VOCABULARY.getSymbolicName(type), type);
        }
        for (String unit :
                "DECADE YEAR QUARTER MONTH WEEK DAY HOUR MINUTE SECOND MILLISECOND MICROSECOND".split(" ", -1)) {
            keywords.put(unit, SqlParser.UNIT);
            keywords.put(unit + "S", SqlParser.UNIT);
        }
        return keywords;
    }

    static Set<String> allKeywords() {
        return Collections.unmodifiableSet(KEYWORDS.keySet());
    }

    @Override
    public Token nextToken() {
        if (ended) {
            return emitEOF();
        }
        var token = (CommonToken) super.nextToken();
        String text = token.getText();
        if (++tokens > ScriptLimits.TOKENS) {
            throw ScriptLimits.exceeded(
                    Spans.of(token),
                    "The script has more tokens",
                    ScriptLimits.TOKENS,
                    "Move its lists of values to files.");
        }
        if (token.getType() == IDENTIFIER) {
            token.setType(KEYWORDS.getOrDefault(text.toUpperCase(Locale.ROOT), IDENTIFIER));
        }
        followBrackets(token, text);
        beforePrevious = previous;
        previous = text;
        // Each further one would cost a search to the script's end for what closes it.
        ended = token.getType() == OPEN_COMMENT || (token.getType() == STRAY && "'\"`$".contains(text));
        return token;
    }

    private void followBrackets(CommonToken token, String text) {
        Bracket innermost = open.peek();
        switch (text) {
            case "(", "[", "{" -> {
                var bracket = new Bracket();
                bracket.takesLambda = TAKES_LAMBDA.matcher(previous).matches();
                bracket.atParameters = beforePrevious.equals(".");
                open.push(bracket);
                if (open.size() > MOST_BRACKETS) {
                    throw ScriptLimits.exceeded(
                            Spans.of(token),
                            "Brackets nest more deeply",
                            MOST_BRACKETS,
                            "Name the inner queries with WITH.");
                }
            }
            case ")", "]", "}" -> open.poll();
            case ";" -> open.clear();
            case ",", "->", ":" -> {
                if (innermost != null) {
                    if (text.equals("->") && innermost.takesLambda && innermost.atParameters) {
                        token.setType(LAMBDA_ARROW);
                    }
                    innermost.atParameters = text.equals(",") && !beforePrevious.equalsIgnoreCase("lambda");
                }
            }
            default -> {}
        }
    }
}
