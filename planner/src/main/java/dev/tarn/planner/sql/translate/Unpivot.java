package dev.tarn.planner.sql.translate;

import com.google.common.collect.Iterables;
import dev.tarn.core.expr.Expr;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.grammar.SqlParser.AliasedContext;
import dev.tarn.parser.grammar.SqlParser.LiteralContext;
import dev.tarn.parser.grammar.SqlParser.StarContext;
import dev.tarn.parser.grammar.SqlParser.UnpivotBodyContext;
import dev.tarn.parser.grammar.SqlParser.UnpivotContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.sql.standard.Block;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Gives a row for each of some columns, with its name and its value. */
record Unpivot(Expressions expressions, String keyName, List<String> valueNames, ParseTree place) {
    /** What becomes one row. */
    private record Cell(String label, List<Argument> values) {}

    static Query of(UnpivotBodyContext syntax, Scope scope) {
        var unpivot = syntax.key == null
                ? new Unpivot(new Expressions(scope), "name", List.of("value"), syntax)
                : new Unpivot(new Expressions(scope), SqlText.name(syntax.key), SqlText.names(syntax.value), syntax);
        return unpivot.rows(unpivot.cells(syntax.star(), syntax.aliased()), false);
    }

    static Query of(UnpivotContext syntax, Scope scope) {
        List<String> names = SqlText.names(
                syntax.value != null
                        ? List.of(syntax.value)
                        : syntax.columnNames().label());
        var unpivot = new Unpivot(new Expressions(scope), SqlText.name(syntax.key), names, syntax);
        return unpivot.rows(unpivot.cells(syntax.star(), syntax.aliased()), syntax.INCLUDE() != null);
    }

    private List<Cell> cells(@Nullable StarContext star, List<AliasedContext> listed) {
        var stars = new Stars(expressions);
        List<Cell> cells = star != null
                ? stars.of(star).stream()
                        .map(column -> new Cell(column.name(), List.of(Argument.of(column.value()))))
                        .toList()
                : listed.stream()
                        .flatMap(item -> stars.readingsOf(item).stream().map(reading -> cellOf(item, reading)))
                        .toList();
        if (cells.isEmpty() || cells.stream().anyMatch(cell -> cell.values().size() != valueNames.size())) {
            throw Context.error(
                    place,
                    "Each entry of this UNPIVOT must have " + valueNames.size() + " columns.",
                    "Give it a name for each column of values.");
        }
        return cells;
    }

    /** A number or a string is a column's name, such as one that a PIVOT has made. */
    private Cell cellOf(AliasedContext item, Stars.Reading reading) {
        List<Argument> values = Expressions.partsOf(item.expression()).stream()
                .map(part -> Expressions.bare(part) instanceof LiteralContext name
                        ? expressions.references().resolve(List.of(SqlText.name(name)), name)
                        : reading.expressions().visit(part))
                .toList();
        return new Cell(
                reading.column() != null || SelectList.aliasOf(item).isPresent()
                        ? SelectList.nameOf(item, reading)
                        : values.stream().map(value -> columnIn(value, item)).collect(Collectors.joining("_")),
                values);
    }

    /** An expression goes by the one column that it reads. */
    private String columnIn(Argument value, ParseTree item) {
        List<Scope.Entry> read = expressions.scope().source().shown().stream()
                .filter(entry -> entry.value().inputs().intersects(value.value().inputs()))
                .toList();
        if (read.size() != 1) {
            throw Context.error(
                    item, "This reads " + read.size() + " columns, so it has no name.", "Give it one with AS.");
        }
        return read.get(0).name();
    }

    private Query rows(List<Cell> cells, boolean keepsNulls) {
        Scope scope = expressions.scope();
        Map<Expr.Input, Expr> lists = new LinkedHashMap<>();
        add(lists, cells.stream().map(cell -> Literals.text(cell.label())));
        IntStream.range(0, valueNames.size())
                .forEach(column ->
                        add(lists, cells.stream().map(cell -> cell.values().get(column))));
        List<Expr> all = List.copyOf(lists.values());
        Block input = scope.pending().supply(scope.source().block(), all, place);
        Block rows = scope.context().at(place, binder -> Unnesting.sideBySide(input, lists, false, binder));
        for (Expr.Input value : keepsNulls ? List.<Expr.Input>of() : Iterables.skip(lists.keySet(), 1)) {
            rows = rows.filter(scope.context().binder(place).call("$is_not_null", value));
        }
        ImmutableBitSet read = Block.columnsIn(all);
        List<Scope.Entry> others = scope.source().shown().stream()
                .filter(entry -> !read.intersects(Block.columnsIn(List.of(entry.value()))))
                .toList();
        return new Query(
                rows,
                Stream.of(others.stream().map(Scope.Entry::name), Stream.of(keyName), valueNames.stream())
                        .flatMap(names -> names)
                        .toList(),
                Stream.concat(others.stream().map(Scope.Entry::value), lists.keySet().stream())
                        .toList(),
                List.of());
    }

    private void add(Map<Expr.Input, Expr> lists, Stream<Argument> elements) {
        Scope scope = expressions.scope();
        Expr list = expressions.call(place, "list_value", elements.toList()).value();
        lists.put(
                scope.context().statement().newColumn(list.type().element()),
                scope.pending().allowedIn("UNPIVOT", false, list, place));
    }
}
