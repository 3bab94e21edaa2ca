package dev.tarn.planner.csharp;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.foreign.ForeignCompiler;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Query;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Writes an expression as C#. What only Tarn can work out, such as a column, a variable or an aggregate, is added to the
 * operands. All but postfix forms are in brackets.
 *
 * @param locals the C# for each variable of the lambdas around it
 * @param depth how many variables and conditions are around it. Only what has none is sure to run once for each row.
 */
record CSharpPrinter(ExpressionBinder expressions, List<Expr> operands, Map<String, String> locals, int depth) {
    private static final String USQL = "global::Tarn.Usql.";
    private static final Set<String> SHORT_CIRCUITS = Set.of("&&", "||", "??");

    CSharpSpelling spelling() {
        return new CSharpSpelling(expressions.context().types());
    }

    /** Its name in C# has a number, since C# lets no variable hide another. */
    CSharpPrinter declaring(String name) {
        return with(name, CSharpSpelling.identifier(name) + "_" + depth);
    }

    private CSharpPrinter with(String name, String csharp) {
        Map<String, String> more = new HashMap<>(locals);
        more.put(name, csharp);
        return new CSharpPrinter(expressions, operands, more, depth + 1);
    }

    CSharpPrinter guarded() {
        return new CSharpPrinter(expressions, operands, locals, depth + 1);
    }

    String local(String name) {
        return requireNonNull(locals.get(name));
    }

    String cast(Type type, String value) {
        return "((" + spelling().type(type) + ")(" + value + "))";
    }

    String print(Expression syntax) {
        return groupKey(syntax).map(key -> operand(key, syntax.span())).orElseGet(() -> access(syntax));
    }

    /** After a grouping, a key has a value although its columns have none. */
    private Optional<Expr> groupKey(Expression syntax) {
        ExpressionBinder rows = expressions.withGroupKeys(List.of());
        return expressions.groupKeys().stream()
                .filter(key -> key.getClass() == syntax.getClass() && !(key instanceof Expression.Reference))
                .filter(key -> alone(key, rows, Map.of()).equals(alone(syntax, rows, locals)))
                .findFirst()
                .map(rows::bind);
    }

    private static List<Object> alone(Expression syntax, ExpressionBinder rows, Map<String, String> locals) {
        List<Expr> read = new ArrayList<>();
        return List.of(
                new CSharpPrinter(rows, read, locals, 0).print(syntax),
                read.stream().map(Expr::withoutPositions).toList());
    }

    private String operand(Expr value, Span span) {
        if (!value.type().fitsColumn()) {
            DotNet.Definition definition = expressions
                    .context()
                    .dotNet()
                    .flatMap(dotNet -> dotNet.definitionOf(value))
                    .orElseThrow(() -> new ScriptError(
                            span,
                            "This " + value.type() + " cannot be passed to C#.",
                            "Pass values that a column can hold."));
            String csharp =
                    new CSharpPrinter(definition.constants(), operands, Map.of(), depth).print(definition.syntax());
            return definition.type().map(type -> cast(type, csharp)).orElse(csharp);
        }
        if (!operands.contains(value)) {
            operands.add(value);
        }
        return cast(value.type(), ForeignCompiler.OPERANDS + "[" + operands.indexOf(value) + "]");
    }

    private String access(Expression syntax) {
        Optional<Expr> own = new Accesses(expressions).givenByTarn(syntax, locals.keySet(), depth > 0);
        if (own.isPresent()) {
            return operand(own.orElseThrow(), syntax.span());
        }
        if (syntax instanceof Expression.Reference reference) {
            return local(reference.name());
        }
        if (syntax instanceof Expression.Property property) {
            return owner(property.owner()) + "."
                    + CSharpSpelling.identifier(property.name().text());
        }
        if (syntax instanceof Expression.Call call) {
            return call(call);
        }
        if (syntax instanceof Expression.Invoke call) {
            boolean isInherited = call.function() instanceof Expression.Reference name && isUnknown(name);
            return (isInherited ? owner(call.function()) : print(call.function())) + "(" + arguments(call.arguments())
                    + ")";
        }
        if (syntax instanceof Expression.Index index) {
            return print(index.owner()) + "[" + arguments(index.arguments()) + "]";
        }
        if (syntax instanceof Expression.Literal literal) {
            return CSharpSpelling.literal(literal.value());
        }
        if (syntax instanceof Expression.Out out) {
            return "out " + print(new Expression.Reference(out.variable().text(), out.span()));
        }
        return "(" + operation(syntax) + ")";
    }

    private String call(Expression.Call call) {
        String name = call.name().text();
        String method = name.equals("op_Like")
                ? USQL + "Like"
                : name.startsWith("@")
                        ? print(new Expression.Property(call.owner(), call.name(), call.span()))
                        : owner(call.owner()) + "." + CSharpSpelling.identifier(name);
        return method
                + CSharpSpelling.typeArguments(
                        call.typeArguments().stream().map(spelling()::type).toList()) + "("
                + arguments(call.arguments()) + ")";
    }

