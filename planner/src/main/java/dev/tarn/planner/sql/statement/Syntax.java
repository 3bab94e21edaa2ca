package dev.tarn.planner.sql.statement;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.parser.Span;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlLexer;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.sql.file.FileScope;
import dev.tarn.planner.sql.file.Option;
import dev.tarn.planner.sql.file.OptionList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.antlr.v4.runtime.tree.Trees;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a parse tree that several statements have. */
final class Syntax {
    private Syntax() {}

    static List<String> columnNames(SqlParser.@Nullable ColumnNamesContext names) {
        return names == null ? List.of() : SqlText.names(names.label());
    }

    /** The expression, if it has no operator. */
    static Optional<SqlParser.PrimaryContext> primaryOf(SqlParser.ExpressionContext expression) {
        return expression instanceof SqlParser.PlainContext plain
                        && plain.operand() instanceof SqlParser.SimpleContext simple
                ? Optional.of(simple.primary())
                : Optional.empty();
    }

    /** What stands in brackets, or else the expression alone. */
    static List<SqlParser.ExpressionContext> itemsOf(SqlParser.ExpressionContext expression) {
        return primaryOf(expression).orElse(null) instanceof SqlParser.ParenthesizedContext items
                ? items.expressions().expression()
                : List.of(expression);
    }

    /** An option with no value is true. A bare name is its text, and several in brackets are a list. */
    static OptionList options(
            String owner, SqlParser.@Nullable OptionListContext list, ScriptTables tables, FileScope scope) {
        List<Option> options = new ArrayList<>();
        for (SqlParser.OptionContext option : list == null ? List.<SqlParser.OptionContext>of() : list.option()) {
            List<Expr.Constant> values = option.expression() == null
                    ? List.of(Expr.Constant.of(true))
                    : itemsOf(option.expression()).stream()
                            .map(item -> valueOf(item, tables))
                            .toList();
            Span span = Spans.of(option);
            Expr.Constant value = values.size() == 1
                    ? values.get(0)
                    : Boxing.constantOf(
                            values.stream()
                                    .map(item -> scope.constant(item, Type.STRING, span)
                                            .text())
                                    .toList(),
                            Type.listOf(Type.STRING));
            options.add(new Option(SqlText.name(option.label()), value, span, scope));
        }
        return new OptionList(owner, options);
    }

    /** Of an expression or an operand that must be a constant. Messages call it by the name. */
    static String text(String name, ParserRuleContext value, ScriptTables tables, FileScope scope) {
        return new Option(
                        name,
                        (Expr.Constant) tables.compiler(value).constant(value).value(),
                        Spans.of(value),
                        scope)
                .text();
    }

    private static Expr.Constant valueOf(SqlParser.ExpressionContext expression, ScriptTables tables) {
        return primaryOf(expression).orElse(null) instanceof SqlParser.ColumnContext word
                ? Expr.Constant.of(SqlText.name(word.name()))
                : (Expr.Constant)
                        tables.compiler(expression).constant(expression).value();
    }

    static Stream<TerminalNode> tokensOf(ParseTree tree) {
        return Trees.getDescendants(tree).stream()
                .filter(TerminalNode.class::isInstance)
                .map(TerminalNode.class::cast);
    }

    /** The texts of its strings and whole numbers. */
    static Stream<String> literalsOf(ParseTree tree) {
        return tokensOf(tree).flatMap(token -> switch (token.getSymbol().getType()) {
            case SqlLexer.STRING -> Stream.of(SqlText.string(token));
            case SqlLexer.INTEGER -> Stream.of(token.getText());
            default -> Stream.empty();
        });
    }
}
