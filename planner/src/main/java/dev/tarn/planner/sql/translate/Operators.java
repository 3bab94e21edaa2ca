package dev.tarn.planner.sql.translate;

import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.grammar.SqlBaseVisitor;
import dev.tarn.parser.grammar.SqlParser.AtZoneContext;
import dev.tarn.parser.grammar.SqlParser.BinaryContext;
import dev.tarn.parser.grammar.SqlParser.CollationContext;
import dev.tarn.parser.grammar.SqlParser.LiteralContext;
import dev.tarn.parser.grammar.SqlParser.MatchContext;
import dev.tarn.parser.grammar.SqlParser.UnaryContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Types the operators that bind more tightly than a comparison. */
final class Operators extends SqlBaseVisitor<Argument> {
    private static final Map<String, String> FUNCTION_OF_OPERATOR = Map.ofEntries(
            Map.entry("==", "="),
            Map.entry("!=", "<>"),
            Map.entry("<=>", "$is_not_distinct"),
            Map.entry("^", "power"),
            Map.entry("**", "power"),
            Map.entry("div", "//"),
            Map.entry("^@", "starts_with"),
            Map.entry("@>", "list_has_all"),
            Map.entry("&&", "list_has_any"),
            Map.entry("similar", "regexp_full_match"),
            Map.entry("rlike", "regexp_matches"));

    private final Expressions expressions;

    Operators(Expressions expressions) {
        this.expressions = expressions;
    }

    static String functionOf(String operator) {
        String name = operator.toLowerCase(Locale.ROOT);
        return FUNCTION_OF_OPERATOR.getOrDefault(name, name);
    }

    @Override
    public Argument visitUnary(UnaryContext syntax) {
        if (syntax.operator.getText().equals("-")
                && Expressions.bare(syntax.operand()) instanceof LiteralContext literal
                && (literal.INTEGER() != null || literal.DECIMAL() != null)) {
            return Literals.number("-", (TerminalNode) literal.getChild(0));
        }
        return expressions.call(syntax, syntax.operator.getText(), expressions.visit(syntax.operand()));
    }

    @Override
    public Argument visitCollation(CollationContext syntax) {
        throw Context.lacking(syntax.COLLATE(), "COLLATE", "Compare lower(…) or strip_accents(…) of the strings.");
    }

    @Override
    public Argument visitAtZone(AtZoneContext syntax) {
        return expressions.call(
                syntax, "timezone", expressions.visit(syntax.operand(1)), expressions.visit(syntax.operand(0)));
    }

    @Override
    public Argument visitBinary(BinaryContext syntax) {
        List<Argument> operands = expressions.all(syntax.operand());
        return switch (syntax.operator.getText()) {
            case ">" -> expressions.call(syntax, ">>", operands);

            case "<@" -> expressions.call(syntax, "list_has_all", operands.get(1), operands.get(0));
            default -> expressions.call(syntax, functionOf(syntax.operator.getText()), operands);
        };
    }

    @Override
    public Argument visitMatch(MatchContext syntax) {
        String operator = syntax.operator.getText();
        List<Argument> operands = new ArrayList<>(expressions.all(syntax.operand()));
        if (!operator.contains("~~") && operator.endsWith("*")) {
            operands.add(Literals.text("i"));
        }
        Argument test = expressions.call(
                syntax,
                operator.endsWith("~~*") ? "ilike" : operator.endsWith("~~") ? "like" : "regexp_matches",
                operands);
        return operator.startsWith("!") ? expressions.call(syntax, "$not", test) : test;
    }
}
