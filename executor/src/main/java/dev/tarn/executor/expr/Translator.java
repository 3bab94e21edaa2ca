package dev.tarn.executor.expr;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import java.util.List;
import java.util.function.Supplier;

/** Writes the statements that work out an expression for one row, in C#'s order of evaluation. */
final class Translator {
    private final JavaSource source;
    private final Operators operators;
    private final Casts casts;
    private final EncodedOperations encodings;
    private final Calls calls;
    private final Variables variables;
    private final Hoisting hoisting;
    private final Blocks blocks;
    private final PartCalls parts;

    Translator(JavaSource source, EvaluationContext evaluation) {
        this(source, evaluation, List.of());
    }

    /** For a part, which sees the variables around it. */
    Translator(JavaSource source, EvaluationContext evaluation, List<String> captured) {
        this.source = source;
        operators = new Operators(this, source);
        casts = new Casts(this, source);
        encodings = new EncodedOperations(this, source, evaluation);
        variables = new Variables(source);
        variables.receive(captured);
        hoisting = new Hoisting(source, variables);
        blocks = new Blocks(this, source, variables);
        parts = new PartCalls(source, variables, evaluation);
        calls = new Calls(this, source, variables, evaluation);
    }

    /** The value in whichever form comes most cheaply. */
    Value translate(Expr expression) {
        if (expression instanceof Expr.Input input) {
            return input(input);
        }
        if (expression instanceof Expr.Constant constant) {
            return constant(constant);
        }
        if (expression instanceof Expr.Local local) {
            return variables.read(local);
        }
        var apply = (Expr.Apply) expression;
        return switch (apply.op()) {
            case AND, OR -> apply.type().nullable() ? threeValued(apply) : shortCircuit(apply);
            case CONDITIONAL ->
                choice(
                        apply.type(),
                        plain(apply.operand(0)).code(),
                        () -> translate(apply.operand(1)),
                        apply.operand(2));
            case COALESCE -> coalesce(apply);
            case STASH, UNSTASH -> translate(apply.operand(0));
            case CAST, IS -> casts.translate(apply);
            case CONCAT -> apply.type().kind() == Kind.CLASS ? calls.translate(apply) : encodings.translate(apply);
            case JOIN, IN, KEY, PACK, FRACTION -> encodings.translate(apply);
            case CALL, RANDOM_CALL, USER_CALL, VECTOR, TUPLE, ITEM, INVOKE -> call(apply);
            case PART -> parts.translate(apply.operand(0));
            case LET -> blocks.let(apply);
            case LAMBDA -> blocks.lambda(apply);
            default -> operators.translate(apply);
        };
    }

    private Value call(Expr.Apply apply) {
        if (!Hoisting.isImmutable(apply.type())) {
            return calls.translate(apply);
        }
        return hoisting.share(
                apply,
                () -> staysPlain(apply.type())
                        ? plain(calls.translate(apply), apply.type())
                        : boxed(calls.translate(apply), apply.type()));
    }

    Value plain(Expr expression) {
        Supplier<Value> compute = () -> plain(translate(expression), expression.type());
        // No script can change the bytes of a collection.
        return expression instanceof Expr.Apply && !Hoisting.isImmutable(expression.type())
                ? hoisting.share(expression, compute)
                : compute.get();
    }

    /** A collection as an object, for code that neither changes it nor lets the script get hold of it. */
    Value readOnly(Expr collection) {
        return Hoisting.hasImmutableItems(collection.type())
                ? hoisting.share(collection, () -> boxed(collection))
                : boxed(collection);
    }

    Value plain(Value value, Type type) {
        if (!value.isBoxed()) {
            return value;
        }
        JavaType java = JavaType.of(type);
        String boxing = source.field(new Boxing(type));
        String content = java == JavaType.BYTES
                ? source.lasting(boxing + ".plainBytes(" + value.code() + ")")
                : java.fromBits(boxing + ".bits(" + value.code() + ")");
        return Value.plain(source.local(java, value.isNull() + " ? " + java.zero() + " : " + content), value.isNull());
    }

    Value boxed(Expr expression) {
        if (expression instanceof Expr.Constant constant
                && (constant.absent() || Hoisting.isImmutable(constant.type()))) {
            Object value = Boxing.valueOf(constant);
            return Value.boxed(
                    value == null ? source.local(JavaType.OBJECT, "null") : source.field(value, Object.class));
        }
        return boxed(translate(expression), expression.type());
    }

    Value boxed(Value value, Type type) {
        return value.isBoxed() ? value : Value.boxed(source.local(JavaType.OBJECT, boxedCode(value, type)));
    }

