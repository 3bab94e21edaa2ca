package dev.tarn.parser;

import dev.tarn.parser.grammar.UsqlBaseVisitor;
import dev.tarn.parser.grammar.UsqlParser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds queries from the parse tree. */
final class Queries extends UsqlBaseVisitor<Query> {
    private static final Queries BUILDER = new Queries();

    private Queries() {}

    static Query of(ParserRuleContext query) {
        return BUILDER.visit(query);
    }

    static Optional<Order> order(UsqlParser.@Nullable OrderByContext orderBy, UsqlParser.@Nullable FetchContext fetch) {
        Optional<UsqlParser.FetchContext> range = Optional.ofNullable(fetch);
        return Optional.ofNullable(orderBy)
                .map(order -> new Order(
                        sortItems(order.sortItem()),
                        range.map(clause -> clause.offset).map(Expressions::of),
                        range.map(clause -> clause.count).map(Expressions::of),
                        Spans.of(order)));
    }

    static List<Order.Item> sortItems(UsqlParser.@Nullable OrderByContext orderBy) {
        return orderBy == null ? List.of() : sortItems(orderBy.sortItem());
    }

    static List<Order.Item> sortItems(List<UsqlParser.SortItemContext> items) {
        return items.stream()
                .map(item -> new Order.Item(Expressions.of(item.expression()), item.descending != null))
                .toList();
    }

    static Query.Stored stored(UsqlParser.ObjectNameContext name, UsqlParser.@Nullable CallArgumentsContext arguments) {
        return new Query.Stored(
                Names.object(name),
                Optional.ofNullable(arguments)
                        .map(list -> list.callArgument().stream()
                                .map(Queries::argument)
                                .toList()));
    }

    private static Query.Argument argument(UsqlParser.CallArgumentContext argument) {
        return argument.query() != null
                ? new Query.Rows(of(argument.query()))
                : argument.expression() != null
                        ? new Query.Given(Expressions.of(argument.expression()))
                        : new Query.Default();
    }

    static Query.Sample sample(Source from, UsqlParser.SampleContext sample) {
        return new Query.Sample(
                from,
                Names.of(sample.method),
                List.of(),
                List.of(Expressions.of(sample.expression())),
                Optional.empty());
    }

    @Override
    public Query visitQuery(UsqlParser.QueryContext query) {
        Query inner = visit(query.setQuery());
        Query ordered = order(query.orderBy(), query.fetch())
                .<Query>map(order -> new Query.Ordered(inner, order))
                .orElse(inner);
        return query.sample() == null
                ? ordered
                : sample(new Source.Named(ordered, new Name("", Spans.of(query))), query.sample());
    }

    @Override
    public Query visitSetOperation(UsqlParser.SetOperationContext operation) {
        UsqlParser.SetOptionsContext options = operation.setOptions();
        Optional<Query.ByName> byName = Optional.ofNullable(options.byName)
                .map(unused -> new Query.ByName(
                        options.on != null,
                        options.name().stream().map(Names::of).toList(),
                        options.star != null));
        return new Query.SetOperation(
                visit(operation.setQuery(0)),
                Names.of(operation.operator),
                operation.outer != null,
                options.all != null,
                byName,
                visit(operation.setQuery(1)));
    }

    @Override
    public Query visitExtract(UsqlParser.ExtractContext extract) {
        return new Query.Extract(
                false,
                declared(extract.extracted()),
                extract.expression().stream().map(Expressions::of).toList(),
                Optional.of(Expressions.of(extract.format().expression())),
                Spans.of(extract));
    }

    @Override
    public Query visitExtractAll(UsqlParser.ExtractAllContext extract) {
        return new Query.Extract(
                true,
                declared(extract.extracted()),
                extract.expression().stream().map(Expressions::of).toList(),
                Optional.ofNullable(extract.format()).map(format -> Expressions.of(format.expression())),
                Spans.of(extract));
    }

    private static List<Query.Declared> declared(List<UsqlParser.ExtractedContext> columns) {
        return columns.stream()
                .<Query.Declared>map(column -> column.objectName() != null
                        ? new Query.ColumnsOf(Names.object(column.objectName()))
                        : new Query.ColumnDefinition(
                                Names.of(column.name()),
                                Names.optionalType(column.type()),
                                Optional.ofNullable(column.expression())
                                        .map(fact -> new Name(fact.getText().replace("()", ""), Spans.of(fact)))))
                .toList();
    }

