package dev.tarn.parser;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CASE, LIKE, IS NULL, interpolated strings and query syntax arrive as the C# that they stand for. */
public sealed interface Expression
        permits Expression.Literal,
                Expression.Reference,
                Expression.Variable,
                Expression.Property,
                Expression.Call,
                Expression.Invoke,
                Expression.Index,
                Expression.IfNotNull,
                Expression.Let,
                Expression.Unary,
                Expression.Binary,
                Expression.In,
                Expression.Between,
                Expression.TypeTest,
                Expression.Conditional,
                Expression.Cast,
                Expression.Default,
                Expression.OverflowScope,
                Expression.New,
                Expression.NewArray,
                Expression.Anonymous,
                Expression.Lambda,
                Expression.Out,
                Expression.TypeOf,
                Expression.Initialized,
                Expression.Aggregate {
    Span span();

    /** The value is a Boolean, Character, Integer, Long, {@link Unsigned}, Float, Double, BigDecimal or String. */
    record Literal(@Nullable Object value, Span span) implements Expression {}

    record Unsigned(long bits, boolean isLong) {}

    /** A column, a source's alias, a lambda's variable, a type or a namespace. */
    record Reference(String name, Span span) implements Expression {}

    record Variable(String name, Span span) implements Expression {}

    record Property(Expression owner, Name name, Span span) implements Expression {}

    record Call(Expression owner, Name name, List<TypeName> typeArguments, List<Argument> arguments, Span span)
            implements Expression {
        public static Call of(Expression owner, String name, Span span, Expression... arguments) {
            return new Call(
                    owner,
                    new Name(name, span),
                    List.of(),
                    Stream.of(arguments).map(Argument::of).toList(),
                    span);
        }
    }

    record Argument(Optional<Name> label, Expression value) {
        public static Argument of(Expression value) {
            return new Argument(Optional.empty(), value);
        }
    }

    /** A call of a function value. */
    record Invoke(Expression function, List<Argument> arguments, Span span) implements Expression {}

    record Index(Expression owner, List<Argument> arguments, Span span) implements Expression {}

    /** {@code owner?.…}: the access reads the owner under the given name. */
    record IfNotNull(Name name, Expression owner, Expression access, Span span) implements Expression {}

    record Let(Name name, Expression value, Expression body, Span span) implements Expression {}

    /** The operator is spelled as in C#, so {@code NOT} arrives as {@code !}. */
    record Unary(String operator, Expression operand, Span span) implements Expression {}

    /** The operator is spelled as in C#, so {@code AND} arrives as {@code &&}. */
    record Binary(String operator, Expression left, Expression right, Span span) implements Expression {}

    record In(Expression value, List<Expression> candidates, Span span) implements Expression {}

    record Between(Expression value, Expression least, Expression greatest, Span span) implements Expression {}

    /** {@code is}, or {@code as} if it converts. */
    record TypeTest(boolean converts, Expression operand, TypeName type, Span span) implements Expression {}

    /** {@code otherwise} is empty only for a CASE without ELSE. */
    record Conditional(Expression condition, Expression then, Optional<Expression> otherwise, Span span)
            implements Expression {}

    record Cast(TypeName type, Expression operand, Span span) implements Expression {}

    record Default(TypeName type, Span span) implements Expression {}

    /** {@code checked(…)} or {@code unchecked(…)}. */
    record OverflowScope(boolean checked, Expression operand, Span span) implements Expression {}

    /** Each element of the initialiser is the arguments of one call of {@code Add}. */
    record New(TypeName type, List<Argument> arguments, List<List<Expression>> elements, Span span)
            implements Expression {}

    /** An object whose initialiser sets members. */
    record Initialized(New creation, List<Query.Value> members, Span span) implements Expression {}

    record TypeOf(TypeName type, Span span) implements Expression {}

    record NewArray(Optional<TypeName> elementType, Optional<Expression> size, List<Expression> elements, Span span)
            implements Expression {}

    record Anonymous(List<Query.Value> members, Span span) implements Expression {}

    /** An expression body arrives as one {@code return}. */
    record Lambda(List<Source.Column> parameters, Step body, Span span) implements Expression {}

    /** An {@code out} argument. */
    record Out(Name variable, Span span) implements Expression {}

    /** An aggregate, ranking or analytic function. {@code withinGroup} is a percentile's order. */
    record Aggregate(
            String function,
            boolean distinct,
            List<TypeName> typeArguments,
            List<Expression> arguments,
            List<Order.Item> withinGroup,
            Optional<Window> window,
            Span span)
            implements Expression {}

    /** The frame has no bounds, or its first and its last. */
    record Window(List<Expression> partitionBy, List<Order.Item> orderBy, List<Bound> frame) {}

    /** So many rows before or after the current one; all of them if {@code rows} is empty. */
    record Bound(Optional<Expression> rows, boolean preceding, Span span) {}
}
