package dev.tarn.planner.csharp;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.Library;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.SqlHabits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What follows a dot or stands in brackets. What comes before a dot may be a value, a rowset's alias or a type. */
record Accesses(ExpressionBinder expressions) {
    /** No type has a longer name, and spelling out each link of a long chain would take quadratic time. */
    private static final int MOST_NAMES = 32;

    Expr property(Expression.Property property) {
        Optional<Name> source = sourceNamed(property.owner());
        if (source.isPresent()) {
            return expressions.scope().only(source.orElseThrow()).find(property.name());
        }
        return expressions
                .context()
                .intrinsic(dottedName(property), List.of(), property.span())
                .orElseGet(() -> on(
                        property.owner(), new Members(property.name(), true, List.of(), List.of(), property.span())));
    }

    Expr call(Expression.Call call) {
        if (call.name().text().startsWith("@")) {
            return invoke(new Expression.Invoke(
                    new Expression.Property(call.owner(), call.name(), call.span()), call.arguments(), call.span()));
        }
        List<Expression> values =
                call.arguments().stream().map(Expression.Argument::value).toList();
        if (call.name().text().equals("op_Like") && values.size() > 1 && values.get(1) instanceof Expression.Literal) {
            new QuotingMistakes(expressions).warnOfQuotedColumn(values.get(0));
        }
        return intrinsicOrJava(call).orElseGet(() -> {
            List<Type> typeArguments = call.typeArguments().stream()
                    .map(expressions.context().types()::resolve)
                    .toList();
            return on(
                    call.owner(),
                    new Members(
                            call.name(), false, typeArguments, expressions.arguments(call.arguments()), call.span()));
        });
    }

    Expr index(Expression.Index index) {
        return new Members(
                        new Name("this", index.span()),
                        false,
                        List.of(),
                        expressions.arguments(index.arguments()),
                        index.span())
                .on(expressions.bind(index.owner()));
    }

    Expr invoke(Expression.Invoke call) {
        if (call.function() instanceof Expression.Reference name && !expressions.knows(name.name())) {
            // ADLA compiled expressions inside a class, which inherited this method.
            if (name.name().equals("Equals")) {
                return new Members(
                                new Name(name.name(), name.span()),
                                false,
                                List.of(),
                                expressions.arguments(call.arguments()),
                                call.span())
                        .on(Type.OBJECT);
            }
            throw new ScriptError(
                    name.span(),
                    "There is no function '" + name.name() + "'.",
                    SqlHabits.insteadOfFunction(name.name())
                            .orElse(
                                    "U-SQL uses C#'s methods, such as s.ToUpper() or Math.Abs(x). Aggregates are upper case."));
        }
        Expr function = expressions.bind(call.function());
        Type type = function.type();
        if (!type.isFunc()
                || Overloads.parametersOf(type).size() != call.arguments().size()) {
            throw new ScriptError(
                    call.span(),
                    type + " cannot be called with " + call.arguments().size() + " arguments.",
                    "Call a Func with one for each of its parameters.");
        }
        for (int index = 0; index < call.arguments().size(); index++) {
            String name = call.arguments().size() == 1 ? "arg" : "arg" + (index + 1);
            call.arguments()
                    .get(index)
                    .label()
                    .filter(label -> !label.text().equals(name))
                    .ifPresent(label -> {
                        throw new ScriptError(
                                label.span(), "A Func takes its arguments by position.", "Remove their names.");
                    });
        }
        List<Expr> operands = new ArrayList<>(List.of(function));
        call.arguments()
                .forEach(argument -> operands.add(
                        expressions.bindAs(argument.value(), type.arguments().get(operands.size() - 1))));
        return new Expr.Apply(Op.INVOKE, operands, Overloads.resultOf(type), true, Sites.of(call.span()));
    }

    /**
     * For an expression that .NET works out: its value, if this is a column, a variable, an aggregate, an intrinsic or a call
     * of Java. Tarn works these out first, so Java cannot stand where a condition or a lambda guards it.
     */
    Optional<Expr> givenByTarn(Expression syntax, Set<String> locals, boolean isGuarded) {
        if (syntax instanceof Expression.Variable variable) {
            return Optional.of(expressions.context().variable(new Name(variable.name(), variable.span())));
        }
        if (syntax instanceof Expression.Aggregate aggregate) {
            return Optional.of(expressions.aggregates().apply(aggregate));
        }
        if (locals.contains(dottedName(syntax instanceof Expression.Call call ? call.owner() : syntax)
                .split("\\.", 2)[0])) {
            return Optional.empty();
        }
        if (syntax instanceof Expression.Property property) {
            return sourceNamed(property.owner()).isPresent()
                    ? Optional.of(property(property))
                    : expressions.context().intrinsic(dottedName(property), List.of(), property.span());
        }
        if (syntax instanceof Expression.Call call) {
            if (isGuarded && userClassNamed(call.owner()).isPresent()) {
                throw new ScriptError(
                        call.span(),
                        "An expression that uses .NET cannot call Java under a condition or in a lambda.",
                        "Call Java in an earlier SELECT, and use its column here.");
            }
            return call.name().text().startsWith("@") ? Optional.empty() : intrinsicOrJava(call);
        }
        return syntax instanceof Expression.Reference ? Optional.of(expressions.bind(syntax)) : Optional.empty();
    }

