package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.parser.grammar.SqlParser.ArgumentContext;
import dev.tarn.parser.grammar.SqlParser.BinaryContext;
import dev.tarn.parser.grammar.SqlParser.CallContext;
import dev.tarn.parser.grammar.SqlParser.CastContext;
import dev.tarn.parser.grammar.SqlParser.ColumnContext;
import dev.tarn.parser.grammar.SqlParser.ComparisonContext;
import dev.tarn.parser.grammar.SqlParser.FunctionCallContext;
import dev.tarn.parser.grammar.SqlParser.JunctionContext;
import dev.tarn.parser.grammar.SqlParser.MemberContext;
import dev.tarn.parser.grammar.SqlParser.SuffixCastContext;
import dev.tarn.parser.grammar.SqlParser.TypeContext;
import dev.tarn.parser.grammar.SqlParser.ValueArgumentContext;
import dev.tarn.parser.sql.SqlText;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;

/** Names a column that has no alias, as DuckDB does for the usual forms: {@code city}, {@code count_star()}, {@code (a + 1)}. */
final class ColumnNames {
    private ColumnNames() {}

    /** A column keeps the capitals that its table gives it. */
    static String of(ParseTree syntax, Expressions expressions) {
        ParseTree bare =
                Expressions.bare(syntax instanceof ValueArgumentContext argument ? argument.expression() : syntax);
        if (bare instanceof ColumnContext || bare instanceof MemberContext) {
            String written = SqlText.name(bare.getChild(bare.getChildCount() - 1));
            Expr value = expressions.value(bare);
            return expressions
                    .scope()
                    .outwards()
                    .flatMap(scope -> scope.entriesNamed(written).stream())
                    .filter(entry -> entry.value().equals(value))
                    .map(Scope.Entry::name)
                    .findFirst()
                    .orElse(written);
        }
        return spell(bare);
    }

    private static String spell(ParseTree syntax) {
        ParseTree bare = Expressions.bare(syntax);
        if (bare instanceof ValueArgumentContext argument && argument.label() == null) {
            return spell(argument.expression());
        }
        if (bare instanceof BinaryContext || bare instanceof ComparisonContext || bare instanceof JunctionContext) {
            String operator = IntStream.range(1, bare.getChildCount() - 1)
                    .mapToObj(child -> bare.getChild(child).getText())
                    .collect(Collectors.joining());
            return "(" + spell(bare.getChild(0)) + " "
                    + operator.toUpperCase(Locale.ROOT).replace("<>", "!=").replace("==", "=") + " "
                    + spell(bare.getChild(bare.getChildCount() - 1)) + ")";
        }
        if (bare instanceof CastContext cast) {
            return cast.getChild(0).getText().toUpperCase(Locale.ROOT) + "(" + spell(cast.expression()) + " AS "
                    + typeName(cast.type()) + ")";
        }
        if (bare instanceof SuffixCastContext cast) {
            return "CAST(" + spell(cast.primary()) + " AS " + typeName(cast.type()) + ")";
        }
        if (bare instanceof FunctionCallContext call
                && call.getChildCount() == 1
                && call.call().orderBy() == null) {
            return spell(call.call());
        }
        return SqlText.source((ParserRuleContext) bare).replaceAll("\\s+", " ");
    }

    private static String typeName(TypeContext type) {
        return SqlTypes.nameOf(SqlTypes.parse(SqlText.source(type)));
    }

    private static String spell(CallContext call) {
        String name = Calls.nameOf(call);
        List<ArgumentContext> arguments = Calls.argumentsOf(call);
        String start = call.quantifier() != null && call.quantifier().DISTINCT() != null ? "(DISTINCT " : "(";
        return name.equals("count") && arguments.isEmpty()
                ? "count_star()"
                : arguments.stream().map(ColumnNames::spell).collect(Collectors.joining(", ", name + start, ")"));
    }
}
