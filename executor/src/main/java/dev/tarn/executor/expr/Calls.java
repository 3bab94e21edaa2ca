package dev.tarn.executor.expr;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.Library;
import dev.tarn.core.function.Signature;
import dev.tarn.core.function.SqlLibrary;
import dev.tarn.core.runtime.Cell;
import dev.tarn.core.runtime.Environment;
import dev.tarn.core.runtime.Lambda;
import dev.tarn.core.runtime.Tuple;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.usercode.UserMethod;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Calls of the library's members and of functions, and the objects that an expression builds. */
final class Calls {
    private final Translator translator;
    private final JavaSource source;
    private final Variables variables;
    private final EvaluationContext evaluation;

    Calls(Translator translator, JavaSource source, Variables variables, EvaluationContext evaluation) {
        this.translator = translator;
        this.source = source;
        this.variables = variables;
        this.evaluation = evaluation;
    }

    Value translate(Expr.Apply apply) {
        if (apply.detail() instanceof Detail.LibraryMember member) {
            return call(apply, Library.find(member));
        }
        if (apply.detail() instanceof Detail.Function kernel) {
            return new FunctionCalls(translator, source, evaluation).translate(apply, SqlLibrary.find(kernel));
        }
        List<String> operands = apply.operands().stream()
                .map(operand -> translator.boxed(operand).code())
                .toList();
        if (apply.op() == Op.USER_CALL) {
            return callUserCode(apply, operands);
        }
        if (apply.mayThrow()) {
            source.enter(apply.site());
            source.line("if (%s == null) throw Failures.nullValue(\"The value\");", operands.get(0));
        }
        String code = switch (apply.op()) {
            case VECTOR -> Arrays.class.getName() + ".asList(" + array(operands) + ")";
            case CONCAT -> "Values.joinArrays(" + array(operands) + ")";
            case TUPLE -> Tuple.class.getName() + ".of(" + array(operands) + ")";
            case ITEM ->
                "((" + Tuple.class.getName() + ") " + operands.get(0) + ").items().get(((Integer) " + operands.get(1)
                        + ").intValue())";
            default ->
                "((" + Lambda.class.getName() + ") " + operands.get(0) + ").call("
                        + array(operands.subList(1, operands.size())) + ")";
        };
        Value result = Value.boxed(source.local(JavaType.OBJECT, code));
        return apply.op() == Op.ITEM || apply.type().kind().width() > 0 ? result : source.held(result);
    }

    private Value callUserCode(Expr.Apply apply, List<String> operands) {
        String method =
                source.field(new UserMethod((Detail.UserMember) apply.detail(), apply.type(), evaluation.code()));
        source.enter(apply.site());
        return source.held(
                Value.boxed(source.local(JavaType.OBJECT, "Failures.call(" + method + ", " + array(operands) + ")")));
    }

    private static String array(List<String> objects) {
        return "new Object[] {" + String.join(", ", objects) + "}";
    }

    private Value call(Expr.Apply apply, Signature member) {
        Method method = member.method();
        List<String> arguments = new ArrayList<>();
        List<String> shown = new ArrayList<>();
        var nullChecks = new StringBuilder();
        for (int index = 0; index < method.getParameterCount(); index++) {
            Class<?> java = method.getParameterTypes()[index];
            if (index >= apply.operands().size()) {
                arguments.add(lent(java, apply));
                continue;
            }
            Expr operand = apply.operand(index);
            Value value = argument(operand, member, index);
            boolean receiver = index == 0 && !member.isStatic();
            boolean takesNull =
                    !receiver && method.getAnnotatedParameterTypes()[index].isAnnotationPresent(Nullable.class);
            if (!takesNull) {
                String failure = receiver
                        ? "nullValue(\"The value\")"
                        : "nullArgument(\"" + member.operands().get(index).name() + "\")";
                nullChecks.append("if (" + value.isNull() + ") throw Failures." + failure + ";\n");
            }
            String code = takesNull && java == Bytes.class
                    ? "(" + value.isNull() + " ? null : " + value.code() + ")"
                    : value.code();
            arguments.add("(" + java.getCanonicalName() + ") " + code);
            shown.add(translator.boxedCode(value, operand.type()));
        }
        return invoke(apply, member, nullChecks.toString(), arguments, shown);
    }

    private Value argument(Expr operand, Signature member, int index) {
        Class<?> java = member.method().getParameterTypes()[index];
        if (java == Cell.class) {
            return Value.boxed(variables.cellOf(((Expr.Local) operand).name()));
        }
        if (java.isPrimitive() || java == Bytes.class) {
            return translator.plain(operand);
        }
        return member.result().kind() != Kind.VOID
                        && Hoisting.isOnlyRead(member.operands().get(index).type())
                ? translator.readOnly(operand)
                : translator.boxed(operand);
    }

    private String lent(Class<?> java, Expr.Apply apply) {
        if (java == Environment.class) {
            return source.field(new Environment(
                    evaluation.utcTicks(),
                    new SplittableRandom(evaluation.branch(apply.site().start()).seed())));
        }
        return java == Type.class ? source.field(apply.type()) : source.emptyBytes();
    }

    private Value invoke(
            Expr.Apply apply, Signature member, String nullChecks, List<String> arguments, List<String> shown) {
        Method method = member.method();
        Class<?> returned = method.getReturnType();
        JavaType java = returned == Bytes.class || (returned.isPrimitive() && returned != void.class)
                ? JavaType.of(apply.type())
                : JavaType.OBJECT;
        String result = source.local(java, java.zero());
        source.enter(apply.site());
        source.line(
                "try {\n%s%s%s.%s(%s);",
                nullChecks,
                returned == void.class ? "" : result + " = ",
                method.getDeclaringClass().getCanonicalName(),
                method.getName(),
                String.join(", ", arguments));
        // A failure in a lambda that the member called already names its own place.
        source.line(
                "} catch (EvaluationException failure) { throw site == %d && failure.isCatchable() ? Failures.inCall(failure, %s, %s) : failure; }",
                source.lastSite(), source.field(member), array(shown));
        if (apply.operands().stream().anyMatch(operand -> operand.type().isFunc())) {
            source.line(
                    "catch (%s changed) { throw Enumerator.collectionChanged(); }",
                    ConcurrentModificationException.class.getName());
        }
        if (java == JavaType.OBJECT) {
            return source.held(Value.boxed(result));
        }
        if (java != JavaType.BYTES) {
            return Value.notNull(result);
        }
        String isNull = source.local(JavaType.BOOLEAN, result + " == null");
        String bytes = source.local(java, isNull + " ? empty : " + result);
        source.holdBytes(bytes);
        return Value.plain(bytes, isNull);
    }
}
