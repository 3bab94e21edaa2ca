package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Coercion;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.planner.algebra.ValuesRel;
import dev.tarn.planner.sql.query.Relation;
import dev.tarn.planner.sql.standard.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** VALUES. */
record ListedRows(Context context) {
    Query translate(List<List<ExpressionContext>> syntax) {
        int width = syntax.get(0).size();
        var scope = new Scope(context, Source.unit(context));
        var expressions = new Expressions(scope);
        List<List<Argument>> given = new ArrayList<>();
        for (List<ExpressionContext> row : syntax) {
            if (row.size() != width) {
                throw Context.error(
                        row.get(0),
                        "This row has " + row.size() + " values, but the first has " + width + ".",
                        "Give all rows as many.");
            }
            given.add(expressions.all(row));
        }
        List<Type> types = IntStream.range(0, width)
                .mapToObj(column -> context.at(
                        syntax.get(0).get(column),
                        binder -> Coercion.commonType(
                                given.stream().map(row -> row.get(column)).toList())))
                .toList();
        List<List<Expr>> rows = new ArrayList<>();
        for (List<Argument> row : given) {
            List<ExpressionContext> places = syntax.get(rows.size());
            rows.add(IntStream.range(0, width)
                    .mapToObj(column -> converted(
                            scope.pending()
                                    .allowedIn("VALUES", false, row.get(column).value(), places.get(column)),
                            types.get(column),
                            places.get(column)))
                    .toList());
        }
        List<String> names =
                IntStream.range(0, width).mapToObj(column -> "col" + column).toList();
        return rows.stream().flatMap(List::stream).allMatch(Expr.Constant.class::isInstance)
                ? constants(rows, types, names, syntax.get(0).get(0))
                : computed(rows, types, names, scope, syntax.get(0).get(0));
    }

    private Expr converted(Expr value, Type type, ParseTree place) {
        Expr cast = context.at(place, binder -> binder.cast(value, type));
        return context.constantOf(cast, place)
                .<Expr>map(constant -> constant.as(type.orNull()))
                .orElse(cast);
    }

    private Query constants(List<List<Expr>> rows, List<Type> types, List<String> names, ParseTree place) {
        var plan = new ValuesRel(
                context.setting().cluster(),
                types.stream().map(Type::orNull).toList(),
                rows.stream()
                        .map(row -> row.stream().map(Expr.Constant.class::cast).toList())
                        .toList(),
                context.binder(place).site());
        return Query.of(new Relation(plan, names), context.statement());
    }

    private Query computed(List<List<Expr>> rows, List<Type> types, List<String> names, Scope scope, ParseTree place) {
        List<Block> blocks = rows.stream()
                .map(row -> scope.pending().supply(scope.source().block(), row, place))
                .toList();
        List<Expr.Input> results =
                types.stream().map(context.statement()::newColumn).toList();
        return new Query(
                Block.combine(SqlStdOperatorTable.UNION_ALL, blocks, rows, results),
                names,
                List.copyOf(results),
                List.of());
    }
}
