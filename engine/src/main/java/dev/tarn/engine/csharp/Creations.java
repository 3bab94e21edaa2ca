package dev.tarn.engine.csharp;

import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Kind;
import dev.tarn.executor.plan.Op;
import dev.tarn.executor.plan.Type;
import dev.tarn.executor.usercode.UserMethod;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** {@code new} in all its forms, and {@code default}. */
record Creations(ExpressionBinder expressions) {
    /** An anonymous type's name lists its fields, so that two with the same fields are one type. */
    static List<String> fieldsOf(Type type) {
        return type.name().startsWith("{")
                ? List.of(type.name().substring(1, type.name().length() - 1).split(",", -1))
                : List.of();
    }

    static Expr defaultOf(Type type, Span span) {
        if (type.kind() != Kind.STRUCT || type.nullable()) {
            return Literals.defaultOf(type);
        }
        return construct(
                type,
                Argument.all(
                        type.arguments().stream()
                                .map(part -> defaultOf(part, span))
                                .toList(),
                        span),
                span);
    }

    private static Expr construct(Type type, List<Argument> arguments, Span span) {
        return new Members(new Name("new", span), false, List.of(), arguments, span).on(type);
    }

    Expr object(Expression.New creation) {
        Type type = expressions.context().types().resolve(creation.type());
        Span span = creation.span();
        Optional<Class<?>> userClass = expressions.context().types().userClass(type);
        if (userClass.isPresent()) {
            return new UserMembers(userClass.orElseThrow(), expressions)
                    .call(new Name(UserMethod.CONSTRUCTOR, span), creation.arguments(), span);
        }
        if (type.name().equals("Func") && creation.arguments().size() == 1) {
            return expressions.bindAs(creation.arguments().get(0).value(), type);
        }
        if (creation.arguments().isEmpty() && !type.kind().isReference()) {
            return defaultOf(type, span);
        }
        Expr created = construct(type, expressions.arguments(creation.arguments()), span);
        if (creation.elements().isEmpty()) {
            return created;
        }
        var collection = new Expr.Local("<new>", type);
        List<Expr> operands = new ArrayList<>(List.of(collection, created));
        for (List<Expression> element : creation.elements()) {
            operands.add(Members.callOn(
                    collection,
                    "Add",
                    element.get(0).span(),
                    element.stream().map(expressions::bind).toArray(Expr[]::new)));
        }
        operands.add(collection);
        return new Expr.Apply(Op.LET, type, operands);
    }

    Expr array(Expression.NewArray creation) {
        Span span = creation.span();
        Optional<Type> declared =
                creation.elementType().map(expressions.context().types()::resolve);
        List<Expr> elements = creation.elements().stream()
                .map(element -> declared.map(type -> expressions.bindAs(element, type))
                        .orElseGet(() -> expressions.bind(element)))
                .toList();
        Type element = declared.or(() -> Conversions.commonType(elements))
                .orElseThrow(() -> new ScriptError(
                        span, "These elements have no common type.", "Name the type, as in new string[] {…}."));
        if (elements.isEmpty() && creation.size().isPresent()) {
            Expr size = expressions.bindAs(creation.size().orElseThrow(), Type.INT);
            return Members.callOn(
                    Members.callStatic("Enumerable", "Repeat", span, defaultOf(element, span), size), "ToArray", span);
        }
        Expr vector = new Expr.Apply(
                Op.VECTOR,
                Type.ofClass(Type.VECTOR, element),
                elements.stream()
                        .map(value -> Conversions.convert(value, element, span))
                        .toList());
        // Only byte[] is not a list.
        return Type.vectorOf(element).kind() == Kind.BINARY
                ? Members.callOn(Nulls.retype(vector, Type.ofClass("IEnumerable", element)), "ToArray", span)
                : vector;
    }

    Expr anonymous(Expression.Anonymous creation) {
        List<Expr> values = creation.members().stream()
                .map(member -> expressions.typed(member.expression()))
                .toList();
        String name =
                creation.members().stream().map(ExpressionBinder::nameOf).collect(Collectors.joining(",", "{", "}"));
        return new Expr.Apply(
                Op.TUPLE, Type.ofClass(name, values.stream().map(Expr::type).toArray(Type[]::new)), values);
    }
}
