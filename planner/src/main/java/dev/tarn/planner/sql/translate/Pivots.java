package dev.tarn.planner.sql.translate;

import com.google.common.collect.ImmutableMap;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.SqlFormatter;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.grammar.SqlParser.AliasedContext;
import dev.tarn.parser.grammar.SqlParser.CastContext;
import dev.tarn.parser.grammar.SqlParser.ColumnContext;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.LiteralContext;
import dev.tarn.parser.grammar.SqlParser.NameContext;
import dev.tarn.parser.grammar.SqlParser.ParenthesizedContext;
import dev.tarn.parser.grammar.SqlParser.PivotColumnContext;
import dev.tarn.parser.grammar.SqlParser.SuffixCastContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.sql.aggregate.AggregateUse;
import dev.tarn.planner.sql.standard.Block;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.util.ImmutableBitSet;

/** PIVOT and UNPIVOT of a source. */
record Pivots(Context context, Source source) {
    /** Without {@code keys}, it groups by all the columns that it does not otherwise read. */
    Query pivot(PivotColumnContext on, List<AliasedContext> aggregates, List<NameContext> keys) {
        if (on.IN() == null) {
            throw Context.lacking(on, "PIVOT without listed values", "List them, as in ON year IN (2023, 2024).");
        }
        var scope = new Scope(context, source);
        var expressions = new Expressions(scope);
        Argument pivot = expressions.visit(on.operand());
        List<Expr> templates = aggregates.isEmpty()
                ? List.<Expr>of(context.<Expr>at(
                        on, binder -> Calls.add(AggregateUse.of("count", List.of(), binder.site()), scope, binder)))
                : aggregates.stream()
                        .map(aggregate -> expressions.value(aggregate.expression()))
                        .toList();
        Map<Expr.Input, Pending.Aggregated> uses = scope.pending().all(Pending.Aggregated.class);
        if (!ImmutableBitSet.of(uses.keySet().stream().map(Expr.Input::index).toList())
                        .contains(Block.columnsIn(templates))
                || uses.isEmpty()) {
            throw Context.error(
                    aggregates.get(0), "A PIVOT's values are aggregates.", "Write one such as sum(amount).");
        }
        ImmutableBitSet read =
                scope.pending().sourcesOf(Block.columnsIn(templates).union(Block.columnsIn(List.of(pivot.value()))));
        List<Scope.Entry> groupBy = keys.isEmpty()
                ? source.shown().stream()
                        .filter(entry -> !read.intersects(Block.columnsIn(List.of(entry.value()))))
                        .toList()
                : keys.stream().map(key -> entryOf(key, expressions)).toList();
        Map<Expr.Input, Expr> keyColumns = new LinkedHashMap<>();
        groupBy.forEach(entry ->
                keyColumns.put(context.statement().newColumn(entry.value().type()), entry.value()));

        List<String> names =
                new ArrayList<>(groupBy.stream().map(Scope.Entry::name).toList());
        List<Expr> values = new ArrayList<>(keyColumns.keySet());
        Map<Expr.Input, AggregateUse> calls = new LinkedHashMap<>();
        for (AliasedContext listed : on.aliased()) {
            Argument value = valueOf(listed.expression());
            Expr matches =
                    expressions.call(listed, "$is_not_distinct", pivot, value).value();
            Map<Expr, Expr> own = new HashMap<>();
            uses.forEach((column, call) -> {
                Expr.Input result = context.statement().newColumn(column.type());
                Expr filter = call.use().filter();
                calls.put(
                        result,
                        call.use()
                                .where(
                                        filter == null
                                                ? matches
                                                : context.binder(listed).call("$and", matches, filter)));
                own.put(column, result);
            });
            for (int index = 0; index < templates.size(); index++) {
                names.add(SelectList.aliasOf(listed).orElseGet(() -> textOf(value))
                        + suffixOf(aggregates, index, expressions));
                values.add(templates.get(index).rewrite(part -> own.getOrDefault(part, part)));
            }
        }
        Block rows = scope.pending()
                .supply(
                        source.block(),
                        calls.values().stream()
                                .flatMap(call -> call.expressions().stream())
                                .toList(),
                        on);
        return new Query(
                rows.compute(keyColumns).group(List.of(List.copyOf(keyColumns.keySet())), calls, true),
                names,
                values,
                List.of());
    }

