package dev.tarn.parser;

import dev.tarn.parser.grammar.UsqlBaseVisitor;
import dev.tarn.parser.grammar.UsqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the operands of expressions from the parse tree. */
final class Primaries extends UsqlBaseVisitor<Expression> {
    private static final Primaries BUILDER = new Primaries();

    private Primaries() {}

    static Expression of(UsqlParser.PrimaryContext primary) {
        return BUILDER.visit(primary);
    }

    static List<Expression.Argument> arguments(UsqlParser.@Nullable ArgumentsContext list) {
        return list == null
                ? List.of()
                : list.argument().stream()
                        .map(argument -> new Expression.Argument(Names.optional(argument.label), value(argument)))
                        .toList();
    }

    private static Expression value(UsqlParser.ArgumentContext argument) {
        return argument.variable == null
                ? Expressions.of(argument.expression())
                : new Expression.Out(Names.of(argument.variable), Spans.of(argument));
    }

    @Override
    public Expression visitLiteral(UsqlParser.LiteralContext literal) {
        return new Expression.Literal(LiteralValues.value(literal.value), Spans.of(literal));
    }

    @Override
    public Expression visitInterpolated(UsqlParser.InterpolatedContext string) {
        return Interpolation.translate(string.getStart());
    }

    @Override
    public Expression visitAggregate(UsqlParser.AggregateContext aggregate) {
        return new Expression.Aggregate(
                aggregate.function.getText(),
                aggregate.distinct != null,
                Names.types(aggregate.typeArguments()),
                Expressions.list(aggregate.expressions()),
                Queries.sortItems(aggregate.orderBy()),
                Optional.ofNullable(aggregate.window()).map(Primaries::window),
                Spans.of(aggregate));
    }

    private static Expression.Window window(UsqlParser.WindowContext window) {
        List<Expression.Bound> frame = new ArrayList<>(
                window.frameBound().stream().map(Primaries::bound).toList());
        if (frame.size() == 1) {
            frame.add(currentRow(Spans.of(window)));
        }
        return new Expression.Window(
                Expressions.list(window.expressions()), Queries.sortItems(window.orderBy()), frame);
    }

    private static Expression.Bound bound(UsqlParser.FrameBoundContext bound) {
        return bound.unbounded == null && bound.postfix() == null
                ? currentRow(Spans.of(bound))
                : new Expression.Bound(
                        Optional.ofNullable(bound.postfix()).map(Expressions::of),
                        bound.preceding != null,
                        Spans.of(bound));
    }

    private static Expression.Bound currentRow(Span span) {
        return new Expression.Bound(Optional.of(new Expression.Literal(0, span)), false, span);
    }

    @Override
    public Expression visitOverflowScope(UsqlParser.OverflowScopeContext scope) {
        Expression operand = Expressions.of(scope.expression());
        String keyword = scope.keyword.getText();
        return keyword.equals("CSHARP")
                ? operand
                : new Expression.OverflowScope(keyword.equals("checked"), operand, Spans.of(scope));
    }

    @Override
    public Expression visitOfType(UsqlParser.OfTypeContext of) {
        return of.keyword.getText().equals("default")
                ? new Expression.Default(Names.type(of.type()), Spans.of(of))
                : new Expression.TypeOf(Names.type(of.type()), Spans.of(of));
    }

    @Override
    public Expression visitCaseOf(UsqlParser.CaseOfContext choice) {
        Optional<Expression> rest = Optional.ofNullable(choice.otherwise).map(Expressions::of);
        Optional<Expression> given = Optional.ofNullable(choice.subject).map(Expressions::of);
        Optional<Expression> workedOutOnce = given.filter(value -> !(value instanceof Expression.Literal));
        var name = new Name("<case>", Spans.of(choice));
        Optional<Expression> subject = workedOutOnce
                .<Expression>map(value -> new Expression.Reference(name.text(), value.span()))
                .or(() -> given);
        List<UsqlParser.CaseArmContext> arms = choice.caseArm();
        for (int index = arms.size() - 1; index >= 0; index--) {
            UsqlParser.CaseArmContext arm = arms.get(index);
            Expression when = Expressions.of(arm.expression(0));
            Expression test = subject.<Expression>map(value -> new Expression.Binary("==", value, when, when.span()))
                    .orElse(when);
            rest = Optional.of(
                    new Expression.Conditional(test, Expressions.of(arm.expression(1)), rest, Spans.of(choice)));
        }
        Expression chain = rest.orElseThrow();
        return workedOutOnce
                .<Expression>map(value -> new Expression.Let(name, value, chain, name.span()))
                .orElse(chain);
    }

    @Override
    public Expression visitCreation(UsqlParser.CreationContext creation) {
        Span span = Spans.of(creation);
        List<UsqlParser.ElementContext> listed = creation.initializer() == null
                ? List.of()
                : creation.initializer().element();
        if (listed.stream().anyMatch(element -> element.name() != null)) {
            if (creation.bracket != null || listed.stream().anyMatch(element -> element.name() == null)) {
                throw new ScriptError(span, "This initialiser mixes members with elements.", "Give it only one kind.");
            }
            return new Expression.Initialized(
                    new Expression.New(Names.type(creation.type()), arguments(creation.arguments()), List.of(), span),
                    listed.stream()
                            .map(member ->
                                    new Query.Value(Expressions.of(member.expression()), Names.optional(member.name())))
                            .toList(),
                    span);
        }
        List<List<Expression>> elements = listed.stream()
                .map(element -> element.expression() != null
                        ? List.of(Expressions.of(element.expression()))
                        : Expressions.list(element.expressions()))
                .toList();
        Optional<TypeName> type = Names.optionalType(creation.type());
        if (creation.bracket == null && !type.orElseThrow().name().equals(TypeName.ARRAY)) {
            return new Expression.New(type.orElseThrow(), arguments(creation.arguments()), elements, span);
        }
        return new Expression.NewArray(
                creation.bracket == null ? type.map(array -> array.arguments().get(0)) : type,
                Optional.ofNullable(creation.size).map(Expressions::of),
                elements.stream().flatMap(List::stream).toList(),
                span);
    }

    @Override
    public Expression visitAnonymous(UsqlParser.AnonymousContext anonymous) {
        return new Expression.Anonymous(
                anonymous.anonymousMember().stream()
                        .map(member ->
                                new Query.Value(Expressions.of(member.expression()), Names.optional(member.name())))
                        .toList(),
                Spans.of(anonymous));
    }

    @Override
    public Expression visitReference(UsqlParser.ReferenceContext reference) {
        return new Expression.Reference(Names.of(reference).text(), Spans.of(reference));
    }

    @Override
    public Expression visitVariable(UsqlParser.VariableContext variable) {
        return new Expression.Variable(variable.getText(), Spans.of(variable));
    }

    @Override
    public Expression visitParenthesized(UsqlParser.ParenthesizedContext parenthesized) {
        return Expressions.of(parenthesized.expression());
    }
}
