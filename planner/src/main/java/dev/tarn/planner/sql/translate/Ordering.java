package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.functions.sql.bind.SortItem;
import dev.tarn.parser.grammar.SqlParser.ColumnContext;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.LiteralContext;
import dev.tarn.parser.grammar.SqlParser.OrderByContext;
import dev.tarn.parser.grammar.SqlParser.SortItemContext;
import dev.tarn.parser.sql.SqlText;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of an ORDER BY or a DISTINCT ON, which may be the query's own columns, by name or by number. */
record Ordering(Expressions expressions, List<String> names, List<Expr> values) {
    static SortItem item(SortItemContext syntax, Expr key) {
        return new SortItem(key, syntax.DESC() != null, syntax.FIRST() != null);
    }

    List<SortItem> items(@Nullable OrderByContext syntax) {
        return Stream.ofNullable(syntax)
                .flatMap(order -> order.sortItem().stream())
                .flatMap(item -> (item.ALL() != null ? values.stream() : Stream.of(key(item.expression())))
                        .map(key -> item(item, key)))
                .filter(item -> !(item.key() instanceof Expr.Constant))
                .toList();
    }

    Expr key(ExpressionContext syntax) {
        if (Expressions.bare(syntax) instanceof ColumnContext column) {
            String name = SqlText.name(column.name());
            Optional<Expr> own = IntStream.range(0, names.size())
                    .filter(index -> names.get(index).equalsIgnoreCase(name))
                    .mapToObj(values::get)
                    .reduce((earlier, later) -> later);
            if (own.isPresent()) {
                return own.orElseThrow();
            }
        }
        return numbered(syntax).orElseGet(() -> expressions.value(syntax));
    }

    /** If the expression is a column's number. Any other literal is refused, since it is surely meant as a name. */
    Optional<Expr> numbered(ExpressionContext syntax) {
        if (!(Expressions.bare(syntax) instanceof LiteralContext literal) || literal.INTEGER() == null) {
            return Optional.empty();
        }
        var number = new BigInteger(literal.getText().replace("_", ""));
        if (number.signum() == 0 || number.compareTo(BigInteger.valueOf(values.size())) > 0) {
            throw Context.error(
                    syntax,
                    "The query has no column " + number + ".",
                    "Its columns count from 1 to " + values.size() + ".");
        }
        return Optional.of(values.get(number.intValue() - 1));
    }
}
