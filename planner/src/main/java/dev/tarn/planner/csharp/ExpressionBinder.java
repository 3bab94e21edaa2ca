package dev.tarn.planner.csharp;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.Query;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Source;
import dev.tarn.parser.Span;
import dev.tarn.parser.Step;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * Types an expression over a scope's columns and the variables of the lambdas around it. One that needs more than Tarn's
 * library goes to the {@link ForeignBinder}.
 *
 * @param groupKeys of the grouping whose results the expression is over
 * @param isPart whether what it binds is within another expression
 */
public record ExpressionBinder(
        ScriptContext context,
        Scope scope,
        Map<String, Expr> locals,
        Function<Expression.Aggregate, Expr> aggregates,
        List<Expression> groupKeys,
        boolean checked,
        boolean isPart) {
    /** A binder for a place where aggregates cannot stand. */
    public static ExpressionBinder over(Scope scope, ScriptContext context) {
        Function<Expression.Aggregate, Expr> refuse = aggregate -> {
            throw new ScriptError(
                    aggregate.span(),
                    aggregate.function() + " cannot be used here.",
                    "It belongs in the select list, or without OVER in HAVING, and does not nest.");
        };
        return new ExpressionBinder(context, scope, Map.of(), refuse, List.of(), true, false);
    }

    public ExpressionBinder withAggregates(Function<Expression.Aggregate, Expr> binder) {
        // An expression is gone through again if it turns out to need .NET.
        var bound = new IdentityHashMap<Expression.Aggregate, Expr>();
        return new ExpressionBinder(
                context,
                scope,
                locals,
                aggregate -> bound.computeIfAbsent(aggregate, binder),
                groupKeys,
                checked,
                isPart);
    }

    public ExpressionBinder withGroupKeys(List<Expression> keys) {
        return new ExpressionBinder(context, scope, locals, aggregates, keys, checked, isPart);
    }

    ExpressionBinder forParts(boolean checksOverflow) {
        return new ExpressionBinder(context, scope, locals, aggregates, groupKeys, checksOverflow, true);
    }

    ExpressionBinder with(String name, Expr value) {
        Map<String, Expr> more = new HashMap<>(locals);
        more.put(name, value);
        return new ExpressionBinder(context, scope, more, aggregates, groupKeys, checked, true);
    }

    boolean knows(String name) {
        return locals.containsKey(name) || scope.hasColumn(name);
    }

    /** A column's name is its alias, or else the name that its expression ends in. */
    public static String nameOf(Query.Value item) {
        if (item.alias().isPresent()) {
            return item.alias().orElseThrow().text();
        }
        if (item.expression() instanceof Expression.Reference reference) {
            return reference.name();
        }
        if (item.expression() instanceof Expression.Property property) {
            return property.name().text();
        }
        throw new ScriptError(item.expression().span(), "This column has no name.", "Add AS and a name after it.");
    }

    public static String dottedName(Expression syntax) {
        return Accesses.dottedName(syntax);
    }

    public Expr condition(Expression syntax) {
        return OperatorBinder.condition(bind(syntax), syntax.span());
    }

    /** Binds an expression whose own type is to be used. */
    public Expr typed(Expression syntax) {
        Expr value = bind(syntax);
        if (value.type().kind() == Kind.NULL || value.type().kind() == Kind.VOID) {
            throw new ScriptError(
                    syntax.span(),
                    "This " + value.type() + " has no type.",
                    "Give it one with a cast, such as (int?)null.");
        }
        return value;
    }

    public Expr column(Expression syntax) {
        Expr value = typed(syntax);
        if (!value.type().fitsColumn()) {
            boolean sequence = value.isForeign()
                    ? !value.type().arguments().isEmpty()
                    : Conversions.viewAs(value.type(), "IEnumerable").isPresent();
            throw new ScriptError(
                    syntax.span(),
                    "A column cannot be of type "
                            + (value.isForeign() ? value.type().name() : value.type()) + ".",
                    sequence
                            ? "Wrap it: SqlArray.Create(…)."
                            : "Take a number or a string from it, such as with ToString().");
        }
        return value;
    }

    /** Binds an expression whose values are to be grouped or sorted. */
    public Expr comparable(Expression syntax) {
        return requireComparable(column(syntax), syntax.span());
    }

    public static Expr requireComparable(Expr value, Span span) {
        if (!Texts.hasPlainText(value.type())) {
            throw new ScriptError(
                    span,
                    "Values of type " + value.type() + " cannot be compared, grouped or sorted.",
                    "Turn them into text first, such as with string.Join.");
        }
        return value;
    }

    /** Binds anything that can be enumerated, as an {@code IEnumerable<T>}. */
    public Expr sequence(Expression syntax) {
        Expr value = typed(syntax);
        Type view = Conversions.viewAs(value.type(), "IEnumerable")
                .orElseThrow(() -> new ScriptError(
                        syntax.span(), value.type() + " is not a collection.", "Use an array, a map or a sequence."));
        return Conversions.convert(value, view, syntax.span());
    }

    /** Works out an expression that reads no columns, as the given type. */
    public Expr.Constant constant(Expression syntax, Type type) {
        return fold(bindAs(syntax, type), syntax.span());
    }

    public Expr.Constant fold(Expr value, Span span) {
        return value instanceof Expr.Constant constant
                ? constant
                : Sites.blame(span, () -> context.evaluator().evaluate(value));
    }

    /** Binds an expression where a value of the type is needed, which is what gives a lambda its meaning. */
    public Expr bindAs(Expression syntax, Type type) {
        if (!isPart) {
            try {
                return forParts(checked).bindAs(syntax, type);
            } catch (NotInLibrary reason) {
                var foreign = new ForeignBinder(this, reason);
                return type.fitsColumn()
                        ? Conversions.implicit(bind(syntax), type, syntax.span())
                        : foreign.bind(syntax, Optional.of(type));
            }
        }
        if (type.isFunc()
                && syntax instanceof Expression.Conditional choice
                && choice.otherwise().isPresent()) {
            return new Expr.Apply(
                    Op.CONDITIONAL,
                    type,
                    condition(choice.condition()),
                    bindAs(choice.then(), type),
                    bindAs(choice.otherwise().orElseThrow(), type));
        }
        if (type.isFunc() && argument(syntax) instanceof Argument.Callable callable) {
            return callable.bind()
                    .apply(Argument.Callable.Shape.of(type))
                    .orElseThrow(() -> new ScriptError(
                            syntax.span(),
                            "This lambda's parameters are not those of " + type + ".",
                            "Give it one for each type but the last."))
                    .as(type);
        }
        return Conversions.implicit(bind(syntax), type, syntax.span());
    }

    List<Argument> arguments(List<Expression.Argument> arguments) {
        return arguments.stream()
                .map(given -> {
                    Argument argument = argument(given.value());
                    return given.label()
                            .<Argument>map(label -> new Argument.Named(label.text(), argument))
                            .orElse(argument);
                })
                .toList();
    }

    Argument argument(Expression syntax) {
        Span span = syntax.span();
        if (syntax instanceof Expression.Lambda lambda) {
            return LambdaBinder.callable(
                    arity -> Optional.of(lambda)
                            .filter(unused -> lambda.parameters().size() == arity),
                    this);
        }
        if (new Accesses(this).isMethodGroup(syntax)) {
            var method = (Expression.Property) syntax;
            Step body = new Step.Return(Expression.Call.of(
                    method.owner(), method.name().text(), span, new Expression.Reference("<argument>", span)));
            return argument(new Expression.Lambda(
                    List.of(new Source.Column(new Name("<argument>", span), Optional.empty())), body, span));
        }
        if (syntax instanceof Expression.Out out) {
            if (locals.get(out.variable().text()) instanceof Expr.Local local) {
                return new Argument.Out(local);
            }
            throw new ScriptError(
                    span,
                    "Only a lambda's own variable can be an out argument.",
                    "Declare it in the body of a lambda: s => { int n; … }.");
        }
        return new Argument.Value(bind(syntax), span);
    }

    public Expr bind(Expression syntax) {
        if (!isPart) {
            try {
                return forParts(checked).bindHere(syntax);
            } catch (NotInLibrary reason) {
                return new ForeignBinder(this, reason).bind(syntax, Optional.empty());
            }
        }
        Expr value = bindHere(syntax);
        if (value.type().holdsUserTypes() || (value.isForeign() && !value.type().fitsColumn())) {
            throw new NotInLibrary(
                    "Object",
                    syntax.span(),
                    "Only .NET can use a " + value.type().name() + ".",
                    "");
        }
        return value;
    }

    private Expr bindHere(Expression syntax) {
        if (syntax instanceof Expression.Literal literal) {
            return Literals.of(literal);
        }
        if (syntax instanceof Expression.Reference reference) {
            return Objects.requireNonNullElseGet(
                    locals.get(reference.name()), () -> scope.find(new Name(reference.name(), reference.span())));
        }
        if (syntax instanceof Expression.Variable variable) {
            return context.variable(new Name(variable.name(), variable.span()));
        }
        if (syntax instanceof Expression.Unary unary) {
            return new OperatorBinder(unary.operator(), checked, unary.span()).unary(bind(unary.operand()));
        }
        if (syntax instanceof Expression.Binary binary) {
            return binary(binary);
        }
        if (syntax instanceof Expression.Conditional conditional) {
            return conditional(conditional);
        }
        if (syntax instanceof Expression.Cast cast) {
            Type type = context.types().resolve(cast.type());
            return type.isFunc() ? bindAs(cast.operand(), type) : cast(bind(cast.operand()), type, cast.span());
        }
        if (syntax instanceof Expression.OverflowScope overflow) {
            return forParts(overflow.checked()).bind(overflow.operand());
        }
        if (syntax instanceof Expression.Let let) {
            return Nulls.let(
                    let.name().text(),
                    typed(let.value()),
                    value -> with(let.name().text(), value).bind(let.body()));
        }
        if (syntax instanceof Expression.IfNotNull guarded) {
            return Nulls.ifNotNull(
                    typed(guarded.owner()),
                    owner -> with(guarded.name().text(), owner).bind(guarded.access()));
        }
        return syntax instanceof Expression.Aggregate aggregate ? aggregates.apply(aggregate) : delegate(syntax);
    }

    private Expr binary(Expression.Binary syntax) {
        var operator = new OperatorBinder(syntax.operator(), checked, syntax.span());
        Expr left = bind(syntax.left());
        Expr right = bind(syntax.right());
        if (operator.compares()) {
            new QuotingMistakes(this).inComparison(syntax, left, right);
        }
        return operator.binary(left, right);
    }

    private Expr delegate(Expression syntax) {
        if (syntax instanceof Expression.Property property) {
            return new Accesses(this).property(property);
        }
        if (syntax instanceof Expression.Call call) {
            return new Accesses(this).call(call);
        }
        if (syntax instanceof Expression.Index index) {
            return new Accesses(this).index(index);
        }
        if (syntax instanceof Expression.Invoke call) {
            return new Accesses(this).invoke(call);
        }
        if (syntax instanceof Expression.In in) {
            return new Predicates(this).in(in);
        }
        if (syntax instanceof Expression.Between between) {
            return new Predicates(this).between(between);
        }
        if (syntax instanceof Expression.TypeTest test) {
            return new Predicates(this).typeTest(test);
        }
        if (syntax instanceof Expression.New creation) {
            return new Creations(this).object(creation);
        }
        if (syntax instanceof Expression.NewArray creation) {
            return new Creations(this).array(creation);
        }
        if (syntax instanceof Expression.Anonymous creation) {
            return new Creations(this).anonymous(creation);
        }
        if (syntax instanceof Expression.Default empty) {
            return Creations.defaultOf(context.types().resolve(empty.type()), empty.span());
        }
        throw syntax instanceof Expression.TypeOf || syntax instanceof Expression.Initialized
                ? new NotInLibrary(
                        "Object",
                        syntax.span(),
                        "Tarn's own library has no "
                                + (syntax instanceof Expression.TypeOf ? "typeof." : "object initialisers."),
                        "Use a constructor or a method instead.")
                : new ScriptError(
                        syntax.span(),
                        "A lambda has no type of its own.",
                        "Pass it to a method, or give it a type such as Func<int, int>.");
    }

    Expr cast(Expr value, Type to, Span span) {
        Type from = value.type();
        if (Conversions.isImplicit(value, to)) {
            return Conversions.convert(value, to, span);
        }
        if (!Conversions.isExplicit(from, to)) {
            String fix = to.kind() == Kind.STRING
                    ? "Use ToString()."
                    : from.kind() == Kind.STRING ? "Use " + to.name() + ".Parse(…)." : "Use a method that converts it.";
            throw new ScriptError(span, from + " cannot be cast to " + to + ".", fix);
        }
        if (from.kind().isFloating() && to.kind() == Kind.DECIMAL) {
            return cast(
                    Nulls.ifNotNull(value, real -> Members.callStatic("decimal", "op_Explicit", span, real)), to, span);
        }
        return new Expr.Apply(Op.CAST, List.of(value), to, checked, Sites.of(span));
    }

    private Expr conditional(Expression.Conditional syntax) {
        Span span = syntax.span();
        Expr condition = condition(syntax.condition());
        Expr then = bind(syntax.then());
        Expr otherwise = bind(syntax.otherwise().orElse(new Expression.Literal(null, span)));
        if (then.type().kind() == Kind.NULL && otherwise.type().kind() == Kind.NULL) {
            return then;
        }
        Type type = Conversions.commonType(List.of(then, otherwise))
                .orElseThrow(() -> new ScriptError(
                        span,
                        "The results are " + then.type() + " and " + otherwise.type() + ", which have no common type.",
                        "Cast one of them."));
        return new Expr.Apply(
                Op.CONDITIONAL,
                type,
                condition,
                Conversions.convert(then, type, span),
                Conversions.convert(otherwise, type, span));
    }
}
