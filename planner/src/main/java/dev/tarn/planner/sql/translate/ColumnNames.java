package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.parser.grammar.SqlParser.ColumnContext;
import dev.tarn.parser.grammar.SqlParser.MemberContext;
import dev.tarn.parser.grammar.SqlParser.NumberedColumnContext;
import dev.tarn.parser.grammar.SqlParser.PrimaryContext;
import dev.tarn.parser.grammar.SqlParser.ValueArgumentContext;
import dev.tarn.parser.sql.SqlText;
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
            if (References.partsOf((PrimaryContext) bare).isEmpty()) {
                // Typing it again would add its subquery or its UNNEST again.
                return written;
            }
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
        return bare instanceof NumberedColumnContext column
                ? expressions.references().numbered(column).name()
                : new Spelling().visit(bare);
    }
}
