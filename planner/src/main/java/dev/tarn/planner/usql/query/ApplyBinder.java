package dev.tarn.planner.usql.query;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Source;
import dev.tarn.parser.Span;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.UnnestRel;
import dev.tarn.planner.algebra.ValuesRel;
import dev.tarn.planner.csharp.Conversions;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.csharp.Nulls;
import dev.tarn.planner.csharp.Scope;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.usql.scope.Bindings;
import dev.tarn.planner.usql.scope.Rowset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** What turns one row into several: EXPLODE, APPLY VALUES and UNPIVOT. And VALUES, whose rows are typed alike. */
public record ApplyBinder(Bindings bindings) {
    private record Cells(List<Type> types, List<List<Expr>> rows) {}

    public Rowset values(Source.Values values) {
        ExpressionBinder constants = ExpressionBinder.over(Scope.EMPTY, bindings);
        Cells cells = cells(values, constants);
        Span span = values.table().alias().span();
        List<List<Expr.Constant>> rows = cells.rows().stream()
                .map(row -> row.stream().map(cell -> constants.fold(cell, span)).toList())
                .toList();
        return named(
                new ValuesRel(
                        bindings.cluster(),
                        cells.types(),
                        rows,
                        Sites.of(values.rows().get(0).get(0).span().to(span))),
                values.table(),
                cells.types().size());
    }

    public Rowset applyValues(Rowset left, Source.Values values) {
        Cells cells = cells(values, ExpressionBinder.over(left.scope(), bindings));
        Expr rows = new Expr.Apply(
                Op.PACK,
                rowsOf(cells.types()),
                cells.rows().stream().flatMap(List::stream).toList());
        RelNode exploded = explode(
                left.plan(), left.columns(), rows, false, values.table().alias().span());
        return left.beside(named(exploded, values.table(), cells.types().size()), exploded);
    }

    /** Each column has the type that all its cells convert to. */
    private Cells cells(Source.Values values, ExpressionBinder expressions) {
        List<List<Expression>> rows = values.rows();
        List<List<Expr>> bound = rows.stream()
                .map(row -> row.stream().map(expressions::bind).toList())
                .toList();
        int width = rows.get(0).size();
        for (List<Expression> row : rows) {
            if (row.size() != width) {
                throw new ScriptError(
                        row.get(0).span(),
                        "This row has " + row.size() + " values, and the first has " + width + ".",
                        "Give every row the same number.");
            }
        }
        List<Type> types = IntStream.range(0, width)
                .mapToObj(column -> Conversions.commonType(
                                bound.stream().map(row -> row.get(column)).toList())
                        .filter(Type::fitsColumn)
                        .orElseGet(() ->
                                expressions.column(rows.get(0).get(column)).type()))
                .toList();
        return new Cells(
                types,
                IntStream.range(0, rows.size())
                        .mapToObj(row -> IntStream.range(0, width)
                                .mapToObj(column -> Conversions.implicit(
                                        bound.get(row).get(column),
                                        types.get(column),
                                        rows.get(row).get(column).span()))
                                .toList())
                        .toList());
    }

    public Rowset explode(Rowset left, Source.Explode explode) {
        ExpressionBinder expressions = ExpressionBinder.over(left.scope(), bindings);
        Expr collection = expressions.typed(explode.collection());
        if (collection.type().kind() == Kind.CLASS
                && collection.isForeign()
                && !collection.type().arguments().isEmpty()) {
            var call = (Expr.Apply) collection;
            collection = new Expr.Apply(
                    call.op(), call.operands(), rowsOf(call.type().arguments()), true, call.detail(), call.site());
        } else if (collection.type().kind() != Kind.ARRAY && collection.type().kind() != Kind.MAP) {
            Expr sequence = expressions.sequence(explode.collection());
            Type element = sequence.type().element();
            boolean spreads = element.arguments().size() > 1 && element.isTuple();
            Type rows = rowsOf(spreads ? element.arguments() : List.of(element));
            collection = new Expr.Apply(
                    Op.CAST,
                    List.of(sequence),
                    rows,
                    true,
                    Sites.of(explode.collection().span()));
        }
        if (!collection.type().fitsColumn()) {
            throw new ScriptError(
                    explode.collection().span(),
                    "A column cannot be of type " + collection.type().element() + ".",
                    "Select strings or numbers from the elements first.");
        }
        RelNode exploded = explode(
                left.plan(),
                left.columns(),
                collection,
                explode.outer(),
                explode.collection().span());
        Rowset elements =
                named(exploded, explode.table(), collection.type().arguments().size());
        return left.beside(elements, withDeclaredTypes(exploded, explode));
    }

