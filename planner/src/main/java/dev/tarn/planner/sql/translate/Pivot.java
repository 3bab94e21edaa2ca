package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.value.SqlFormatter;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.ScriptLimits;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser.AliasedContext;
import dev.tarn.parser.grammar.SqlParser.ColumnContext;
import dev.tarn.parser.grammar.SqlParser.NameContext;
import dev.tarn.parser.grammar.SqlParser.PivotColumnContext;
import dev.tarn.parser.grammar.SqlParser.PivotKeyContext;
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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.util.ImmutableBitSet;

/** Gives a column for each listed value and each aggregate. */
record Pivot(Context context, Source source) {
    private static final int MOST_COLUMNS = 10_000;

    /** The rows that have one of the listed values, or one from each list. */
    private record Heading(List<String> names, List<Expr> tests) {}

    static PivotColumnContext listed(PivotKeyContext key) {
        return Optional.ofNullable(key.pivotColumn()).orElseThrow(() -> unlisted(key));
    }

    private static ScriptError unlisted(ParseTree place) {
        return Context.lacking(place, "PIVOT without listed values", "List them, as in ON year IN (2023, 2024).");
    }

    /** Without {@code keys}, it groups by all the columns that it does not otherwise read. */
    Query rows(List<PivotColumnContext> columns, List<AliasedContext> aggregates, List<NameContext> keys) {
        ParseTree on = columns.get(0);
        var scope = new Scope(context, source);
        var expressions = new Expressions(scope);
        List<Heading> headings = List.of(new Heading(List.of(), List.of()));
        for (PivotColumnContext column : columns) {
            headings = divided(headings, column, expressions);
        }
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
        ImmutableBitSet read = scope.pending()
                .sourcesOf(Block.columnsIn(templates)
                        .union(Block.columnsIn(columns.stream()
                                .map(column -> expressions.value(column.operand()))
                                .toList())));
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
        for (Heading heading : headings) {
            Expr matches = context.binder(on).call("$and", heading.tests().toArray(Expr[]::new));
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
                                                : context.binder(on).call("$and", matches, filter)));
                own.put(column, result);
            });
            for (int index = 0; index < templates.size(); index++) {
                names.add(String.join("_", heading.names()) + suffixOf(aggregates, index, expressions));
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

    private List<Heading> divided(List<Heading> headings, PivotColumnContext on, Expressions expressions) {
        if (on.aliased().isEmpty()) {
            throw unlisted(on);
        }
        if ((long) headings.size() * on.aliased().size() > MOST_COLUMNS) {
            throw ScriptLimits.exceeded(
                    Spans.of(on), "This PIVOT has more columns", MOST_COLUMNS, "List fewer values.");
        }
        List<Argument> keys = expressions.all(Expressions.partsOf(on.operand()));
        keys.forEach(key -> expressions.scope().pending().allowedIn("a PIVOT's ON", false, key.value(), on.operand()));
        List<Heading> own = on.aliased().stream()
                .map(listed -> headingOf(listed, keys, expressions))
                .toList();
        return headings.stream()
                .flatMap(outer -> own.stream()
                        .map(inner -> new Heading(
                                Stream.concat(outer.names().stream(), inner.names().stream())
                                        .toList(),
                                Stream.concat(outer.tests().stream(), inner.tests().stream())
                                        .toList())))
                .toList();
    }

    private Heading headingOf(AliasedContext listed, List<Argument> keys, Expressions expressions) {
        List<Argument> values = Expressions.partsOf(listed.expression()).stream()
                .map(this::valueOf)
                .toList();
        if (values.size() != keys.size()) {
            throw Context.error(
                    listed,
                    "These are " + values.size() + " values for " + keys.size() + " columns.",
                    "Give one for each.");
        }
        return new Heading(
                SelectList.aliasOf(listed)
                        .map(List::of)
                        .orElseGet(() -> values.stream().map(this::textOf).toList()),
                IntStream.range(0, keys.size())
                        .mapToObj(key -> expressions
                                .call(listed, "$is_not_distinct", keys.get(key), values.get(key))
                                .value())
                        .toList());
    }

    private static Scope.Entry entryOf(NameContext key, Expressions expressions) {
        String name = SqlText.name(key);
        return expressions
                .scope()
                .column("", name, key)
                .orElseGet(() -> new Scope.Entry(
                        "",
                        name,
                        expressions.references().resolve(List.of(name), key).value(),
                        Scope.Reach.EVERYWHERE));
    }

    /** A bare word stands for its text. */
    private Argument valueOf(ParseTree syntax) {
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
}
