package dev.tarn.functions.sql.bind;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.SqlSignature;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Types the calls at one place of a query.
 *
 * @param zone the name of the session's time zone
 * @param clock gives the job's start, in microseconds since 1970, or refuses where the time may not be read
 */
public record Binder(String zone, LongSupplier clock, Site site) {
    /** For casts and tests that Tarn adds by itself, none of which reads the time. */
    public static Binder inUtc(Site site) {
        return inUtc(site, () -> new IllegalStateException("only a script's own expression reads the time"));
    }

    /** It has no clock, and throws the refusal at whatever reads the time. */
    public static Binder inUtc(Site site, Supplier<RuntimeException> refusal) {
        return new Binder(
                "UTC",
                () -> {
                    throw refusal.get();
                },
                site);
    }

    public long now() {
        return clock.getAsLong();
    }

    public Binder at(Site place) {
        return new Binder(zone, clock, place);
    }

    public Expr call(String name, Expr... operands) {
        return call(name, Stream.of(operands).map(Argument::of).toList());
    }

    /** The name is in lower case, or is an operator's symbol. */
    public Expr call(String name, List<Argument> arguments) {
        Overloads.Match match = Overloads.choose(name, arguments);
        Invocation call = invocation(name, match, arguments);
        return match.signature().isMacro()
                ? expand(match.signature(), call)
                : Kernels.call(this, match.signature(), match.result(), call.operands());
    }

    /** Runs a macro. That of an aggregate or a window function takes more than an {@link Invocation}. */
    public static Expr expand(SqlSignature macro, Object call) {
        return (Expr) requireNonNull(Kernels.invoke(macro, call));
    }

    /** Calls a kernel whose result's type does not follow from its signature. */
    public Expr kernel(String name, Type result, Expr... operands) {
        List<Argument> arguments = Stream.of(operands).map(Argument::of).toList();
        Overloads.Match match = Overloads.choose(name, arguments);
        return Kernels.call(
                this,
                match.signature(),
                result,
                invocation(name, match, arguments).operands());
    }

    /** Converts the arguments to the types of the chosen overload. */
    public Invocation invocation(String name, Overloads.Match match, List<Argument> arguments) {
        List<Expr> operands = new ArrayList<>();
        for (Argument argument : arguments) {
            operands.add(cast(argument.value(), match.parameters().get(operands.size())));
        }
        return new Invocation(this, name, arguments, operands);
    }

    /** As {@code CAST}. Whether the result can be null follows from the value, and not from the type. */
    public Expr cast(Expr value, Type type) {
        return value.type().isLike(type) ? value : new Casts(this, false).cast(value, type);
    }

    public Expr tryCast(Expr value, Type type) {
        return value.type().isLike(type) ? value : new Casts(this, true).cast(value, type);
    }

    /** The values in their common type. */
    public List<Expr> unify(List<Argument> values) {
        Type common = Coercion.commonType(values);
        return values.stream().map(value -> cast(value.value(), common)).toList();
    }
}
