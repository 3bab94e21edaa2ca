package dev.tarn.functions.sql.bind;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.runtime.Lambda;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One call of a macro.
 *
 * @param name the one of its names by which it was called
 * @param operands the arguments' values, converted to the types of the signature
 */
public record Invocation(Binder binder, String name, List<Argument> arguments, List<Expr> operands) {
    public Expr operand(int index) {
        return operands.get(index);
    }

    /** For a parameter that only some overloads have. */
    public Expr operandOr(int index, Expr fallback) {
        return index < operands.size() ? operand(index) : fallback;
    }

    public Type type(int index) {
        return operand(index).type();
    }

    public Expr call(String function, Expr... values) {
        return binder.call(function, values);
    }

    /** For an argument that decides what the function is, such as a field's name. */
    public Expr.Constant constant(int index) {
        if (operand(index) instanceof Expr.Constant constant) {
            return constant;
        }
        throw JobFailure.user(
                "Argument " + (index + 1) + " of " + name + " must be a constant.", "Write its value out.");
    }

    /** That argument as a value which a kernel takes as a {@link Lambda}. Its result's type is its last type argument. */
    public Expr lambda(int index, List<Type> parameterTypes, UnaryOperator<Expr> conversion) {
        Argument.LambdaBody lambda = requireNonNull(arguments.get(index).lambda());
        if (lambda.parameterCount() > parameterTypes.size()) {
            throw JobFailure.user(
                    "The lambda of " + name + " has too many parameters.",
                    "Give it at most " + parameterTypes.size() + ".");
        }
        List<Expr> drafts = parameters("at" + binder.site().start(), parameterTypes);
        Expr body = conversion.apply(lambda.over(drafts.subList(0, lambda.parameterCount())));
        // Named by its height, two spellings of a lambda are equal, and none hides a parameter of one around it.
        List<Expr> named = parameters("p" + lambdaHeight(body), parameterTypes);
        Expr result = new Expr.Apply(
                Op.RETURN,
                Type.of(Kind.VOID),
                body.rewrite(part ->
                        part instanceof Expr.Local && drafts.contains(part) ? named.get(drafts.indexOf(part)) : part));
        Type[] types =
                Stream.concat(named.stream(), Stream.of(body)).map(Expr::type).toArray(Type[]::new);
        return new Expr.Apply(
                Op.LAMBDA,
                Type.ofClass("Func", types),
                Stream.concat(named.stream(), Stream.of(result)).toList());
    }

    private static List<Expr> parameters(String prefix, List<Type> types) {
        return IntStream.range(0, types.size())
                .<Expr>mapToObj(index ->
                        new Expr.Local(prefix + "_" + index, types.get(index).orNull()))
                .toList();
    }

    /** How deeply lambdas nest in it. */
    private static int lambdaHeight(Expr value) {
        int height = 0;
        if (value instanceof Expr.Apply apply) {
            for (Expr operand : apply.operands()) {
                height = Math.max(height, lambdaHeight(operand));
            }
            height += apply.op() == Op.LAMBDA ? 1 : 0;
        }
        return height;
    }
}
