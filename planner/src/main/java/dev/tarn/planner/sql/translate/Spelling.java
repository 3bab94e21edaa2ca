package dev.tarn.planner.sql.translate;

import dev.tarn.core.type.SqlTypes;
import dev.tarn.parser.grammar.SqlBaseVisitor;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.parser.grammar.SqlParser.BetweenContext;
import dev.tarn.parser.grammar.SqlParser.BinaryContext;
import dev.tarn.parser.grammar.SqlParser.CallContext;
import dev.tarn.parser.grammar.SqlParser.CastContext;
import dev.tarn.parser.grammar.SqlParser.ChoiceContext;
import dev.tarn.parser.grammar.SqlParser.ComparisonContext;
import dev.tarn.parser.grammar.SqlParser.DistinctionContext;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.FunctionCallContext;
import dev.tarn.parser.grammar.SqlParser.InListContext;
import dev.tarn.parser.grammar.SqlParser.InQueryContext;
import dev.tarn.parser.grammar.SqlParser.JunctionContext;
import dev.tarn.parser.grammar.SqlParser.LabelContext;
import dev.tarn.parser.grammar.SqlParser.LambdaContext;
import dev.tarn.parser.grammar.SqlParser.LikeContext;
import dev.tarn.parser.grammar.SqlParser.ListContext;
import dev.tarn.parser.grammar.SqlParser.MatchContext;
import dev.tarn.parser.grammar.SqlParser.NameContext;
import dev.tarn.parser.grammar.SqlParser.NotContext;
import dev.tarn.parser.grammar.SqlParser.SimpleContext;
import dev.tarn.parser.grammar.SqlParser.StructContext;
import dev.tarn.parser.grammar.SqlParser.StructFieldContext;
import dev.tarn.parser.grammar.SqlParser.SuffixCastContext;
import dev.tarn.parser.grammar.SqlParser.TestContext;
import dev.tarn.parser.grammar.SqlParser.TypeContext;
import dev.tarn.parser.grammar.SqlParser.TypedLiteralContext;
import dev.tarn.parser.grammar.SqlParser.UnaryContext;
import dev.tarn.parser.sql.SqlText;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.RuleNode;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Writes an expression as DuckDB does in a column's name. A form with no method here has its parts in turn, keywords in capitals. */
final class Spelling extends SqlBaseVisitor<String> {
    private static final Map<String, String> OPERATORS = Map.of(
            "<>", "!=", "==", "=", "> >", ">>", "LIKE", "~~", "NOT LIKE", "!~~", "ILIKE", "~~*", "NOT ILIKE", "!~~*");
    private static final Set<String> NO_SPACE_BEFORE = Set.of(",", ".", ")", "[", "]", ":");
    private static final Set<String> NO_SPACE_AFTER = Set.of("(", "[", ".", ":", "#", "EXISTS", "COLUMNS");

    @Override
    public String visit(ParseTree syntax) {
        return Expressions.bare(syntax).accept(this);
    }

    @Override
    public String visitChildren(RuleNode node) {
        return parts(node, 0, node.getChildCount());
    }

    private String parts(ParseTree node, int from, int to) {
        var text = new StringBuilder();
        String previous = "(";
        for (int child = from; child < to; child++) {
            String part = visit(node.getChild(child));
            text.append(NO_SPACE_AFTER.contains(previous) || NO_SPACE_BEFORE.contains(part) ? "" : " ")
                    .append(part);
            previous = part;
        }
        return text.toString();
    }

    private String listed(List<? extends ParseTree> parts, String separator) {
        return parts.stream().map(this::visit).collect(Collectors.joining(separator, "(", ")"));
    }

    @Override
    public String visitTerminal(TerminalNode token) {
        int type = token.getSymbol().getType();
        if (type == SqlParser.TRUE || type == SqlParser.FALSE) {
            return token.getText().toLowerCase(Locale.ROOT);
        }
        return token.getText().chars().allMatch(letter -> Character.isLetter(letter) || letter == '_')
                ? token.getText().toUpperCase(Locale.ROOT)
                : token.getText();
    }

    @Override
    public String visitName(NameContext name) {
        return SqlTypes.quoted(SqlText.name(name));
    }

    @Override
    public String visitLabel(LabelContext name) {
        return SqlTypes.quoted(SqlText.name(name));
    }

    private String infix(ParseTree syntax) {
        int last = syntax.getChildCount() - 1;
        String operator = parts(syntax, 1, last);
        return listed(
                List.of(syntax.getChild(0), syntax.getChild(last)),
                " " + OPERATORS.getOrDefault(operator, operator) + " ");
    }

    @Override
    public String visitBinary(BinaryContext syntax) {
        return infix(syntax);
    }

    @Override
    public String visitMatch(MatchContext syntax) {
        return infix(syntax);
    }

