package dev.tarn.parser.sql;

import dev.tarn.parser.Script;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.ScriptParser;
import dev.tarn.parser.Scripts;
import dev.tarn.parser.grammar.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.tree.Trees;

public final class SqlScriptParser {
    private static final int MOST_ERRORS = 100;

    private SqlScriptParser() {}

    /** The statements that could be parsed, and a mistake for each that could not. */
    public record Result(List<SqlParser.StatementContext> statements, List<ScriptError> errors) {
        /** Whether any statement has a FROM or a USING that names tables. */
        public boolean readsTables() {
            return statements.stream()
                    .anyMatch(statement -> !Trees.findAllRuleNodes(statement, SqlParser.RULE_table)
                            .isEmpty());
        }
    }

    /** In capitals. Most of them are names as well. */
    public static Set<String> keywords() {
        return KeywordLexer.allKeywords();
    }

    /** The names of its {@code $parameters}, each once whatever its case. */
    public static List<String> parametersOf(Script script) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        try {
            return new KeywordLexer(ScriptParser.charactersOf(script, 0))
                    .getAllTokens().stream()
                            .filter(token -> token.getType() == SqlParser.PARAMETER)
                            .map(token -> token.getText().substring(1))
                            .filter(seen::add)
                            .toList();
        } catch (ScriptError tooLarge) {
            return List.of();
        }
    }

    /** Its spans count from the origin, which {@link Scripts#add} gives. */
    public static Result parse(Script script, int origin) {
        var result = new Result(new ArrayList<>(), new ArrayList<>());
        try {
            var tokens = new CommonTokenStream(new KeywordLexer(ScriptParser.charactersOf(script, origin)));
            tokens.fill();
            var parser = new SqlParser(tokens);
            parser.setInterpreter(new Predictor(parser));
            while (tokens.LA(1) != Token.EOF && result.errors().size() < MOST_ERRORS) {
                parseStatement(parser, result);
            }
        } catch (ScriptError tooLarge) {
            result.errors().add(tooLarge);
        }
        return result;
    }

    private static void parseStatement(SqlParser parser, Result result) {
        TokenStream tokens = parser.getTokenStream();
        int start = tokens.index();
        try {
            Optional.ofNullable(ScriptParser.treeOf(parser, SqlParser::terminated, new SqlSyntaxErrors(start))
                            .statement())
                    .ifPresent(result.statements()::add);
        } catch (ScriptError error) {
            result.errors().add(error);
            tokens.seek(start);
            while (tokens.LA(1) != Token.EOF && !tokens.LT(1).getText().equals(";")) {
                tokens.consume();
            }
        }
    }
}
