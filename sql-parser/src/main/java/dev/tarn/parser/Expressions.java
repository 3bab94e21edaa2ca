package dev.tarn.parser;

import dev.tarn.parser.grammar.UsqlBaseVisitor;
import dev.tarn.parser.grammar.UsqlLexer;
import dev.tarn.parser.grammar.UsqlParser;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds operators from the parse tree. {@link Primaries} builds their operands. */
final class Expressions extends UsqlBaseVisitor<Expression> {
    private static final Expressions BUILDER = new Expressions();

    private Expressions() {}

    static Expression of(ParserRuleContext expression) {
        return BUILDER.visit(expression);
    }

    static List<Expression> list(UsqlParser.@Nullable ExpressionsContext list) {
        return list == null
                ? List.of()
                : list.expression().stream().map(BUILDER::visit).toList();
    }

    @Override
    public Expression visitLambda(UsqlParser.LambdaContext lambda) {
        List<Source.Column> parameters = lambda.name() != null
                ? List.of(new Source.Column(Names.of(lambda.name()), Optional.empty()))
                : lambda.lambdaParameter().stream()
                        .map(parameter ->
                                new Source.Column(Names.of(parameter.name()), Names.optionalType(parameter.type())))
                        .toList();
        Step body = lambda.block() != null ? Steps.of(lambda.block()) : new Step.Return(visit(lambda.expression()));
        return new Expression.Lambda(parameters, body, Spans.of(lambda));
    }

    @Override
    public Expression visitLinq(UsqlParser.LinqContext linq) {
        return QuerySyntax.translate(linq);
    }

    @Override
    public Expression visitConditional(UsqlParser.ConditionalContext choice) {
        Expression first = visit(choice.getChild(0));
        return choice.expression().isEmpty()
                ? first
                : new Expression.Conditional(
                        first, visit(choice.expression(0)), Optional.of(visit(choice.expression(1))), Spans.of(choice));
    }

    @Override
    public Expression visitNot(UsqlParser.NotContext not) {
        return new Expression.Unary("!", visit(not.operation()), Spans.of(not));
    }

    @Override
    public Expression visitLogical(UsqlParser.LogicalContext logical) {
        return Junctions.isJunction(logical)
                ? Junctions.of(logical)
                : new Expression.Binary(
                        "??", visit(logical.operation(0)), visit(logical.operation(1)), Spans.of(logical));
    }

    @Override
    public Expression visitBinary(UsqlParser.BinaryContext binary) {
        if (Junctions.isJunction(binary)) {
            return Junctions.of(binary);
        }
        String operator = binary.shiftRight != null ? ">>" : binary.operator.getText();
        return new Expression.Binary(operator, visit(binary.term(0)), visit(binary.term(1)), Spans.of(binary));
    }

    @Override
    public Expression visitTypeTest(UsqlParser.TypeTestContext test) {
        return new Expression.TypeTest(
                test.operator.getText().equals("as"), visit(test.term()), Names.type(test.type()), Spans.of(test));
    }

    @Override
    public Expression visitIsNull(UsqlParser.IsNullContext test) {
        var nothing = new Expression.Literal(null, Spans.of(test.getStop()));
        return new Expression.Binary(test.negated == null ? "==" : "!=", visit(test.term()), nothing, Spans.of(test));
    }

    @Override
    public Expression visitInList(UsqlParser.InListContext in) {
        Expression value = visit(in.term());
        return negatedBy(
                in.negated,
                in.array == null
                        ? new Expression.In(value, list(in.expressions()), Spans.of(in))
                        : Expression.Call.of(
                                new Expression.Variable(in.array.getText(), Spans.of(in.array)),
                                "Contains",
                                Spans.of(in),
                                value));
    }

    @Override
    public Expression visitBetween(UsqlParser.BetweenContext between) {
        return negatedBy(
                between.negated,
                new Expression.Between(
                        visit(between.term(0)), visit(between.term(1)), visit(between.term(2)), Spans.of(between)));
    }

