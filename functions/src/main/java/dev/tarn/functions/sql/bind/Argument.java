package dev.tarn.functions.sql.bind;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a function is given.
 *
 * @param isLiteral whether it is a string or an integer as the query spells it, which takes the type that its place asks for
 * @param label as in {@code a := 1}, or empty
 * @param lambda if it is one, and then the value means nothing
 */
public record Argument(
        Expr value,
        boolean isLiteral,
        String label,
        @Nullable LambdaBody lambda) {
    public interface LambdaBody {
        int parameterCount();

        /** The body, in which each parameter stands for the expression that is given for it. */
        Expr over(List<Expr> parameters);
    }

    public static Argument of(Expr value) {
        return new Argument(value, false, "", null);
    }

    public static Argument literal(Expr.Constant value) {
        return new Argument(value, true, "", null);
    }

    public static Argument ofLambda(LambdaBody lambda) {
        return new Argument(Expr.Constant.nullOf(Type.UNKNOWN), false, "", lambda);
    }

    public Argument labelled(String name) {
        return new Argument(value, isLiteral, name, lambda);
    }

    public Type type() {
        return value.type();
    }

    public boolean isTextLiteral() {
        return isLiteral && type().kind() == Kind.STRING;
    }

    public boolean isIntegerLiteral() {
        return isLiteral && type().kind().isIntegral();
    }
}
