package dev.tarn.engine.csharp;

import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Type;
import dev.tarn.parser.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What a call is given, before it is known which parameter takes it. */
sealed interface Argument {
    record Value(Expr value, Span span) implements Argument {
        @Override
        public String toString() {
            return value.type().toString();
        }
    }

    record Out(Expr.Local variable) implements Argument {
        @Override
        public String toString() {
            return "out " + variable.type();
        }
    }

    /** A lambda or a method group. It is bound for given parameter types, and is empty if it takes another number. */
    record Callable(Function<List<Type>, Optional<BoundLambda>> bind) implements Argument {
        @Override
        public String toString() {
            return "a lambda";
        }
    }

    /** {@code label: argument}. */
    record Named(String label, Argument argument) implements Argument {
        @Override
        public String toString() {
            return label + ": " + argument;
        }
    }

    default Argument withoutLabel() {
        return this instanceof Named named ? named.argument() : this;
    }

    static List<Argument> all(List<Expr> values, Span span) {
        return values.stream().<Argument>map(value -> new Value(value, span)).toList();
    }
}
