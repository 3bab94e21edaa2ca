package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.functions.sql.bind.SortItem;
import dev.tarn.parser.grammar.SqlParser.ColumnContext;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.LiteralContext;
import dev.tarn.parser.grammar.SqlParser.NumberedColumnContext;
import dev.tarn.parser.grammar.SqlParser.OrderByContext;
import dev.tarn.parser.grammar.SqlParser.SortItemContext;
import dev.tarn.parser.sql.SqlText;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** The keys of an ORDER BY or a DISTINCT ON, which may be the query's own columns, by name or by number. */
record Ordering(Expressions expressions, List<String> names, List<Expr> values) {
    static SortItem item(SortItemContext syntax, Expr key) {
        return new SortItem(key, syntax.DESC() != null, syntax.FIRST() != null);
    }

    List<SortItem> items(@Nullable OrderByContext syntax) {
        return Stream.ofNullable(syntax)
                .flatMap(order -> order.sortItem().stream())
                .flatMap(item ->
                        (item.ALL() != null ? values.stream() : keys(item.expression())).map(key -> item(item, key)))
                .filter(item -> !(item.key() instanceof Expr.Constant))
                .toList();
    }

    Stream<Expr> keys(ExpressionContext syntax) {
        return new Stars(expressions)
                .readingsOf(syntax).stream()
                        .map(reading -> reading.column() == null
                                ? key(syntax)
                                : reading.expressions().value(syntax));
    }

    private Expr key(ExpressionContext syntax) {
        if (Expressions.bare(syntax) instanceof LiteralContext literal && literal.STRING() != null) {
            throw Context.error(
                    syntax,
                    "A string is the same in all rows, so it is no key.",
                    "A column's name has double quotes, or none.");
        }
        if (syntax.getText().matches("-\\d+")) {
            throw Context.error(
                    syntax,
                    "The query has no column " + syntax.getText() + ".",
                    "Its columns count from 1. DESC reverses an order.");
        }
        if (Expressions.bare(syntax) instanceof NumberedColumnContext column) {
            return numbered(values, column.INTEGER(), "The query");
        }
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

    /** If the expression is a column's number. */
    Optional<Expr> numbered(ExpressionContext syntax) {
        if (!(Expressions.bare(syntax) instanceof LiteralContext literal) || literal.INTEGER() == null) {
            return Optional.empty();
        }
        return Optional.of(numbered(values, literal.INTEGER(), "The query"));
    }

    static <T> T numbered(List<T> columns, TerminalNode digits, String owner) {
        var number = new BigInteger(digits.getText().replace("_", ""));
        if (number.signum() == 0 || number.compareTo(BigInteger.valueOf(columns.size())) > 0) {
            throw Context.error(
                    digits,
                    owner + " has no column " + number + ".",
                    "It has " + columns.size() + ", which count from 1.");
        }
        return columns.get(number.intValue() - 1);
    }
}