    private static Scope.Entry entryOf(NameContext key, Expressions expressions) {
        String name = SqlText.name(key);
        return new Scope.Entry(
                "", name, expressions.references().resolve(List.of(name), key).value(), Scope.Reach.EVERYWHERE);
    }

    /** A bare word stands for its text. */
    private Argument valueOf(ExpressionContext syntax) {
        return Expressions.bare(syntax) instanceof ColumnContext word
                ? Literals.text(SqlText.name(word.name()))
                : Translator.constant(context, syntax);
    }

    private String textOf(Argument constant) {
        return SqlFormatter.textOf(
                (Expr.Constant) constant.value(),
                ZoneId.of(context.setting().binder().zone()));
    }

    private static String suffixOf(List<AliasedContext> aggregates, int index, Expressions expressions) {
        return aggregates.isEmpty()
                ? ""
                : SelectList.aliasOf(aggregates.get(index))
                        .or(() -> Optional.of(
                                        ColumnNames.of(aggregates.get(index).expression(), expressions))
                                .filter(name -> aggregates.size() > 1))
                        .map(name -> "_" + name)
                        .orElse("");
    }

    /** A number or a string among the columns is a name, such as one that a PIVOT has made. */
    Query unpivot(List<AliasedContext> columns, String keyName, String valueName, boolean keepsNulls) {
        var scope = new Scope(context, source);
        var expressions = new Expressions(scope);
        ParseTree place = columns.get(0);
        if (columns.stream()
                .anyMatch(column -> Expressions.bare(column.expression()) instanceof ParenthesizedContext)) {
            throw Context.lacking(place, "UNPIVOT into several columns of values", "Use UNION ALL.");
        }
        List<Argument> given = new ArrayList<>();
        List<Argument> names = new ArrayList<>();
        for (AliasedContext column : columns) {
            for (Stars.Reading reading : new Stars(expressions).readingsOf(column)) {
                given.add(
                        Expressions.bare(column.expression()) instanceof LiteralContext name
                                ? expressions.references().resolve(List.of(SqlText.name(name)), name)
                                : reading.expressions().visit(column.expression()));
                names.add(Literals.text(
                        reading.column() == null ? labelOf(column, expressions) : SelectList.nameOf(column, reading)));
            }
        }
        Expr labels = expressions.call(place, "list_value", names).value();
        Expr listed = scope.pending()
                .allowedIn(
                        "UNPIVOT",
                        false,
                        expressions.call(place, "list_value", given).value(),
                        place);
        Expr.Input key = context.statement().newColumn(Type.STRING);
        Expr.Input value = context.statement().newColumn(listed.type().element());
        Block input = scope.pending().supply(source.block(), listed, place);
        Block rows = context.at(
                place,
                binder -> Unnesting.sideBySide(input, ImmutableMap.of(key, labels, value, listed), false, binder));
        ImmutableBitSet read = Block.columnsIn(List.of(listed));
        List<Scope.Entry> others = source.shown().stream()
                .filter(entry -> !read.intersects(Block.columnsIn(List.of(entry.value()))))
                .toList();
        return new Query(
                keepsNulls ? rows : rows.filter(context.binder(place).call("$is_not_null", value)),
                Stream.concat(others.stream().map(Scope.Entry::name), Stream.of(keyName, valueName))
                        .toList(),
                Stream.concat(others.stream().map(Scope.Entry::value), Stream.of(key, value))
                        .toList(),
                List.of());
    }

    /** A cast of a column goes by the column's name. */
    private static String labelOf(AliasedContext column, Expressions expressions) {
        ParseTree bare = Expressions.bare(column.expression());
        ParseTree named = bare instanceof SuffixCastContext cast
                ? cast.primary()
                : bare instanceof CastContext cast ? cast.expression() : bare;
        return SelectList.aliasOf(column)
                .orElseGet(() ->
                        named instanceof LiteralContext ? SqlText.name(named) : ColumnNames.of(named, expressions));
    }
}