    @Override
    public Expression visitLike(UsqlParser.LikeContext like) {
        Span span = Spans.of(like);
        Stream<ParserRuleContext> pattern = like.term(1) instanceof UsqlParser.EscapedContext escaped
                ? Stream.of(escaped.term(), escaped.unary())
                : Stream.of(like.term(1));
        Expression[] operands =
                Stream.concat(Stream.of(like.term(0)), pattern).map(this::visit).toArray(Expression[]::new);
        return negatedBy(
                like.negated, Expression.Call.of(new Expression.Reference("string", span), "op_Like", span, operands));
    }

    @Override
    public Expression visitEscaped(UsqlParser.EscapedContext escaped) {
        throw new ScriptError(Spans.of(escaped), "ESCAPE belongs to LIKE.", "Write text LIKE pattern ESCAPE '!'.");
    }

    private static Expression negatedBy(@Nullable Token not, Expression test) {
        return not == null ? test : new Expression.Unary("!", test, test.span());
    }

    @Override
    public Expression visitSigned(UsqlParser.SignedContext prefix) {
        String operator = prefix.operator.getText();
        UsqlParser.UnaryContext operand = prefix.unary();
        // The least int and long can only be written with their sign.
        if (operator.equals("-")
                && operand.getStart() == operand.getStop()
                && operand.getStart().getType() == UsqlLexer.INTEGER) {
            Span span = Spans.of(prefix);
            return new Expression.Literal(LiteralValues.integer(operand.getText(), /* negative= */ true, span), span);
        }
        return new Expression.Unary(operator, visit(operand), Spans.of(prefix));
    }

    @Override
    public Expression visitInverted(UsqlParser.InvertedContext prefix) {
        return new Expression.Unary(prefix.operator.getText(), visit(prefix.unary()), Spans.of(prefix));
    }

    @Override
    public Expression visitKeywordCast(UsqlParser.KeywordCastContext cast) {
        Name keyword = Names.of(cast.TYPE_KEYWORD().getSymbol());
        return new Expression.Cast(
                new TypeName(keyword.text(), List.of(), cast.nullable != null, keyword.span()),
                visit(cast.unary()),
                Spans.of(cast));
    }

    @Override
    public Expression visitNamedCast(UsqlParser.NamedCastContext cast) {
        return new Expression.Cast(Names.type(cast.type()), visit(cast.unsigned()), Spans.of(cast));
    }

    @Override
    public Expression visitPostfix(UsqlParser.PostfixContext postfix) {
        return access(Primaries.of(postfix.primary()), postfix.accessor(), false);
    }

    /** {@code ?.} skips all the accessors after it, so they go inside it. */
    private static Expression access(
            Expression start, List<UsqlParser.AccessorContext> accessors, boolean firstIsGuarded) {
        Expression result = start;
        for (int index = 0; index < accessors.size(); index++) {
            UsqlParser.AccessorContext accessor = accessors.get(index);
            if (accessor.conditional != null && !(index == 0 && firstIsGuarded)) {
                var name = new Name("?", result.span());
                Expression rest = access(
                        new Expression.Reference(name.text(), name.span()),
                        accessors.subList(index, accessors.size()),
                        true);
                return new Expression.IfNotNull(name, result, rest, rest.span());
            }
            result = access(result, accessor);
        }
        return result;
    }

    private static Expression access(Expression owner, UsqlParser.AccessorContext accessor) {
        Span span = owner.span().to(Spans.of(accessor));
        if (accessor.expressions() != null) {
            return new Expression.Index(
                    owner,
                    list(accessor.expressions()).stream()
                            .map(Expression.Argument::of)
                            .toList(),
                    span);
        }
        if (accessor.arguments() == null) {
            return new Expression.Property(owner, Names.of(accessor.member), span);
        }
        List<Expression.Argument> arguments = Primaries.arguments(accessor.arguments());
        if (accessor.member != null) {
            return new Expression.Call(
                    owner, Names.of(accessor.member), Names.types(accessor.typeArguments()), arguments, span);
        }
        return owner instanceof Expression.Property method
                ? new Expression.Call(method.owner(), method.name(), List.of(), arguments, span)
                : new Expression.Invoke(owner, arguments, span);
    }
}
