package dev.tarn.functions.sql.bind;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlLibrary;
import dev.tarn.core.function.SqlSignature;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.core.vector.Constants;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Makes the calls of kernels. One whose arguments are all constants is worked out at once, unless it fails or is large. */
final class Kernels {
    /** A plan is outside every memory budget and is sent to each vertex, so a larger value is left to the vertices. */
    private static final int MOST_FOLDED_BYTES = 1 << 20;

    private Kernels() {}

    static Expr call(Binder binder, SqlSignature kernel, Type result, List<Expr> given) {
        List<Expr> operands = kernel.method().getDeclaringClass().isAnnotationPresent(FiniteTimes.class)
                ? given.stream()
                        .map(value -> mayBeInfinite(value) ? binder.call("$finite", value) : value)
                        .toList()
                : given;
        boolean nullable = kernel.mayGiveNull();
        for (int index = 0; index < operands.size(); index++) {
            if (!kernel.takesNull(index)
                    && operands.get(index) instanceof Expr.Constant constant
                    && constant.absent()) {
                return Expr.Constant.nullOf(result);
            }
            nullable |= !kernel.takesNull(index) && operands.get(index).type().nullable();
        }
        var call = new Expr.Apply(
                kernel.traits().random() ? Op.RANDOM_CALL : Op.CALL,
                operands,
                result.withNullable(nullable),
                !kernel.traits().total(),
                new Detail.Function(kernel.text(), binder.zone()),
                binder.site());
        if (call.mayVary() || !operands.stream().allMatch(Expr.Constant.class::isInstance)) {
            return call;
        }
        try {
            Expr.Constant value = folded(call, kernel);
            return value.text().length() <= MOST_FOLDED_BYTES ? value : call;
        } catch (EvaluationException failure) {
            // A CASE may yet spare it.
            return call;
        }
    }

    private static Expr.Constant folded(Expr.Apply call, SqlSignature kernel) {
        Class<?>[] classes = kernel.method().getParameterTypes();
        @Nullable Object[] arguments = new Object[classes.length];
        for (int index = 0; index < classes.length; index++) {
            arguments[index] = index < call.operands().size()
                    ? argument((Expr.Constant) call.operand(index), classes[index])
                    : new CallSite(call, 0);
        }
        Object value = invoke(kernel, arguments);
        Type type = call.type().withNullable(false);
        if (value instanceof Bytes bytes) {
            return Constants.of(type, bytes);
        }
        boolean isBits =
                kernel.method().getReturnType().isPrimitive() && (value instanceof Long || value instanceof Integer);
        return isBits
                ? new Expr.Constant(type, false, ((Number) requireNonNull(value)).longValue(), "")
                : Boxing.constantOf(
                        value instanceof Double real && type.kind() == Kind.FLOAT ? (Object) real.floatValue() : value,
                        type);
    }

    private static @Nullable Object argument(Expr.Constant constant, Class<?> java) {
        if (java == long.class || java == int.class) {
            return java == long.class ? (Object) constant.bits() : (Object) (int) constant.bits();
        }
        return java == Bytes.class && !constant.absent() ? Constants.bytesOf(constant) : Boxing.valueOf(constant);
    }

    /** No constant is, and no result of a kernel that refuses such a value. */
    private static boolean mayBeInfinite(Expr value) {
        Kind kind = value.type().kind();
        return (kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_TZ)
                && !(value instanceof Expr.Constant)
                && !(value instanceof Expr.Apply call
                        && call.detail() instanceof Detail.Function kernel
                        && SqlLibrary.find(kernel).method().getDeclaringClass().isAnnotationPresent(FiniteTimes.class));
    }

    /** What the method throws is passed on as it is. */
    static @Nullable Object invoke(SqlSignature function, @Nullable Object... arguments) {
        try {
            return function.method().invoke(null, arguments);
        } catch (InvocationTargetException e) {
            throw ExceptionUtils.asRuntimeException(requireNonNull(e.getCause()));
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