    private boolean isUnknown(Expression.Reference name) {
        return !locals.containsKey(name.name()) && !expressions.knows(name.name());
    }

    /** What stands before a dot may also be a type or a namespace. */
    private String owner(Expression syntax) {
        return syntax instanceof Expression.Reference name && isUnknown(name)
                ? spelling().name(name.name())
                : print(syntax);
    }

    private String arguments(List<Expression.Argument> arguments) {
        return list(
                arguments,
                argument -> argument.label()
                                .map(label -> CSharpSpelling.identifier(label.text()) + ": ")
                                .orElse("")
                        + print(argument.value()));
    }

    private static <T> String list(List<T> items, Function<T, String> print) {
        return items.stream().map(print).collect(Collectors.joining(", "));
    }

    private String operation(Expression syntax) {
        if (syntax instanceof Expression.Unary unary) {
            return unary.operator() + print(unary.operand());
        }
        if (syntax instanceof Expression.Binary binary) {
            CSharpPrinter right = SHORT_CIRCUITS.contains(binary.operator()) ? guarded() : this;
            return print(binary.left()) + " " + binary.operator() + " " + right.print(binary.right());
        }
        if (syntax instanceof Expression.Conditional choice) {
            Expression otherwise = choice.otherwise().orElse(new Expression.Literal(null, choice.span()));
            return print(choice.condition()) + " ? " + guarded().branch(choice.then(), otherwise) + " : "
                    + guarded().branch(otherwise, choice.then());
        }
        if (syntax instanceof Expression.Cast cast) {
            return "(" + spelling().type(cast.type()) + ")(" + print(cast.operand()) + ")";
        }
        if (syntax instanceof Expression.TypeTest test) {
            return print(test.operand())
                    + (test.converts() ? " as " : " is ")
                    + spelling().type(test.type());
        }
        if (syntax instanceof Expression.OverflowScope scope) {
            return (scope.checked() ? "checked(" : "unchecked(") + print(scope.operand()) + ")";
        }
        if (syntax instanceof Expression.IfNotNull guarded) {
            return with(guarded.name().text(), print(guarded.owner()) + "?").print(guarded.access());
        }
        if (syntax instanceof Expression.Let let) {
            return let(let.name().text(), let.value(), (body, value) -> body.print(let.body()));
        }
        if (syntax instanceof Expression.In in) {
            return let(
                    "in",
                    in.value(),
                    (body, value) -> in.candidates().stream()
                            .map(candidate -> value + " == " + body.print(candidate))
                            .collect(Collectors.joining(" || ")));
        }
        if (syntax instanceof Expression.Between between) {
            return let(
                    "in",
                    between.value(),
                    (body, value) -> value + " >= " + body.print(between.least()) + " && " + value + " <= "
                            + body.print(between.greatest()));
        }
        return syntax instanceof Expression.Lambda lambda ? new LambdaPrinter(this).lambda(lambda) : creation(syntax);
    }

    /** Tarn, unlike C#, finds a type for a number beside a null. */
    private String branch(Expression branch, Expression other) {
        return isNull(other) && !isNull(branch) ? USQL + "OrNull(" + print(branch) + ")" : print(branch);
    }

    private static boolean isNull(Expression syntax) {
        return syntax instanceof Expression.Literal literal && literal.value() == null;
    }

    private String let(String name, Expression value, BiFunction<CSharpPrinter, String, String> body) {
        CSharpPrinter inner = declaring(name);
        return USQL + "Let(" + print(value) + ", " + inner.local(name) + " => " + body.apply(inner, inner.local(name))
                + ")";
    }

    private String creation(Expression syntax) {
        if (syntax instanceof Expression.New creation) {
            return "new " + spelling().type(creation.type()) + "(" + arguments(creation.arguments()) + ")"
                    + (creation.elements().isEmpty()
                            ? ""
                            : " { " + list(creation.elements(), element -> "{ " + list(element, this::print) + " }")
                                    + " }");
        }
        if (syntax instanceof Expression.Initialized object) {
            return creation(object.creation()) + members(object.members());
        }
        if (syntax instanceof Expression.Anonymous object) {
            return "new" + members(object.members());
        }
        if (syntax instanceof Expression.NewArray array) {
            return "new " + array.elementType().map(spelling()::type).orElse("") + "["
                    + array.size().map(this::print).orElse("") + "]"
                    + (array.size().isPresent() && array.elements().isEmpty()
                            ? ""
                            : " { " + list(array.elements(), this::print) + " }");
        }
        return syntax instanceof Expression.TypeOf of
                ? "typeof(" + spelling().type(of.type()) + ")"
                : "default(" + spelling().type(((Expression.Default) syntax).type()) + ")";
    }

    private String members(List<Query.Value> members) {
        return " { "
                + list(
                        members,
                        member -> CSharpSpelling.identifier(ExpressionBinder.nameOf(member)) + " = "
                                + print(member.expression()))
                + " }";
    }
}
