package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.parser.ScriptLimits;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser.AliasedContext;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.GroupByContext;
import dev.tarn.parser.grammar.SqlParser.GroupingContext;
import dev.tarn.parser.grammar.SqlParser.ParenthesizedContext;
import dev.tarn.parser.sql.SqlText;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** The sets of keys that a GROUP BY stands for. */
record GroupingSets(Ordering columns, List<SelectList.Item> items) {
    private static final int MOST_SETS = 4096;

    /** Whether some groups may lack a key, which is then null even if it is a constant. */
    static boolean mayOmitKeys(@Nullable GroupByContext syntax) {
        return syntax != null
                && (syntax.trailing != null || syntax.grouping().stream().anyMatch(part -> part.expression() == null));
    }

    List<List<Expr>> of(GroupByContext syntax) {
        if (syntax.trailing != null) {
            List<List<Expr>> parts =
                    syntax.grouping().stream().map(part -> of(part).get(0)).toList();
            return syntax.ROLLUP() != null ? rollup(parts) : cube(parts, syntax);
        }
        List<List<Expr>> sets = List.of(List.of());
        for (GroupingContext part : syntax.grouping()) {
            sets = product(sets, of(part), part);
        }
        return sets;
    }

    private List<List<Expr>> of(GroupingContext syntax) {
        if (syntax.kind != null) {
            List<List<Expr>> parts =
                    syntax.expressions().expression().stream().map(this::keysOf).toList();
            return syntax.ROLLUP() != null ? rollup(parts) : cube(parts, syntax);
        }
        if (syntax.SETS() != null) {
            return syntax.grouping().stream().flatMap(part -> of(part).stream()).toList();
        }
        return List.of(syntax.expression() == null ? List.of() : keysOf(syntax.expression()));
    }

    private List<Expr> keysOf(ExpressionContext syntax) {
        if (Expressions.bare(syntax) instanceof ParenthesizedContext list) {
            return list.expressions().expression().stream()
                    .flatMap(key -> keysOf(key).stream())
                    .toList();
        }
        return columns.numbered(syntax).map(List::of).orElseGet(() -> valuesOf(syntax)).stream()
                .map(key -> columns.expressions().scope().pending().allowedIn("GROUP BY", false, key, syntax))
                .toList();
    }

    /** A key that repeats one of the SELECT's values is that value, with the same subqueries and random numbers. */
    private List<Expr> valuesOf(ExpressionContext key) {
        List<Expr> selected = items.stream()
                .filter(item ->
                        item.place() instanceof AliasedContext written && SqlText.areAlike(written.expression(), key))
                .map(SelectList.Item::value)
                .toList();
        return selected.isEmpty() ? List.of(columns.expressions().value(key)) : selected;
    }

    private static List<List<Expr>> rollup(List<List<Expr>> parts) {
        return IntStream.rangeClosed(0, parts.size())
                .mapToObj(dropped -> parts.subList(0, parts.size() - dropped).stream()
                        .flatMap(List::stream)
                        .toList())
                .toList();
    }

    private static List<List<Expr>> cube(List<List<Expr>> parts, ParseTree place) {
        List<List<Expr>> sets = List.of(List.of());
        for (List<Expr> part : parts) {
            sets = product(sets, List.of(part, List.of()), place);
        }
        return sets;
    }

    private static List<List<Expr>> product(List<List<Expr>> sets, List<List<Expr>> others, ParseTree place) {
        if ((long) sets.size() * others.size() > MOST_SETS) {
            throw ScriptLimits.exceeded(
                    Spans.of(place), "This GROUP BY has more grouping sets", MOST_SETS, "List those that you need.");
        }
        return sets.stream()
                .flatMap(set -> others.stream()
                        .map(other ->
                                Stream.concat(set.stream(), other.stream()).toList()))
                .toList();
    }
}