    private RelNode withDeclaredTypes(RelNode exploded, Source.Explode explode) {
        List<Expr> columns = new ArrayList<>(Algebra.columns(exploded));
        int index = columns.size() - explode.table().columns().size();
        for (Source.Column column : explode.table().columns()) {
            Expr value = columns.get(index);
            columns.set(
                    index++,
                    column.type()
                            .map(bindings.types()::resolve)
                            .map(type -> Conversions.implicit(
                                    value,
                                    explode.outer() ? type.orNull() : type,
                                    column.name().span()))
                            .orElse(value));
        }
        return Algebra.compute(exploded, columns);
    }

    /** INCLUDE NULLS keeps a row whose values are all null, once, as ADLA did. */
    public Rowset unpivot(Rowset input, Source.Unpivot unpivot) {
        ExpressionBinder expressions = ExpressionBinder.over(input.scope(), bindings);
        List<Expr> listed = unpivot.columns().stream().map(expressions::column).toList();
        Span span = unpivot.value().span();
        Type type = Conversions.commonType(listed)
                .filter(unused -> listed.stream().allMatch(Expr.Input.class::isInstance))
                .orElseThrow(() ->
                        new ScriptError(span, "UNPIVOT needs columns of one type.", "Cast them in an earlier SELECT."));
        Type rowsType = rowsOf(List.of(Type.STRING, type));
        List<Expr> pairs = new ArrayList<>();
        for (Expr column : listed) {
            Expr name = Expr.Constant.of(input.names().get(((Expr.Input) column).index()));
            Expr pair = new Expr.Apply(Op.PACK, rowsType, name, Conversions.convert(column, type, span));
            pairs.add(new Expr.Apply(
                    Op.CONDITIONAL, rowsType, Nulls.isNull(column), Expr.Constant.nullOf(rowsType), pair));
        }
        List<Expr> others = input.columns().stream()
                .filter(Predicate.not(new HashSet<>(listed)::contains))
                .toList();
        RelNode exploded =
                explode(input.plan(), others, new Expr.Apply(Op.CONCAT, rowsType, pairs), unpivot.includeNulls(), span);
        Stream<Name> otherNames =
                others.stream().map(column -> new Name(input.names().get(((Expr.Input) column).index()), span));
        return new Rowset(
                        exploded,
                        Rowset.uniqueNames(Stream.concat(otherNames, Stream.of(unpivot.key(), unpivot.value()))
                                .toList()))
                .as(unpivot.alias().text());
    }

    private static Type rowsOf(List<Type> types) {
        return Type.of(Kind.ROWS).withArguments(types);
    }

    private static RelNode explode(RelNode input, List<Expr> repeated, Expr collection, boolean outer, Span span) {
        return new UnnestRel(
                Algebra.compute(
                        input,
                        Stream.concat(repeated.stream(), Stream.of(collection)).toList()),
                outer,
                Sites.of(span));
    }

    private static Rowset named(RelNode plan, Source.Table table, int width) {
        if (table.columns().size() != width) {
            throw new ScriptError(
                    table.alias().span(),
                    "There are " + width + " columns to name here, not "
                            + table.columns().size() + ".",
                    "List their names after the alias: AS t(a, b).");
        }
        return new Rowset(
                        plan,
                        Rowset.uniqueNames(table.columns().stream()
                                .map(Source.Column::name)
                                .toList()))
                .as(table.alias().text());
    }
}