    @Override
    public String visitComparison(ComparisonContext syntax) {
        return infix(syntax);
    }

    @Override
    public String visitDistinction(DistinctionContext syntax) {
        return infix(syntax);
    }

    @Override
    public String visitLike(LikeContext syntax) {
        return infix(syntax);
    }

    @Override
    public String visitJunction(JunctionContext syntax) {
        return listed(Predicates.partsOf(syntax), syntax.AND() != null ? " AND " : " OR ");
    }

    @Override
    public String visitTest(TestContext syntax) {
        return "(" + visitChildren(syntax) + ")";
    }

    @Override
    public String visitNot(NotContext syntax) {
        return "(" + visitChildren(syntax) + ")";
    }

    private static String negated(@Nullable TerminalNode not, String test) {
        return not == null ? "(" + test + ")" : "(NOT (" + test + "))";
    }

    @Override
    public String visitBetween(BetweenContext syntax) {
        return negated(
                syntax.NOT(),
                visit(syntax.expression()) + " BETWEEN " + visit(syntax.operand(0)) + " AND "
                        + visit(syntax.operand(1)));
    }

    @Override
    public String visitInList(InListContext syntax) {
        return negated(
                syntax.NOT(),
                visit(syntax.expression()) + " IN " + syntax.operand().accept(this));
    }

    @Override
    public String visitSimple(SimpleContext syntax) {
        return syntax.primary().accept(this);
    }

    @Override
    public String visitInQuery(InQueryContext syntax) {
        return negated(syntax.NOT(), visit(syntax.expression()) + " = ANY(" + visit(syntax.query()) + ")");
    }

    @Override
    public String visitUnary(UnaryContext syntax) {
        String operand = visit(syntax.operand());
        return syntax.operator.getText().equals("-") && Character.isDigit(operand.charAt(0))
                ? "-" + operand
                : "(" + syntax.operator.getText() + "(" + operand + "))";
    }

    @Override
    public String visitChoice(ChoiceContext syntax) {
        var text = new StringBuilder("CASE ");
        for (int branch = 0; branch < syntax.when.size(); branch++) {
            ExpressionContext when = syntax.when.get(branch);
            text.append(" WHEN (%s) THEN (%s)"
                    .formatted(
                            syntax.subject == null ? visit(when) : listed(List.of(syntax.subject, when), " = "),
                            visit(syntax.then.get(branch))));
        }
        return text + " ELSE " + (syntax.otherwise == null ? "NULL" : visit(syntax.otherwise)) + " END";
    }

    @Override
    public String visitCast(CastContext syntax) {
        return visit(syntax.getChild(0)) + listed(List.of(syntax.expression(), syntax.type()), " AS ");
    }

    @Override
    public String visitSuffixCast(SuffixCastContext syntax) {
        return "CAST" + listed(List.of(syntax.primary(), syntax.type()), " AS ");
    }

    @Override
    public String visitTypedLiteral(TypedLiteralContext syntax) {
        return "CAST(" + visit(syntax.STRING()) + " AS " + parts(syntax, 0, syntax.getChildCount() - 1) + ")";
    }

    @Override
    public String visitType(TypeContext syntax) {
        return SqlTypes.nameOf(SqlTypes.parse(SqlText.source(syntax))).replaceAll("(\\d),(\\d)", "$1, $2");
    }

    @Override
    public String visitList(ListContext syntax) {
        return "list_value(" + parts(syntax, syntax.ARRAY() == null ? 1 : 2, syntax.getChildCount() - 1) + ")";
    }

    @Override
    public String visitStruct(StructContext syntax) {
        return "struct_pack" + listed(syntax.structField(), ", ");
    }

    @Override
    public String visitStructField(StructFieldContext syntax) {
        return SqlTypes.quoted(SqlText.name(syntax.getChild(0))) + " := " + visit(syntax.expression());
    }

    @Override
    public String visitLambda(LambdaContext syntax) {
        return "(lambda " + String.join(", ", SqlText.names(syntax.name())) + ": " + visit(syntax.expression()) + ")";
    }

    @Override
    public String visitCall(CallContext syntax) {
        String name = Calls.nameOf(syntax);
        String inside = syntax.all != null && syntax.qualifiedName() == null
                ? ""
                : parts(syntax, 2, syntax.getChildCount() - 1);
        boolean isWindow = syntax.getParent() instanceof FunctionCallContext call && call.OVER() != null;
        return switch (name) {
                    case "count" -> inside.isEmpty() && !isWindow ? "count_star" : name;
                    case "coalesce", "ifnull" -> "COALESCE";
                    case "grouping", "grouping_id" -> "GROUPING";
                    default -> name;
                }
                + "(" + inside + ")";
    }
}