    /** Unlike {@link #boxed}, this costs nothing until the code is run. */
    String boxedCode(Value value, Type type) {
        return value.isBoxed()
                ? value.code()
                : "(" + value.isNull() + " ? null : " + source.field(new Boxing(type)) + ".box("
                        + JavaType.of(type).stored(value.code()) + "))";
    }

    /** Whether operations on values of this type work on their plain form. */
    static boolean staysPlain(Type type) {
        return switch (type.kind()) {
            case STRING, DECIMAL, ROWS, LONG_DECIMAL, INTERVAL, RECORD, SORT_KEY -> true;
            default -> type.kind().width() > 0;
        };
    }

    /** A value that is null if any operand is, and is otherwise given by code for a primitive or an object. */
    Value lifted(Type type, List<Value> operands, String code) {
        if (type.kind().width() == 0) {
            return Value.boxed(source.local(JavaType.OBJECT, Value.anyNull(operands) + " ? null : (Object) " + code));
        }
        JavaType java = JavaType.of(type);
        if (!type.nullable()) {
            return Value.notNull(source.local(java, code));
        }
        String isNull = source.local(JavaType.BOOLEAN, Value.anyNull(operands));
        return Value.plain(source.local(java, isNull + " ? " + java.zero() + " : " + code), isNull);
    }

    private Value input(Expr.Input input) {
        String column = source.column(input.index());
        JavaType type = JavaType.of(input.type());
        String read = type == JavaType.BYTES
                ? column + ".appendTo(" + source.field(new Bytes()) + ".clear(), row)"
                : column + ".get" + type.accessor() + "(row)";
        String isNull = input.type().nullable() ? source.local(JavaType.BOOLEAN, column + ".isNull(row)") : Value.NEVER;
        return Value.plain(source.local(type, read), isNull);
    }

    private Value constant(Expr.Constant constant) {
        JavaType type = JavaType.of(constant.type());
        if (constant.absent()) {
            return staysPlain(constant.type())
                    ? Value.plain(source.local(type, type.zero()), source.local(JavaType.BOOLEAN, "true"))
                    : boxed(constant);
        }
        return Value.notNull(
                type == JavaType.BYTES
                        ? source.field(Boxing.plainBytesOf(constant))
                        : source.local(type, type.fromBits(source.bits(constant.bits()))));
    }

    private Value shortCircuit(Expr.Apply apply) {
        boolean and = apply.op() == Op.AND;
        String result = source.local(JavaType.BOOLEAN, Boolean.toString(and));
        for (Expr operand : apply.operands()) {
            source.line("if (%s%s) {", and ? "" : "!", result);
            source.line("%s = %s; }", result, plain(operand).code());
        }
        return Value.notNull(result);
    }

    /** A false operand settles an AND, and a true one an OR. If none does, a null one makes it null. */
    private Value threeValued(Expr.Apply apply) {
        boolean and = apply.op() == Op.AND;
        String settled = source.local(JavaType.BOOLEAN, "false");
        String isNull = source.local(JavaType.BOOLEAN, "false");
        for (Expr operand : apply.operands()) {
            source.line("if (!%s) {", settled);
            Value value = plain(operand);
            source.line("%s = !%s && %s%s;", settled, value.isNull(), and ? "!" : "", value.code());
            source.line("%1$s = !%2$s && (%1$s || %3$s); }", isNull, settled, value.isNull());
        }
        return Value.plain(source.local(JavaType.BOOLEAN, and ? "!" + settled + " && !" + isNull : settled), isNull);
    }

    private Value coalesce(Expr.Apply apply) {
        Value first = translate(apply.operand(0));
        return choice(apply.type(), "!" + first.isNull(), () -> first, apply.operand(1));
    }

    private Value choice(Type type, String condition, Supplier<Value> then, Expr otherwise) {
        JavaType java = staysPlain(type) ? JavaType.of(type) : JavaType.OBJECT;
        String code = source.local(java, java.zero());
        Value result = java == JavaType.OBJECT
                ? Value.boxed(code)
                : Value.plain(code, source.local(JavaType.BOOLEAN, "false"));
        source.line("if (%s) {", condition);
        assign(result, then.get(), type);
        source.line("} else {");
        assign(result, translate(otherwise), type);
        source.line("}");
        return result;
    }

    private void assign(Value target, Value value, Type type) {
        if (target.isBoxed()) {
            source.line("%s = %s;", target.code(), boxedCode(value, type));
        } else {
            Value plain = plain(value, type);
            source.line("%s = %s; %s = %s;", target.code(), plain.code(), target.isNull(), plain.isNull());
        }
    }
}