    @Override
    public Query visitSelect(UsqlParser.SelectContext select) {
        return new Query.Select(
                select.distinct != null,
                select.selectItem().stream().map(Queries::item).toList(),
                Sources.of(select.source()),
                Optional.ofNullable(select.where).map(Expressions::of),
                Expressions.list(select.expressions()),
                Optional.ofNullable(select.having).map(Expressions::of),
                Spans.of(select));
    }

    private static Query.Item item(UsqlParser.SelectItemContext item) {
        if (item instanceof UsqlParser.SelectedValueContext value) {
            return new Query.Value(Expressions.of(value.expression()), Names.optional(value.name()));
        }
        return new Query.AllColumns(
                Optional.of(item).filter(all -> all.getChildCount() > 1).map(Names::of), Spans.of(item));
    }

    @Override
    public Query visitSampleQuery(UsqlParser.SampleQueryContext query) {
        UsqlParser.SamplerContext sampler = query.sampler();
        return new Query.Sample(
                Sources.of(query.source()),
                Names.of(sampler.method),
                Expressions.list(sampler.keys),
                Expressions.list(sampler.amounts),
                Names.optional(query.name()));
    }

    @Override
    public Query visitUserOperator(UsqlParser.UserOperatorContext operator) {
        List<Query.Presorted> inputs = new ArrayList<>();
        for (UsqlParser.SourceContext source : operator.source()) {
            boolean isRight = !inputs.isEmpty();
            inputs.add(new Query.Presorted(
                    Sources.of(source),
                    operator.presort().stream()
                            .filter(presort -> presort.equals(operator.rightSort) == isRight)
                            .flatMap(presort -> sortItems(presort.sortItem()).stream())
                            .toList()));
        }
        return new Query.UserOperator(
                Names.of(operator.operator),
                inputs,
                operator.expression() == null
                        ? Expressions.list(operator.expressions())
                        : List.of(Expressions.of(operator.expression())),
                operator.produced().stream()
                        .<Query.Declared>map(column -> column.objectName() != null
                                ? new Query.ColumnsOf(Names.object(column.objectName()))
                                : new Query.ColumnDefinition(
                                        Names.of(column.name()), Names.optionalType(column.type()), Optional.empty()))
                        .toList(),
                readOnly(operator.columnHints()),
                Expressions.of(operator.format().expression()));
    }

    /** A column is written {@code name}, {@code source.name} or {@code name(input)}. */
    private static Map<String, String> readOnly(UsqlParser.ColumnHintsContext hints) {
        Map<String, String> sources = new HashMap<>();
        for (UsqlParser.ColumnHintContext hint : hints.columnHint()) {
            if (hint.readOnly != null && hint.expressions() == null) {
                sources.put("*", "*");
            } else if (hint.readOnly != null) {
                for (Expression column : Expressions.list(hint.expressions())) {
                    if (column instanceof Expression.Invoke alias
                            && alias.arguments().size() == 1) {
                        sources.put(
                                lastName(alias.function()),
                                lastName(alias.arguments().get(0).value()));
                    } else {
                        sources.put(lastName(column), lastName(column));
                    }
                }
            }
        }
        return sources;
    }

    private static String lastName(Expression column) {
        return column instanceof Expression.Property qualified
                ? qualified.name().text()
                : column instanceof Expression.Reference plain ? plain.name() : "";
    }

    @Override
    public Query visitRowsetVariable(UsqlParser.RowsetVariableContext variable) {
        return new Query.Variable(Names.of(variable));
    }

    @Override
    public Query visitSubquery(UsqlParser.SubqueryContext subquery) {
        return visit(subquery.query());
    }

    @Override
    public Query visitExternalRowset(UsqlParser.ExternalRowsetContext rowset) {
        return new Query.External(
                Names.object(rowset.objectName()), rowset.execute != null, Expressions.of(rowset.expression()));
    }

    @Override
    public Query visitStoredRowset(UsqlParser.StoredRowsetContext rowset) {
        return stored(rowset.objectName(), rowset.callArguments());
    }
}
