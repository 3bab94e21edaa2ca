package dev.tarn.planner.csharp;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Span;
import dev.tarn.parser.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Hands an expression to .NET whole, so that its guards hold and a row takes one call. */
public record ForeignBinder(ExpressionBinder expressions, NotInLibrary reason) {
    /** As the type, if one is given. */
    public Expr.Apply bind(Expression syntax, Optional<Type> type) {
        return compile(syntax.span(), printer -> {
            String csharp = type.map(wanted -> printer.cast(wanted, printer.print(syntax)))
                    .orElseGet(() -> printer.print(syntax));
            return expressions.checked() ? "checked(" + csharp + ")" : csharp;
        });
    }

    /** A type of the script's own C#. */
    public Type resolve(TypeName name) {
        return bind(new Expression.Default(name, name.span()), Optional.empty()).type();
    }

    /** What aggregates rows that end in values of these types. Its type's argument is the result's. */
    public Expr.Apply aggregation(TypeName aggregate, List<Type> arguments, Span span) {
        return compile(
                span,
                printer ->
                        "global::Tarn.Aggregation.Of(() => new %s(), (state, row) => state.Accumulate(%s), state => state.Terminate())"
                                .formatted(
                                        printer.spelling().type(aggregate),
                                        IntStream.range(0, arguments.size())
                                                .mapToObj(index -> printer.cast(
                                                        arguments.get(index),
                                                        "row[row.Length - " + (arguments.size() - index) + "]"))
                                                .collect(Collectors.joining(", "))));
    }

    private Expr.Apply compile(Span span, Function<CSharpPrinter, String> print) {
        DotNet dotNet = expressions.context().dotNet().orElseThrow(() -> reason);
        List<String> namespaces = expressions.context().types().namespaces();
        dotNet.require(reason, namespaces);
        List<Expr> operands = new ArrayList<>();
        String csharp = print.apply(new CSharpPrinter(expressions, operands, Map.of(), 0));
        if (expressions.scope().columns().isEmpty()) {
            operands.replaceAll(operand -> expressions.fold(operand, span));
        }
        return dotNet.compile(
                csharp,
                operands,
                namespaces.stream().map(CSharpSpelling::dotted).toList(),
                reason,
                span);
    }
}
