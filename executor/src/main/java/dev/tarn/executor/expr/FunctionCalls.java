package dev.tarn.executor.expr;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlSignature;
import dev.tarn.core.type.Type;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** Calls of SQL's kernels. */
record FunctionCalls(Translator translator, JavaSource source, EvaluationContext evaluation) {
    Value translate(Expr.Apply call, SqlSignature kernel) {
        Method method = kernel.method();
        List<String> arguments = new ArrayList<>();
        List<Value> required = new ArrayList<>(List.of(Value.notNull("")));
        for (int index = 0; index < call.operands().size(); index++) {
            Class<?> java = method.getParameterTypes()[index];
            Value value = java.isPrimitive() || java == Bytes.class
                    ? translator.plain(call.operand(index))
                    : translator.readOnly(call.operand(index));
            boolean takesNull = kernel.takesNull(index);
            if (!takesNull) {
                required.add(value);
            }
            String code = takesNull && !value.isBoxed()
                    ? "(" + value.isNull() + " ? null : " + value.code() + ")"
                    : java == long.class
                            ? JavaType.of(call.operand(index).type()).stored(value.code())
                            : value.code();
            arguments.add("(" + java.getCanonicalName() + ") " + code);
        }
        if (method.getParameterCount() > arguments.size()) {
            arguments.add(source.field(
                    new CallSite(call, evaluation.branch(call.site().start()).seed())));
        }
        // The memory of such a kernel is counted, and it can be cancelled, only where the code has a footprint.
        boolean isWatched = mayBeLarge(call.type())
                || call.operands().stream().map(Expr::type).anyMatch(FunctionCalls::mayBeLarge);
        if (isWatched) {
            source.footprint();
        }
        if (isWatched || call.mayThrow()) {
            source.enter(call.site());
        }
        String invocation = method.getDeclaringClass().getCanonicalName() + "." + method.getName() + "("
                + String.join(", ", arguments) + ")";
        return result(call.type(), method.getReturnType(), required, invocation);
    }

    private static boolean mayBeLarge(Type type) {
        return switch (type.kind()) {
            case STRING, BINARY, ARRAY, MAP, RECORD, SORT_KEY -> true;
            default -> false;
        };
    }

    private Value result(Type type, Class<?> returned, List<Value> required, String invocation) {
        if (returned.isPrimitive()) {
            JavaType java = JavaType.of(type);
            return translator.lifted(
                    type,
                    required,
                    returned == long.class ? java.fromBits(invocation) : "(" + java.declaration() + ") " + invocation);
        }
        String unlessNull = Value.anyNull(required) + " ? null : ";
        if (returned != Bytes.class) {
            Value object = Value.boxed(source.local(JavaType.OBJECT, unlessNull + "(Object) " + invocation));
            return type.kind().width() > 0 ? object : source.held(object);
        }
        String given = source.local(JavaType.BYTES, unlessNull + invocation);
        String isNull = source.local(JavaType.BOOLEAN, given + " == null");
        String bytes = source.local(JavaType.BYTES, isNull + " ? empty : " + given);
        if (mayBeLarge(type)) {
            source.holdBytes(bytes);
        }
        return Value.plain(bytes, isNull);
    }
}