    private Optional<Expr> intrinsicOrJava(Expression.Call call) {
        List<Expression> values =
                call.arguments().stream().map(Expression.Argument::value).toList();
        return expressions
                .context()
                .intrinsic(dottedName(call.owner()) + "." + call.name().text(), values, call.span())
                .or(() -> userClassNamed(call.owner())
                        .map(owner ->
                                new UserMembers(owner, expressions).call(call.name(), call.arguments(), call.span())));
    }

    /** Whether this is a static method without its arguments, such as {@code int.Parse}. */
    boolean isMethodGroup(Expression syntax) {
        return syntax instanceof Expression.Property property
                && (userClassNamed(property.owner()).isPresent()
                        || typeNamed(property.owner(), property.name()).stream()
                                .flatMap(type -> Library.membersOf(type.name()).stream())
                                .anyMatch(member ->
                                        member.name().equals(property.name().text()) && !member.isProperty()));
    }

    private Expr on(Expression owner, Members member) {
        Optional<Type> type = typeNamed(owner, member.name());
        if (type.isPresent()) {
            return member.on(type.orElseThrow());
        }
        String dotted = dottedName(owner);
        String first = dotted.split("\\.", 2)[0];
        if (first.matches("\\w+")
                && !expressions.knows(first)
                && !expressions.scope().hasSource(first)
                && !startsWithType(owner)) {
            if (!Character.isLowerCase(first.charAt(0))
                    || expressions.scope().columns().isEmpty()) {
                throw expressions.context().types().unknown(dotted, owner.span());
            }
            ScriptError noColumn = expressions.scope().unknown(new Name(first, owner.span()));
            throw expressions.context().dotNet().filter(DotNet::hasUserCode).isPresent()
                    ? new NotInLibrary("", noColumn.span(), noColumn.problem(), noColumn.fix())
                    : noColumn;
        }
        return member.on(expressions.bind(owner));
    }

    private Optional<Class<?>> userClassNamed(Expression owner) {
        String first = dottedName(owner).split("\\.", 2)[0];
        Types types = expressions.context().types();
        return !first.matches("\\w+")
                        || expressions.knows(first)
                        || expressions.scope().hasSource(first)
                ? Optional.empty()
                : types.find(dottedName(owner)).flatMap(types::userClass);
    }

    private boolean startsWithType(Expression owner) {
        return owner instanceof Expression.Property property
                && (typeNamed(property.owner(), property.name()).isPresent() || startsWithType(property.owner()));
    }

    /** As in C#, a column that has a type's name stands for the type before one of its static members. */
    private Optional<Type> typeNamed(Expression owner, Name member) {
        String dotted = dottedName(owner);
        if (!dotted.matches("[\\w.]+") || sourceNamed(owner).isPresent()) {
            return Optional.empty();
        }
        boolean shadowed = expressions.knows(dotted.split("\\.", 2)[0]);
        return expressions
                .context()
                .types()
                .find(dotted)
                .filter(type -> !shadowed || Members.hasStatic(type, member.text()));
    }

    private Optional<Name> sourceNamed(Expression owner) {
        String name = dottedName(owner);
        return Optional.of(new Name(name, owner.span()))
                .filter(source -> expressions.scope().hasSource(name)
                        && !expressions.locals().containsKey(name));
    }

    /** Starts with {@code ?} unless it is made of names alone. */
    static String dottedName(Expression owner) {
        return dottedName(owner, MOST_NAMES);
    }

    private static String dottedName(Expression owner, int most) {
        if (owner instanceof Expression.Property property && most > 0) {
            return dottedName(property.owner(), most - 1) + "."
                    + property.name().text();
        }
        return owner instanceof Expression.Reference reference
                ? reference.name()
                : owner instanceof Expression.Variable variable ? variable.name() : "?";
    }
}
